import { TokenBucket } from "../token-bucket.ts";
import type { Packet } from "../wire/packet.ts";

interface Rate {
  capacity: number;
  perSecond: number;
}

/** The relay limits the bytes that it sends, and a client limits its frames. */
export interface Rates {
  byteRate?: Rate;
  frameRate?: Rate;
}

export class RateLimit {
  readonly #bytes: TokenBucket | undefined;
  readonly #frames: TokenBucket | undefined;

  constructor({ byteRate, frameRate }: Rates) {
    this.#bytes = byteRate && new TokenBucket(byteRate);
    this.#frames = frameRate && new TokenBucket(frameRate);
  }

  bytesAllowed(nowMs: number): number {
    return this.#bytes?.available(nowMs) ?? Infinity;
  }

  framesAllowed(nowMs: number): number {
    return Math.floor(this.#frames?.available(nowMs) ?? Infinity);
  }

  allows({ size, frames }: Packet, nowMs: number): boolean {
    return size <= this.bytesAllowed(nowMs) && frames.length <= this.framesAllowed(nowMs);
  }

  /** A frame that is larger than the allowance leaves a debt. */
  spend({ size, frames }: Packet, nowMs: number): void {
    this.#bytes?.overdraw(size, nowMs);
    this.#frames?.overdraw(frames.length, nowMs);
  }
}
