import type { Clock } from "../../shared/clock.ts";

const SLICE_MS = 1;

/** Jobs that must run in this order. */
export type WorkQueue = (() => void)[];

/** Runs one job from each work queue in turn, and stops after each time slice so that the sockets can be read. */
export class TimeSlices {
  /** Time spent in jobs so far. */
  busyMs = 0;
  readonly #clock: Clock;
  readonly #restMs: number;
  readonly #queues: WorkQueue[] = [];

  /** With a `restMs`, slices are that far apart, so all other work goes first. */
  constructor(clock: Clock, { restMs = 0 } = {}) {
    this.#clock = clock;
    this.#restMs = restMs;
  }

  /** The queue gets turns until it is empty. Until then, its owner may add jobs to it or take them out. */
  add(queue: WorkQueue): void {
    if (this.#queues.push(queue) === 1) this.#clock.soon(this.#runSlice);
  }

  readonly #runSlice = (): void => {
    const startedAtMs = this.#clock.nowMs();
    let spentMs = 0;
    for (let queue = this.#queues[0]; queue && spentMs < SLICE_MS; queue = this.#queues[0]) {
      if (queue.length > 1) this.#queues.push(queue);
      queue.shift()?.();
      this.#queues.shift();
      spentMs = this.#clock.nowMs() - startedAtMs;
    }
    this.busyMs += spentMs;
    if (this.#queues.length === 0) return;
    if (this.#restMs > 0) this.#clock.after(this.#restMs, this.#runSlice);
    else this.#clock.soon(this.#runSlice);
  };
}
