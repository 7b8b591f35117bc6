import type { Clock } from "../../shared/clock.ts";

const SLICE_MS = 1;

export type Job = () => void;

/** Runs jobs in order, and stops after each time slice so that the sockets can be read. */
export class TimeSlices {
  readonly #clock: Clock;
  readonly #restMs: number;
  readonly #jobs: Job[] = [];
  #isScheduled = false;

  /** With a `restMs`, slices are that far apart, so all other work goes first. */
  constructor(clock: Clock, { restMs = 0 } = {}) {
    this.#clock = clock;
    this.#restMs = restMs;
  }

  add(job: Job): void {
    this.#jobs.push(job);
    if (!this.#isScheduled) this.#clock.soon(this.#runSlice);
    this.#isScheduled = true;
  }

  remove(job: Job): void {
    const index = this.#jobs.indexOf(job);
    if (index >= 0) this.#jobs.splice(index, 1);
  }

  readonly #runSlice = (): void => {
    const endMs = this.#clock.nowMs() + SLICE_MS;
    do this.#jobs.shift()?.();
    while (this.#jobs.length > 0 && this.#clock.nowMs() < endMs);

    if (this.#jobs.length === 0) this.#isScheduled = false;
    else if (this.#restMs > 0) this.#clock.after(this.#restMs, this.#runSlice);
    else this.#clock.soon(this.#runSlice);
  };
}
