export const WINDOW_PACKETS = 256;
export const MIN_WINDOW_BYTES = 32 * 1024;
export const MAX_WINDOW_BYTES = 2 * 1024 * 1024;
/** Acknowledged bytes count for less as they age. With an ack each second, this makes the sum about 2 s of bytes. */
const DECAY_MS = 1500;

/**
 * Flow control: how many bytes may be unacknowledged. It is about what was acknowledged in the
 * last two seconds. So on a slow link, frames wait in the send queue, where they can be coalesced.
 */
export class FlowWindow {
  bytes = MIN_WINDOW_BYTES;
  ackedAtMs = -Infinity;
  #recentBytes = 0;

  onAck(ackedBytes: number, nowMs: number, extraMinBytes = 0): void {
    this.#recentBytes = this.#recentBytes * Math.exp((this.ackedAtMs - nowMs) / DECAY_MS) + ackedBytes;
    this.ackedAtMs = nowMs;
    this.bytes = Math.floor(Math.min(Math.max(this.#recentBytes, MIN_WINDOW_BYTES + extraMinBytes), MAX_WINDOW_BYTES));
  }
}
