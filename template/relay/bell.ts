/** Anyone can ring the bell, and the room counts the rings. */
import type { Module, Quota } from "wirewalk/game-api";
import { type Rows, toClient } from "../messages.ts";

export function bell(quota: Quota) {
  let total = 0;
  return {
    handlers: {
      Ring(player) {
        // The quota refuses a player who sends too much, so one runaway loop cannot flood the room.
        if (quota.broadcast(player, toClient("Ring", { total: total + 1 }))) total += 1;
      },
    },
    // A newcomer has missed the broadcasts.
    onJoin: () => [toClient("Ring", { total })],
  } satisfies Module<Rows>;
}
