/**
 * Bounds the memory that the relay holds for clients: frames that are unacknowledged or waiting,
 * and bytes that sockets have not sent. A room's players share their frames, so those count once.
 */
import { MAX_CLIENT_FRAME_BYTES, MIB } from "../../../shared/wire/frames.ts";
import type { Peer } from "../peer.ts";
import type { Peers } from "../peers.ts";
import { shortestStayFirst } from "./activity.ts";
import { byAddress, firstToGiveWay } from "./giving-way.ts";

/** Link messages and droppable frames take no space in the window, so a socket's buffer needs its own limit. */
const MAX_SOCKET_BUFFER_BYTES = 4 * MIB;
/** A frame holds its bytes and its text, in a few objects. */
const BYTES_PER_WIRE_BYTE = 3;
const BYTES_PER_FRAME = 400;
const BYTES_PER_POINTER = 8;

/** Returns the bytes that are held afterwards. */
export function enforceMemoryBudget({ all }: Peers, budgetBytes: number): number {
  for (const peer of all.values()) {
    const limitBytes = MAX_SOCKET_BUFFER_BYTES + peer.session.unacked.snapshotBytes;
    if (bufferedBytes(peer) > limitBytes) peer.overflow("the client is not reading");
  }
  let totalBytes = memoryOf(all.values());
  if (totalBytes <= budgetBytes) return totalBytes;

  const remaining = new Set(all.values());
  while (totalBytes > budgetBytes) {
    const heldBy = new Map([...byAddress(remaining)].map(([address, group]) => [address, memoryOf(group)]));
    const peer = firstToGiveWay(remaining, (address) => heldBy.get(address) ?? 0, largestFirst) as Peer;
    peer.overflow(`the relay is over its memory budget of ${Math.round(budgetBytes / MIB)} MiB`);
    remaining.delete(peer);
    totalBytes = memoryOf(remaining);
  }
  return totalBytes;
}

function memoryOf(peers: Iterable<Peer>): number {
  const largestInRoom = new Map<object, number>();
  let total = 0;
  for (const peer of peers) {
    total += ownBytes(peer);
    largestInRoom.set(peer.room, Math.max(largestInRoom.get(peer.room) ?? 0, frameBytes(peer)));
  }
  for (const bytes of largestInRoom.values()) total += bytes;
  return total;
}

function largestFirst(a: Peer, b: Peer): number {
  return ownBytes(b) + frameBytes(b) - (ownBytes(a) + frameBytes(a)) || shortestStayFirst(a, b);
}

function frameBytes({ session: { unacked, queue } }: Peer): number {
  return (unacked.bytes + queue.bytes) * BYTES_PER_WIRE_BYTE + (unacked.length + queue.length) * BYTES_PER_FRAME;
}

function ownBytes(peer: Peer): number {
  const { unacked, queue } = peer.session;
  // A peer that keeps up shares even its lists of frames with the others.
  const pointers = unacked.snapshotBytes > 0 || queue.length > 0 ? unacked.length + queue.length : 0;
  return bufferedBytes(peer) + pointers * BYTES_PER_POINTER + peer.work.length * MAX_CLIENT_FRAME_BYTES;
}

function bufferedBytes({ connection }: Peer): number {
  return connection?.transport.bufferedBytes() ?? 0;
}
