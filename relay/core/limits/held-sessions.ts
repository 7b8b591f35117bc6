import type { Peer, Peers } from "../peer.ts";

/** A session that was heard for less than this is brief. A client that reconnects in a loop leaves many. */
const BRIEF_MS = 5000;
const MAX_BRIEF_HELD = 100;

/** If the relay is full or holds too many brief sessions, ends the held session that was heard for the least time. */
export function evictHeldSession({ all, held }: Peers, maxPeers: number): void {
  let shortest: Peer | undefined;
  let brief = 0;
  for (const peer of held) {
    if (peer.activity.heardForMs < BRIEF_MS) brief++;
    if (!shortest || peer.activity.heardForMs < shortest.activity.heardForMs) shortest = peer;
  }
  if (all.size >= maxPeers || brief >= MAX_BRIEF_HELD) {
    shortest?.end({ code: "full", text: "a held session gave way to a newcomer" });
  }
}
