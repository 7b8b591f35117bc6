const NUMBERED_NAME = /^Walker (\d{1,9})$/;

/**
 * Two players may choose the same name, but no two get the same "Walker 2". That needs a check,
 * because a player keeps such a name when the relay restarts and its ids begin at 1 again.
 */
export function distinctName(name: string, others: Iterable<{ name: string }>): string {
  let number = Number(NUMBERED_NAME.exec(name)?.[1]);
  if (Number.isNaN(number)) return name;
  const present = [...others];
  if (!present.some((other) => other.name === name)) return name;
  const taken = new Set(present.map((other) => other.name));
  let distinct = name;
  while (taken.has(distinct)) distinct = `Walker ${++number}`;
  return distinct;
}
