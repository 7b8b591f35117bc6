import type { Cancel, Clock } from "../../shared/clock.ts";

/** Runs an action at once, or if one ran too recently, runs only the latest when enough time has passed. */
export class Throttle {
  readonly #clock: Clock;
  readonly #perSecond: () => number;
  #ranAtMs = -Infinity;
  #cancel: Cancel | undefined;

  constructor(clock: Clock, perSecond: () => number) {
    this.#clock = clock;
    this.#perSecond = perSecond;
  }

  run(action: () => void): void {
    const waitMs = this.#ranAtMs + 1000 / this.#perSecond() - this.#clock.nowMs();
    const runNow = (): void => {
      this.restart();
      action();
    };
    this.#cancel?.();
    if (waitMs > 0) this.#cancel = this.#clock.after(Math.ceil(waitMs), runNow);
    else runNow();
  }

  /** Drops whatever was waiting, and counts the time from now. */
  restart(): void {
    this.#cancel?.();
    this.#ranAtMs = this.#clock.nowMs();
  }
}
