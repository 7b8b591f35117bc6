/**
 * Decides when a broadcast group is flushed. A socket write costs about the same whatever it holds,
 * so a longer wait means fewer writes. A small room on a quiet relay does not wait at all.
 */
import type { Clock } from "../../shared/clock.ts";
import { clamp } from "../../shared/world/point.ts";
import { TimeSlices } from "./time-slices.ts";

/** A room's traffic grows with the square of its size, and so does the least time between two flushes. */
const ROOM_SIZE_FOR_1_MS_GAP = 34;
const MAX_GAP_MS = 75;
/** As flushing goes from the first to the second share of all time, the extra delay goes from 0 to its limit. */
const QUIET_LOAD = 0.15;
const BUSY_LOAD = 0.3;
const MAX_BUSY_DELAY_MS = 70;
const LOAD_SMOOTHING = 0.1;

export class FlushScheduler {
  /** Extra delay before a flush on a busy relay, so that more frames share one write. */
  busyDelayMs = 0;
  readonly #clock: Clock;
  readonly #slices: TimeSlices;
  #load = 0;
  #measuredAtMs: number;

  constructor(clock: Clock) {
    this.#clock = clock;
    this.#slices = new TimeSlices(clock);
    this.#measuredAtMs = clock.nowMs();
  }

  schedule(flush: () => void, lastFlushAtMs: number, roomSize: number): void {
    const gapMs = Math.min((roomSize / ROOM_SIZE_FOR_1_MS_GAP) ** 2, MAX_GAP_MS);
    const waitMs = Math.round(Math.max(lastFlushAtMs + gapMs - this.#clock.nowMs(), this.busyDelayMs));
    if (waitMs === 0) this.#slices.add([flush]);
    else this.#clock.after(waitMs, () => this.#slices.add([flush]));
  }

  measureLoad(nowMs: number): void {
    const share = this.#slices.busyMs / Math.max(1, nowMs - this.#measuredAtMs);
    this.#slices.busyMs = 0;
    this.#measuredAtMs = nowMs;
    this.#load += (share - this.#load) * LOAD_SMOOTHING;
    this.busyDelayMs = MAX_BUSY_DELAY_MS * clamp((this.#load - QUIET_LOAD) / (BUSY_LOAD - QUIET_LOAD), 0, 1);
  }
}
