import type { FrameDecoder } from "./frames.ts";

export const STALL_LIMIT_MS = 5000;

/** Notices a frame that stays incomplete. A count that is too large causes no error: the decoder just waits for ever. */
export class StallWatch {
  /** Whether the same frame has been incomplete for the limit, at the latest `update`. */
  hasStalled = false;
  readonly #decoder: FrameDecoder;
  #incomplete: { afterFrames: number; sinceMs: number } | undefined;

  constructor(decoder: FrameDecoder) {
    this.#decoder = decoder;
  }

  /** Call it a few times a second. */
  update(nowMs: number): void {
    const { buffer, frameCount } = this.#decoder;
    if (buffer.length === 0) this.#incomplete = undefined;
    else if (this.#incomplete?.afterFrames !== frameCount)
      this.#incomplete = { afterFrames: frameCount, sinceMs: nowMs };
    this.hasStalled = this.#incomplete !== undefined && nowMs - this.#incomplete.sinceMs >= STALL_LIMIT_MS;
  }
}
