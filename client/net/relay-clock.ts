/** Estimates the relay's clock from round trips: first the handshake, then a Ping now and then. */
import type { Clock } from "../../shared/clock.ts";
import { type Frame, linkCodec } from "../../shared/wire/codec.ts";

/** Clocks drift slowly, and for a relay with thousands of players pings add up. */
export const PING_EVERY_MS = 10_000;
/** Counted from the Hello. So after a slow handshake, which says little about the clock, a Ping goes ahead of Enter. */
const FIRST_PING_MS = 750;
const SAMPLES_KEPT = 8;
/** The relay refuses a walk over 250 ms ahead, so a guess at the way back never adds more than this. */
const MAX_ONE_WAY_MS = 150;
const DRIFT_MS = 20;

/** The relay read its clock at some point in the round trip, which puts the offset in a range. */
interface Sample {
  lowestOffsetMs: number;
  roundTripMs: number;
}

export class RelayClock {
  /** Relay time minus local time. */
  offsetMs = 0;
  /** The latest round trip. */
  roundTripMs: number | undefined;
  pingEveryMs = PING_EVERY_MS;
  readonly #clock: Clock;
  #samples: Sample[] = [];
  #token = "";
  #pingAtMs = 0;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** A new session `token` may mean another relay with another clock, so earlier samples are forgotten. */
  onWelcome(helloAtMs: number, { token, now }: { token: string; now: number }): void {
    if (token !== this.#token) this.#samples = [];
    this.#token = token;
    this.#pingAtMs = helloAtMs + FIRST_PING_MS;
    this.#addSample(helloAtMs, now);
  }

  pingIfDue(): Frame | undefined {
    const nowMs = this.#clock.nowMs();
    this.#pingAtMs = Math.min(this.#pingAtMs, nowMs + this.pingEveryMs);
    if (nowMs < this.#pingAtMs) return undefined;
    this.#pingAtMs = nowMs + this.pingEveryMs;
    // The @ tells our own pings from one that was typed by hand.
    return linkCodec.toRelay("Ping", { echo: `@${Math.floor(nowMs)}` });
  }

  onPong({ echo, now }: { echo: string; now: number }): void {
    const sentAtMs = Number(/^@(\d+)$/.exec(echo)?.[1]);
    if (sentAtMs <= this.#clock.nowMs()) this.#addSample(sentAtMs, now);
  }

  #addSample(sentAtMs: number, relayNowMs: number): void {
    const nowMs = this.#clock.nowMs();
    const sample = { lowestOffsetMs: relayNowMs - nowMs, roundTripMs: nowMs - sentAtMs };
    this.roundTripMs = sample.roundTripMs;
    // Jitter only widens a range. Ranges that do not meet mean a clock jumped: a laptop slept, or the relay restarted.
    const agrees = (older: Sample): boolean => reaches(older, sample) && reaches(sample, older);
    this.#samples = [...this.#samples.filter(agrees), sample].slice(-SAMPLES_KEPT);
    const quickest = this.#samples.reduce((best, next) => (next.roundTripMs < best.roundTripMs ? next : best));
    const estimateMs = quickest.lowestOffsetMs + Math.min(quickest.roundTripMs / 2, MAX_ONE_WAY_MS);
    // The relay's clock cannot be earlier than a time that it has already shown.
    this.offsetMs = Math.max(estimateMs, ...this.#samples.map(({ lowestOffsetMs }) => lowestOffsetMs));
  }
}

function reaches(from: Sample, to: Sample): boolean {
  return from.lowestOffsetMs + from.roundTripMs + DRIFT_MS >= to.lowestOffsetMs;
}
