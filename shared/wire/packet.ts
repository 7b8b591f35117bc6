import type { Frame } from "./codec.ts";
import { isCounted } from "./table.ts";

/** Frames that share one socket write. It never changes, so a broadcast gives the same packet to every player. */
export class Packet {
  readonly frames: readonly Frame[];
  /** In bytes. */
  readonly size: number;
  readonly countedFrames: number;

  constructor(frames: readonly Frame[]) {
    this.frames = frames;
    this.size = sizeOf(frames);
    this.countedFrames = countedIn(frames);
  }

  /** The frames' bytes, one after another. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return copyFrames(this.frames, new Uint8Array(this.size));
  }
}

export function sizeOf(frames: readonly Frame[]): number {
  let size = 0;
  for (const { bytes } of frames) size += bytes.length;
  return size;
}

export function countedIn(frames: readonly Frame[]): number {
  let count = 0;
  for (const { delivery } of frames) if (isCounted(delivery)) count++;
  return count;
}

export function copyFrames<Memory extends Uint8Array>(frames: readonly Frame[], memory: Memory): Memory {
  let offset = 0;
  for (const { bytes } of frames) {
    memory.set(bytes, offset);
    offset += bytes.length;
  }
  return memory;
}

/** How many frames, from `start` on, fit in `maxBytes`. A first frame that is too large still counts. */
export function countThatFit(frames: readonly Frame[], maxBytes: number, start = 0): number {
  let size = 0;
  for (let index = start; index < frames.length; index++) {
    size += frames[index]?.bytes.length ?? 0;
    if (size > maxBytes) return Math.max(1, index - start);
  }
  return frames.length - start;
}

/** The frames, in order, in as few packets as `maxBytes` allows. */
export function inPackets(frames: readonly Frame[], maxBytes: number): Packet[] {
  const packets: Packet[] = [];
  for (let start = 0; start < frames.length; ) {
    const end = start + countThatFit(frames, maxBytes, start);
    packets.push(new Packet(frames.slice(start, end)));
    start = end;
  }
  return packets;
}
