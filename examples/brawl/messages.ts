/** What the brawl adds to the wire, and the numbers that both ends need. */
import { Codec } from "wirewalk/wire/codec";
import { count, ignoredId, number, optional, position, text, word } from "wirewalk/wire/fields";
import type { MessageTable } from "wirewalk/wire/table";

export const RANGE = 2.5;
export const COOLDOWN_MS = 600;
export const POINTS_TO_WIN = 10;
/** Hit points at the start of a life, for a player and for the monster. */
export const fullHealth = (isMonster: boolean): number => (isMonster ? 200 : 100);

export const BRAWL_MESSAGES = {
  /** `t` and `seenAt` say when the attacker struck, and where their screen showed the target. */
  Attack: {
    delivery: "reliable",
    toRelay: { id: ignoredId, target: word, t: optional(number), seenAt: optional(position) },
  },
  Hit: { delivery: "reliable", toClient: { id: word, target: word, damage: count } },
  /** Only the attacker gets this. */
  Miss: { delivery: "reliable", toClient: { target: word, reason: text() } },
  Die: { delivery: "reliable", toClient: { id: word, killer: word } },
  // These two carry a total and not a change, so a newer one can replace an older one.
  Health: { delivery: "coalesced", toClient: { id: word, health: count, backAtMs: optional(number) } },
  Score: { delivery: "coalesced", toClient: { id: word, points: count } },
  Winner: { delivery: "reliable", toClient: { id: word, nextRoundAtMs: number, name: text() } },
  NewRound: { delivery: "reliable", toClient: {} },
} as const satisfies MessageTable;

export type BrawlMessages = typeof BRAWL_MESSAGES;
export const { toClient } = new Codec(BRAWL_MESSAGES);
