import { TokenBucket } from "../../../shared/token-bucket.ts";
import type { AwakeClock } from "./awake-clock.ts";

const FRAME_RATE = { perSecond: 60, capacity: 400 };
const MAX_WAITING_MESSAGES = 1024;
/** A session's client is never silent for longer. Keep it well under the 3 s that a Move may be late without an outage. */
export const OUTAGE_MS = 2500;
const LONGEST_FORGIVEN_PAUSE_MS = 600_000;
/** After an outage, a client needs this long to send everything that it has queued. */
const CATCH_UP_MS = 10_000;

/** What the relay has heard from one client, over all its connections: how fast, for how long, and with what gaps. */
export class Activity {
  /** From the first frame to the latest read. */
  heardForMs = 0;
  readonly #clock: AwakeClock;
  readonly #longestSilenceMs: number;
  readonly #frameRate = new TokenBucket(FRAME_RATE);
  readonly #startedAtMs: number;
  #pausedMs: number;
  #outage: { startMs: number; endMs: number } | undefined;

  /** A silence of over `longestSilenceMs` is an outage. */
  constructor(clock: AwakeClock, longestSilenceMs: number) {
    this.#clock = clock;
    this.#longestSilenceMs = longestSilenceMs;
    this.#startedAtMs = clock.gameMs();
    this.#pausedMs = clock.pausedMs;
  }

  onRead(isResume = false): void {
    const nowMs = this.#clock.gameMs();
    const heardAtMs = this.#startedAtMs + this.heardForMs;
    const pauseMs = this.#clock.pausedMs - this.#pausedMs;
    // What the client sent during the relay's own pause now arrives all at once.
    this.#frameRate.grant((Math.min(pauseMs, LONGEST_FORGIVEN_PAUSE_MS) / 1000) * FRAME_RATE.perSecond);
    if (isResume || pauseMs > 0 || nowMs - heardAtMs > this.#longestSilenceMs) {
      this.#outage = { startMs: this.outageStartMs(heardAtMs) ?? heardAtMs, endMs: nowMs };
    }
    this.#pausedMs += pauseMs;
    this.heardForMs = nowMs - this.#startedAtMs;
  }

  /** Says why, if one more frame is too many. */
  takeFrame(waitingMessages: number): string | undefined {
    if (waitingMessages >= MAX_WAITING_MESSAGES) return `${MAX_WAITING_MESSAGES} messages wait for routes to plan`;
    if (this.#frameRate.take(1, this.heardForMs)) return undefined;
    return `over ${FRAME_RATE.perSecond} frames a second, past a burst of ${FRAME_RATE.capacity}`;
  }

  /** When the latest outage began, if messages may still be late because of it. */
  outageStartMs(atMs: number): number | undefined {
    return this.#outage && atMs - this.#outage.endMs <= CATCH_UP_MS ? this.#outage.startMs : undefined;
  }
}
