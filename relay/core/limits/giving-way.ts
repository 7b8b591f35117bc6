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

/** The candidate whose address holds the most. Between equals, the one that `order` would sort first. */
export function firstToGiveWay<H extends Holder>(
  candidates: Iterable<H>,
  heldBy: (address: string) => number,
  order: (a: H, b: H) => number,
): H | undefined {
  let first: H | undefined;
  for (const candidate of candidates) {
    if (!first || (heldBy(first.address) - heldBy(candidate.address) || order(candidate, first)) < 0) first = candidate;
  }
  return first;
}
