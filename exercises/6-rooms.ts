/**
 * Broadcast with the real pool. You are a new packet's first holder. `retain()` adds a holder, and
 * `release()` drops one. When none is left, the pool takes the memory back.
 */
import type { PacketPool } from "../relay/transports/packet-pool.ts";
import type { Frame } from "../shared/wire/codec.ts";

export interface Member {
  room: string;
  /** Sends the bytes some time later, and then calls `onSent`. */
  write(bytes: Uint8Array, onSent: () => void): void;
}

export function broadcast(pool: PacketPool, members: Member[], room: string, frame: Frame): void {
  const packet = pool.pack([frame]);
  for (const member of members) {
    // TODO: keep the packet until this socket is done with it.
    if (member.room === room) member.write(packet.bytes, () => {});
  }
  packet.release();
}
