import { nextPowerOfTwo } from "../wire/byte-array.ts";
import type { Frame } from "../wire/codec.ts";
import { Packet } from "./packet.ts";

const SMALLEST_BUFFER_BYTES = 256;
const MAX_IDLE_BYTES_PER_SIZE = 2 * 1024 * 1024;

/** Lends the memory that a broadcast is written in, and takes it back for the next. Only the relay needs one. */
export class PacketPool {
  /** Packets that reused a buffer. */
  hits = 0;
  /** Packets that needed a new one. */
  misses = 0;
  inUse = 0;
  idle = 0;
  /** By capacity, so that a single Move does not take a large buffer. */
  readonly #idleBuffers = new Map<number, ArrayBufferLike[]>();
  readonly #max: number;

  /** It starts with `initial` buffers and keeps at most `max` idle. The rest are left to the garbage collector. */
  constructor({ initial = 64, max = 8192 } = {}) {
    this.#max = max;
    for (let made = 0; made < initial; made++) this.#keep(new ArrayBuffer(SMALLEST_BUFFER_BYTES));
  }

  /** The caller is the packet's first holder, and must release it. */
  pack(frames: readonly Frame[]): Packet {
    return new Packet(frames, this);
  }

  lend(size: number): Uint8Array {
    const capacity = Math.max(SMALLEST_BUFFER_BYTES, nextPowerOfTwo(size));
    const reused = this.#idleBuffers.get(capacity)?.pop();
    if (reused) {
      this.hits++;
      this.idle--;
    } else {
      this.misses++;
    }
    this.inUse++;
    return new Uint8Array(reused ?? new ArrayBuffer(capacity), 0, size);
  }

  takeBack({ buffer }: Uint8Array): void {
    this.inUse--;
    this.#keep(buffer);
  }

  #keep(buffer: ArrayBufferLike): void {
    const others = this.#idleBuffers.get(buffer.byteLength) ?? [];
    if (this.idle >= this.#max || (others.length + 1) * buffer.byteLength > MAX_IDLE_BYTES_PER_SIZE) return;
    if (others.push(buffer) === 1) this.#idleBuffers.set(buffer.byteLength, others);
    this.idle++;
  }
}
