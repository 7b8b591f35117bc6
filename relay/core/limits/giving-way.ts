/**
 * The one rule for whatever can run out: the address that holds the most of it gives way first.
 * It is not a limit for each address, because a whole class often shares one.
 */
interface Holder {
  readonly address: string;
}

export function byAddress<H extends Holder>(holders: Iterable<H>): Map<string, H[]> {
  const groups = new Map<string, H[]>();
  for (const holder of holders) {
    const group = groups.get(holder.address);
    if (group) group.push(holder);
    else groups.set(holder.address, [holder]);
  }
  return groups;
}

type Order<H> = (a: H, b: H) => number;

/** For sorting. `heldByAddress` says what a holder's address holds, and `within` decides between equals. */
export function orderOfGivingWay<H>(heldByAddress: (holder: H) => number, within: Order<H>): Order<H> {
  return (a, b) => heldByAddress(b) - heldByAddress(a) || within(a, b);
}

export function firstIn<H>(order: Order<H>, holders: Iterable<H>): H | undefined {
  let first: H | undefined;
  for (const holder of holders) if (!first || order(holder, first) < 0) first = holder;
  return first;
}
