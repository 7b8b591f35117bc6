import type { Frame } from "../wire/codec.ts";
import type { Writable } from "../wire/connection.ts";
import { isCounted } from "../wire/table.ts";

/** Large amounts go in pieces of this size, because a WebSocket shows nothing of a message until all of it is in. */
export const PIECE_BYTES = 16 * 1024;

interface Pool {
  lend(size: number): Uint8Array;
  takeBack(bytes: Uint8Array): void;
}

/**
 * Frames that share one socket write. A broadcast is one packet for many sockets, in memory from a pool.
 * So it counts its holders: each calls `retain`, and `release` when done. After the last release the
 * memory goes back, and only the list of frames is left, for a resend.
 */
export class Packet {
  readonly frames: readonly Frame[];
  readonly countedFrames: number = 0;
  /** In bytes. */
  readonly size: number = 0;
  holders = 1;
  readonly #pool: Pool | undefined;
  #lent: Uint8Array | undefined;

  constructor(frames: readonly Frame[], pool?: Pool) {
    for (const { delivery, bytes } of frames) {
      if (isCounted(delivery)) this.countedFrames++;
      this.size += bytes.length;
    }
    this.frames = frames;
    this.#pool = pool;
    this.#lent = pool && this.#copyInto(pool.lend(this.size));
  }

  /** Without a pool, the packet is for one write, so its bytes are not kept. */
  get bytes(): Uint8Array {
    this.#requireHeld("read");
    return this.#lent ?? this.#copyInto(new Uint8Array(this.size));
  }

  /** The socket is a holder until it has sent the bytes. */
  writeTo(socket: Writable): void {
    const { bytes, size } = this;
    const step = this.frames.length === 1 ? PIECE_BYTES : size;
    for (let start = 0; start < size; start += step) {
      this.retain();
      socket.write(size > step ? bytes.subarray(start, start + step) : bytes, this.release);
    }
  }

  retain(): void {
    this.#requireHeld("retained");
    this.holders++;
  }

  /** A property, not a method, so that every socket can share it as its write callback. */
  readonly release = (): void => {
    this.#requireHeld("released");
    if (--this.holders > 0 || !this.#lent) return;
    this.#pool?.takeBack(this.#lent);
    this.#lent = undefined;
  };

  #copyInto(memory: Uint8Array): Uint8Array {
    let offset = 0;
    for (const { bytes } of this.frames) {
      memory.set(bytes, offset);
      offset += bytes.length;
    }
    return memory;
  }

  #requireHeld(verb: string): void {
    if (this.holders === 0) throw new Error(`a packet was ${verb} after its last release`);
  }
}

/** Splits frames, in order, into lists that each fit. A frame that does not fit alone gets a list of its own. */
export function* inPieces(frames: readonly Frame[], maxBytes = PIECE_BYTES, maxFrames = Infinity) {
  let piece: Frame[] = [];
  let size = 0;
  for (const frame of frames) {
    size += frame.bytes.length;
    if (piece.length > 0 && (size > maxBytes || piece.length + 1 > maxFrames)) {
      yield piece;
      piece = [];
      size = frame.bytes.length;
    }
    piece.push(frame);
  }
  if (piece.length > 0) yield piece;
}
