import { clamp } from "../world/point.ts";

export const WINDOW_PACKETS = 256;
export const MIN_WINDOW_BYTES = 32 * 1024;
export const MAX_WINDOW_BYTES = 2 * 1024 * 1024;
/** Acknowledged bytes count for less as they age. With an ack each second, this makes the sum about 2 s of bytes. */
const DECAY_MS = 1500;
const MIN_PIECE_BYTES = 2 * 1024;
export const MAX_PIECE_BYTES = 16 * 1024;

/**
 * Flow control: how many bytes may be unacknowledged. It is about what was acknowledged in the
 * last two seconds. So on a slow link, frames wait in the send queue, where they can be coalesced.
 */
export class FlowWindow {
  bytes = MIN_WINDOW_BYTES;
  ackedAtMs = -Infinity;
  #recentBytes = 0;

  /**
   * A backlog goes in pieces of about half a second. A WebSocket shows nothing of a message until all
   * of it is in, so on a slow link a large piece would look like silence.
   */
  get pieceBytes(): number {
    return clamp(this.#recentBytes / 4, MIN_PIECE_BYTES, MAX_PIECE_BYTES);
  }

  onAck(ackedBytes: number, nowMs: number, extraMinBytes = 0): void {
    this.#recentBytes = this.#recentBytes * Math.exp((this.ackedAtMs - nowMs) / DECAY_MS) + ackedBytes;
    this.ackedAtMs = nowMs;
    this.bytes = Math.floor(clamp(this.#recentBytes, MIN_WINDOW_BYTES + extraMinBytes, MAX_WINDOW_BYTES));
  }
}
