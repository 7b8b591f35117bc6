/** Who gives way to a newcomer when the relay is full. */
import type { Peer } from "../peer.ts";
import type { Peers } from "../peers.ts";
import { shortestStayFirst } from "./activity.ts";
import { byAddress, firstToGiveWay } from "./giving-way.ts";

/** Ends one peer, unless nobody has to give way to a newcomer from `address`. */
export function freeSeatFor(address: string, peers: Peers): void {
  const groups = byAddress(peers.all.values());
  const seatsOf = (holder: string): number => groups.get(holder)?.length ?? 0;

  function canGiveWay(peer: Peer): boolean {
    const seatsMore = seatsOf(peer.address) - seatsOf(address);
    if (peers.held.has(peer)) return seatsMore >= 0;
    // With one seat more, the two addresses would only take the seat from each other in turn.
    return seatsMore > 1 && !isSessionKeepingUp(peer);
  }

  const heldFirst = (a: Peer, b: Peer): number => Number(peers.held.has(b)) - Number(peers.held.has(a));
  const candidates = [...peers.all.values()].filter(canGiveWay);
  const peer = firstToGiveWay(candidates, seatsOf, (a, b) => heldFirst(a, b) || shortestStayFirst(a, b));
  peer?.end({ code: "full", text: "the relay is full, and this player gave way to a newcomer" });
}

function isSessionKeepingUp({ session, activity }: Peer): boolean {
  return !session.isPlain && !session.unacked.isWindowFull && !activity.isSilent();
}
