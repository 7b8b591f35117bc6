import type { Frame } from "../wire/codec.ts";
import { Packet } from "./packet.ts";

const LONG_QUEUE_BYTES = 64 * 1024;

export interface QueueOptions {
  /** Gets a long queue's frames, and returns those that still matter. */
  shorten?(frames: readonly Frame[]): readonly Frame[];
  /** How far past double the queue may grow before it is coalesced. */
  spareFrames?: number;
}

/**
 * Frames that wait for the link. They are not counted yet, so a newer one can still replace an older.
 * Coalescing waits until the queue has doubled or is sent. So an away player in a busy room costs little.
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

  add({ frames, countedFrames, size }: Packet): void {
    if (countedFrames === 0) return;
    this.#added.push(frames);
    this.length += countedFrames;
    this.bytes += size;
    if (this.length > 2 * this.#coalesced.length + (this.#options.spareFrames ?? 64)) this.coalesce();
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
      if (frame.delivery === "droppable") continue;
      if (frame.coalescingKey === undefined || !keysSeen.has(frame.coalescingKey)) kept.push(frame);
      keysSeen.add(frame.coalescingKey);
    }
    kept.reverse();
    this.#coalesced = (this.bytes > LONG_QUEUE_BYTES && this.#options.shorten?.(kept)) || kept;
    this.#added = [];
    this.length = this.#coalesced.length;
    this.bytes = new Packet(this.#coalesced).size;
    return this.#coalesced;
  }

  /** `oldest` is the start of what `coalesce` returned. */
  remove(oldest: Packet): void {
    this.#coalesced = this.#coalesced.slice(oldest.frames.length);
    this.length -= oldest.frames.length;
    this.bytes -= oldest.size;
  }
}
