import { TokenBucket } from "../../shared/token-bucket.ts";

/** What an address has taken counts half as much after this long. */
const HALF_LIFE_MS = 10_000;

/**
 * A token bucket that a room shares. When it runs out, the address that has lately taken the most
 * gives way first. The others may go into debt: the less they have taken, the further.
 */
export class FairBucket {
  readonly #bucket: TokenBucket;
  readonly #maxDebt: number;
  readonly #takenByAddress = new Map<string, number>();
  #mostTaken = 0;
  #halvedAtMs = 0;

  constructor(limits: { capacity: number; perSecond: number; maxDebt: number }) {
    this.#bucket = new TokenBucket(limits);
    this.#maxDebt = limits.maxDebt;
  }

  /** Spends `amount` if this address may have that much, and says whether it may. */
  take(address: string, amount: number, nowMs: number): boolean {
    this.#forget(nowMs);
    const taken = (this.#takenByAddress.get(address) ?? 0) + amount;
    const mostTaken = Math.max(this.#mostTaken, taken);
    const allowedDebt = this.#maxDebt * (1 - taken / mostTaken);
    if (this.#bucket.available(nowMs) + allowedDebt < amount) return false;
    this.#bucket.overdraw(amount, nowMs);
    this.#takenByAddress.set(address, taken);
    this.#mostTaken = mostTaken;
    return true;
  }

  #forget(nowMs: number): void {
    const halvings = Math.floor((nowMs - this.#halvedAtMs) / HALF_LIFE_MS);
    if (halvings < 1) return;
    this.#halvedAtMs += halvings * HALF_LIFE_MS;
    const factor = 0.5 ** halvings;
    this.#mostTaken *= factor;
    for (const [address, taken] of this.#takenByAddress) {
      if (taken * factor < 1) this.#takenByAddress.delete(address);
      else this.#takenByAddress.set(address, taken * factor);
    }
  }
}
