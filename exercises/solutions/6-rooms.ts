import type { PacketPool } from "../../relay/transports/packet-pool.ts";
import type { Frame } from "../../shared/wire/codec.ts";

export interface Member {
  room: string;
  /** Sends the bytes some time later, and then calls `onSent`. */
  write(bytes: Uint8Array, onSent: () => void): void;
}

export function broadcast(pool: PacketPool, members: Member[], room: string, frame: Frame): void {
  const packet = pool.pack([frame]);
  for (const member of members) {
    if (member.room !== room) continue;
    packet.retain();
    member.write(packet.bytes, packet.release);
  }
  packet.release();
}
