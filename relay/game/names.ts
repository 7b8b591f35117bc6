const NUMBERED_NAME = /^Walker (\d{1,9})$/;

/**
 * Two players may choose the same name, but no two get the same "Walker 2". That needs a check,
 * because a player keeps such a name when the relay restarts and its ids begin at 1 again.
 */
export class NumberedNames {
  readonly #taken = new Set<string>();

  /** `wanted`, or the next free number if it is a numbered name that someone else has. */
  distinct(wanted: string, ownName?: string): string {
    let number = Number(NUMBERED_NAME.exec(wanted)?.[1]);
    if (Number.isNaN(number)) return wanted;
    let name = wanted;
    while (name !== ownName && this.#taken.has(name)) name = `Walker ${++number}`;
    return name;
  }

  take(name: string): void {
    this.#taken.add(name);
  }

  release(name: string): void {
    this.#taken.delete(name);
  }
}
