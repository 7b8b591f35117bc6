/**
 * Bounds the memory that the relay holds for clients: frames that are unacknowledged or waiting,
 * and bytes that sockets have not sent. A room's players share their frames, so those count once.
 */
import { MAX_CLIENT_FRAME_BYTES, MIB } from "../../../shared/wire/frames.ts";
import type { Peer, Peers } from "../peer.ts";

/** Link messages and droppable frames take no space in the window, so a socket's buffer needs its own limit. */
const MAX_SOCKET_BUFFER_BYTES = 4 * MIB;
/** A frame holds its bytes and its text, in a few objects. */
const BYTES_PER_WIRE_BYTE = 3;
const BYTES_PER_FRAME = 400;
const BYTES_PER_POINTER = 8;

/** Returns the bytes that are held afterwards. */
export function enforceMemoryBudget(peers: Peers, budgetBytes: number): number {
  const largestInRoom = new Map<object, number>();
  const holders: { peer: Peer; own: number; frames: number }[] = [];
  let total = 0;
  for (const peer of peers.all.values()) {
    const { unacked, queue } = peer.session;
    const buffered = peer.connection?.transport.bufferedBytes() ?? 0;
    if (buffered > MAX_SOCKET_BUFFER_BYTES + unacked.snapshotBytes) {
      peer.overflow("the client is not reading");
      continue;
    }
    const count = unacked.length + queue.length;
    const frames = (unacked.bytes + queue.bytes) * BYTES_PER_WIRE_BYTE + count * BYTES_PER_FRAME;
    // A peer that keeps up shares even its lists of frames with the others.
    const pointers = unacked.snapshotBytes > 0 || queue.length > 0 ? count : 0;
    const own = buffered + pointers * BYTES_PER_POINTER + peer.work.length * MAX_CLIENT_FRAME_BYTES;
    const largest = largestInRoom.get(peer.room) ?? 0;
    if (frames > largest) largestInRoom.set(peer.room, frames);
    total += own + Math.max(0, frames - largest);
    if (own > 0 || frames > largest) holders.push({ peer, own, frames });
  }
  if (total <= budgetBytes) return total;

  // Those who hold the most for the time that they have been here go first.
  const rank = ({ peer, own, frames }: (typeof holders)[number]) => (own + frames) / (peer.activity.heardForMs + 1);
  for (const { peer, own, frames } of holders.sort((a, b) => rank(b) - rank(a))) {
    if (total <= budgetBytes) break;
    total -= own + frames / Math.max(1, peer.room.size);
    peer.overflow(`the relay is over its memory budget of ${Math.round(budgetBytes / MIB)} MiB`);
  }
  return total;
}
