import type { Clock } from "../../shared/clock.ts";

const SLICE_MS = 1;

/** Runs jobs in order, and stops after each time slice so that the sockets can be read. */
export class TimeSlices {
  /** Time spent in jobs so far. */
  busyMs = 0;
  readonly #clock: Clock;
  readonly #restMs: number;
  readonly #jobs: (() => void)[] = [];

  /** With a `restMs`, slices are that far apart, so all other work goes first. */
  constructor(clock: Clock, { restMs = 0 } = {}) {
    this.#clock = clock;
    this.#restMs = restMs;
  }

  add(job: () => void): void {
    if (this.#jobs.push(job) === 1) this.#clock.soon(this.#runSlice);
  }

  readonly #runSlice = (): void => {
    const startedAtMs = this.#clock.nowMs();
    let spentMs = 0;
    while (this.#jobs.length > 0 && spentMs < SLICE_MS) {
      this.#jobs[0]?.();
      this.#jobs.shift();
      spentMs = this.#clock.nowMs() - startedAtMs;
    }
    this.busyMs += spentMs;
    if (this.#jobs.length === 0) return;
    if (this.#restMs > 0) this.#clock.after(this.#restMs, this.#runSlice);
    else this.#clock.soon(this.#runSlice);
  };
}
