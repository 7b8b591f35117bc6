import type { TokenBucket } from "../token-bucket.ts";
import type { Frame } from "../wire/codec.ts";
import { inPieces, Packet, PIECE_BYTES } from "./packet.ts";

const LONG_QUEUE_BYTES = 64 * 1024;

export interface QueueOptions {
  /** The rate limit. The relay limits bytes, and a client limits frames. */
  byteRate?: TokenBucket;
  frameRate?: TokenBucket;
  /** Gets a long queue's frames, and returns those that still matter. */
  shorten?(frames: readonly Frame[]): readonly Frame[];
  /** How far past double the queue may grow before it is coalesced. */
  spareFrames?: number;
}

/**
 * Frames that wait, and leave at the rate limit. They are not counted yet, so a newer one can still replace
 * an older. Coalescing waits until the queue has doubled or is sent. So an away player in a busy room costs little.
 */
export class SendQueue {
  /** Both of these include frames that coalescing will remove. */
  length = 0;
  bytes = 0;
  #coalesced: readonly Frame[] = [];
  #added: (readonly Frame[])[] = [];
  readonly #options: QueueOptions;

  constructor(options: QueueOptions = {}) {
    this.#options = options;
  }

  /** True if the packet need not wait: nothing is ahead of it, and the rate limit has paid for it. */
  tryPass({ size, frames }: Packet, nowMs: number): boolean {
    const { byteRate, frameRate } = this.#options;
    if (this.length > 0) return false;
    return (byteRate?.take(size, nowMs) ?? true) && (frameRate?.take(frames.length, nowMs) ?? true);
  }

  add({ frames, countedFrames, size }: Packet): void {
    if (countedFrames === 0) return;
    this.#added.push(frames);
    this.length += countedFrames;
    this.bytes += size;
    if (this.length > 2 * this.#coalesced.length + (this.#options.spareFrames ?? 64)) this.coalesce();
  }

  /** Removes as many of the oldest frames as one packet and the rate limit allow. */
  take(nowMs: number): Packet | undefined {
    const { byteRate, frameRate } = this.#options;
    const maxBytes = Math.min(byteRate?.available(nowMs) ?? Infinity, PIECE_BYTES);
    const maxFrames = frameRate?.available(nowMs) ?? Infinity;
    const [oldest] = maxBytes > 0 && maxFrames >= 1 ? inPieces(this.coalesce(), maxBytes, maxFrames) : [];
    if (!oldest) return undefined;
    const packet = new Packet(oldest);
    byteRate?.overdraw(packet.size, nowMs);
    frameRate?.overdraw(oldest.length, nowMs);
    this.#coalesced = this.#coalesced.slice(oldest.length);
    this.length -= oldest.length;
    this.bytes -= packet.size;
    return packet;
  }

  /**
   * Returns what waits, oldest first, after removing droppable frames and all but the newest frame of
   * each coalescing key. Only the relay's frames have such a key.
   */
  coalesce(): readonly Frame[] {
    if (this.#added.length === 0) return this.#coalesced;
    const keysSeen = new Set<string | undefined>();
    const kept: Frame[] = [];
    for (const frame of this.#coalesced.concat(...this.#added).reverse()) {
      if (frame.delivery === "droppable" || keysSeen.has(frame.coalescingKey)) continue;
      if (frame.coalescingKey !== undefined) keysSeen.add(frame.coalescingKey);
      kept.push(frame);
    }
    kept.reverse();
    this.#coalesced = (this.bytes > LONG_QUEUE_BYTES && this.#options.shorten?.(kept)) || kept;
    this.#added = [];
    this.length = this.#coalesced.length;
    this.bytes = new Packet(this.#coalesced).size;
    return this.#coalesced;
  }
}
