/** Writes packets to sockets that do not copy what they are given, as a TCP socket in Node does not. */
import type { Clock } from "../../shared/clock.ts";
import type { Packet } from "../../shared/wire/packet.ts";
import type { Transport } from "../core/client-connection.ts";
import { PacketPool, type PooledPacket } from "./packet-pool.ts";

export interface ByteSocket extends Omit<Transport, "write"> {
  /** The socket reads `bytes` at any time until it calls `onSent`. It calls that after a failure too. */
  write(bytes: Uint8Array, onSent: () => void): void;
}

/** One for each relay, so that all the sockets of a broadcast share one copy. */
export class PooledWriter {
  readonly pool: PacketPool;
  readonly #clock: Clock;
  /** The packets of this turn of the event loop. The writer is a holder of each. */
  readonly #copies = new Map<Packet, PooledPacket>();

  constructor(clock: Clock, pool = new PacketPool()) {
    this.pool = pool;
    this.#clock = clock;
  }

  transportFor(socket: ByteSocket): Transport {
    return {
      address: socket.address,
      write: (packet, onWritten) => this.#write(socket, packet, onWritten),
      bufferedBytes: () => socket.bufferedBytes(),
      close: () => socket.close(),
    };
  }

  #write(socket: ByteSocket, packet: Packet, onWritten?: () => void): void {
    const pooled = this.#copies.get(packet) ?? this.#pack(packet);
    pooled.retain();
    socket.write(pooled.bytes, () => {
      pooled.release();
      onWritten?.();
    });
  }

  #pack(packet: Packet): PooledPacket {
    const pooled = this.pool.pack(packet.frames);
    this.#copies.set(packet, pooled);
    this.#clock.soon(() => {
      this.#copies.delete(packet);
      pooled.release();
    });
    return pooled;
  }
}
