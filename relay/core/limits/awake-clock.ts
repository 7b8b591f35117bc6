import type { Clock } from "../../../shared/clock.ts";

/** The relay reads its clock many times a second, so a longer gap means that it was not running. */
const PAUSE_MS = 1000;

/** A clock that stands still while the relay is paused, as on a closed laptop. No client times out for that. */
export class AwakeClock implements Clock {
  readonly after: Clock["after"];
  readonly soon: Clock["soon"];
  readonly #real: Clock;
  #readAtMs: number;
  #pausedMs = 0;

  constructor(real: Clock) {
    this.after = (delayMs, action) => real.after(delayMs, action);
    this.soon = (action) => real.soon(action);
    this.#real = real;
    this.#readAtMs = real.nowMs();
  }

  nowMs(): number {
    const realMs = this.#real.nowMs();
    if (realMs - this.#readAtMs > PAUSE_MS) this.#pausedMs += realMs - this.#readAtMs;
    this.#readAtMs = realMs;
    return realMs - this.#pausedMs;
  }

  /** The time that games and clients see. It includes pauses, because the clients' clocks did not stop. */
  gameMs(): number {
    return Math.floor(this.nowMs() + this.#pausedMs);
  }
}
