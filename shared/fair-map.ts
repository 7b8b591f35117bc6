/** A map of limited size. When it is full, the address that holds the most entries loses its oldest. */
export class FairMap<Key, Value> {
  readonly #maxSize: number;
  readonly #entries = new Map<Key, { value: Value; address: string }>();
  /** Oldest first. */
  readonly #keysByAddress = new Map<string, Set<Key>>();

  constructor(maxSize: number) {
    this.#maxSize = maxSize;
  }

  get(key: Key): Value | undefined {
    return this.#entries.get(key)?.value;
  }

  /** Returns the value that had to give way, if one did. */
  set(key: Key, value: Value, address: string): Value | undefined {
    this.delete(key);
    this.#entries.set(key, { value, address });
    this.#keysByAddress.set(address, (this.#keysByAddress.get(address) ?? new Set<Key>()).add(key));
    return this.#entries.size > this.#maxSize ? this.#evict() : undefined;
  }

  delete(key: Key): void {
    const entry = this.#entries.get(key);
    if (!entry) return;
    this.#entries.delete(key);
    const keys = this.#keysByAddress.get(entry.address);
    keys?.delete(key);
    if (keys?.size === 0) this.#keysByAddress.delete(entry.address);
  }

  #evict(): Value | undefined {
    const most = [...this.#keysByAddress.values()].reduce((a, b) => (b.size > a.size ? b : a));
    const oldest = most.values().next().value as Key;
    const value = this.get(oldest);
    this.delete(oldest);
    return value;
  }
}
