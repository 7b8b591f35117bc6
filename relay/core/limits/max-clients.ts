/** Who gives way to a newcomer when the relay is full. */
import type { Peer } from "../peer.ts";
import type { Peers } from "../peers.ts";
import { shortestStayFirst } from "./activity.ts";
import { byAddress, firstToGiveWay } from "./giving-way.ts";

/** Ends one peer, unless nobody has to give way to a newcomer from `address`. */
export function makeSpaceFor(address: string, peers: Peers): void {
  const groups = byAddress(peers.all.values());
  const playersAt = (holder: string): number => groups.get(holder)?.length ?? 0;

  function canGiveWay(peer: Peer): boolean {
    const playersMore = playersAt(peer.address) - playersAt(address);
    if (peers.held.has(peer)) return playersMore >= 0;
    // With one player more, the two addresses would only push each other out in turn.
    return playersMore > 1 && !isSessionKeepingUp(peer);
  }

  const heldFirst = (a: Peer, b: Peer): number => Number(peers.held.has(b)) - Number(peers.held.has(a));
  const candidates = [...peers.all.values()].filter(canGiveWay);
  const peer = firstToGiveWay(candidates, playersAt, (a, b) => heldFirst(a, b) || shortestStayFirst(a, b));
  peer?.end({ code: "full", text: "the relay is full, and this player gave way to a newcomer" });
}

function isSessionKeepingUp({ session, activity }: Peer): boolean {
  return !session.isPlain && !session.unacked.isWindowFull && !activity.isSilent();
}
