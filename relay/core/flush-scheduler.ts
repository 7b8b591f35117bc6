/**
 * Decides when a broadcast group is flushed. A socket write costs about the same whatever it holds,
 * so a longer wait means fewer writes. A small room waits only for the flushes that are ahead of it.
 * So an idle relay flushes at once, and on a busy one more frames share each write.
 */
import type { Clock } from "../../shared/clock.ts";
import { type Job, TimeSlices } from "./time-slices.ts";

/** A room's traffic grows with the square of its size, and so does the least time between two flushes. */
const ROOM_SIZE_FOR_1_MS_GAP = 34;
const MAX_GAP_MS = 75;

export class FlushScheduler {
  readonly #clock: Clock;
  readonly #slices: TimeSlices;

  constructor(clock: Clock) {
    this.#clock = clock;
    this.#slices = new TimeSlices(clock);
  }

  schedule(flush: Job, lastFlushAtMs: number, roomSize: number): void {
    const gapMs = Math.min((roomSize / ROOM_SIZE_FOR_1_MS_GAP) ** 2, MAX_GAP_MS);
    const waitMs = Math.round(lastFlushAtMs + gapMs - this.#clock.nowMs());
    if (waitMs > 0) this.#clock.after(waitMs, () => this.#slices.add(flush));
    else this.#slices.add(flush);
  }
}
