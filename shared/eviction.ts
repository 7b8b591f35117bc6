/**
 * Eviction. When something runs out, the relay takes it first from the IP address that holds the most of it.
 * This is not a limit for each address, because a whole class often shares one.
 */
import { groupBy } from "./group-by.ts";

interface Holder {
  readonly address: string;
}

/** For sorting: it is negative if `a` is evicted before `b`. */
type Order<H> = (a: H, b: H) => number;

/** `heldByAddress` says how much a holder's address holds, and `tieBreak` decides between equals. */
export function evictionOrder<H>(heldByAddress: (holder: H) => number, tieBreak: Order<H>): Order<H> {
  return (a, b) => heldByAddress(b) - heldByAddress(a) || tieBreak(a, b);
}

/** The first in that order. Of two that are equal, it is the earlier in `holders`. */
export function firstIn<H>(order: Order<H>, holders: Iterable<H>): H | undefined {
  let first: H | undefined;
  for (const holder of holders) if (!first || order(holder, first) < 0) first = holder;
  return first;
}

/** For a limit on how many holders there may be: the one to evict. */
export function nextToEvict<H extends Holder>(holders: H[], tieBreak: Order<H> = () => 0): H | undefined {
  const groups = byAddress(holders);
  return firstIn(
    evictionOrder(({ address }) => groups.get(address)?.length ?? 0, tieBreak),
    holders,
  );
}

export function byAddress<H extends Holder>(holders: Iterable<H>): Map<string, H[]> {
  return groupBy(holders, ({ address }) => address);
}
