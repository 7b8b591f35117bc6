/**
 * Decides when a broadcast group is flushed. A socket write costs about the same whatever it holds,
 * so a longer wait means fewer writes. A small room waits only for the flushes that are ahead of it.
 * So an idle relay flushes at once, and on a busy one more frames share each write.
 */
import type { Clock } from "../../shared/clock.ts";
import { type Job, TimeSlices } from "./time-slices.ts";

/** A room's traffic grows with the square of its size, and so does the least time between two flushes. */
const ROOM_SIZE_FOR_1_MS_GAP = 34;
/** A lecture hall is limited by its Wi-Fi, and a longer wait gives packets that deflate better. */
const HALL = { maxSize: 500, maxGapMs: 75 };
/** In a larger room the packets are large anyway, and garbage collection adds a wait of its own. */
const CROWD_MAX_GAP_MS = 60;

export class FlushScheduler {
  readonly #clock: Clock;
  readonly #slices: TimeSlices;

  constructor(clock: Clock) {
    this.#clock = clock;
    this.#slices = new TimeSlices(clock);
  }

  schedule(flush: Job, lastFlushAtMs: number, roomSize: number): void {
    const maxGapMs = roomSize <= HALL.maxSize ? HALL.maxGapMs : CROWD_MAX_GAP_MS;
    const gapMs = Math.min((roomSize / ROOM_SIZE_FOR_1_MS_GAP) ** 2, maxGapMs);
    const waitMs = Math.round(lastFlushAtMs + gapMs - this.#clock.nowMs());
    if (waitMs > 0) this.#clock.after(waitMs, () => this.#slices.add(flush));
    else this.#slices.add(flush);
  }
}
