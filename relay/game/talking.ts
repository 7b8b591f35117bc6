/** Say and ~Aim: passed on with the sender's real id, and then forgotten. */
import { toClient } from "../../shared/game/codec.ts";
import { cleanText } from "./clean-text.ts";
import type { Module } from "./modules.ts";
import type { Quota } from "./quota.ts";
import type { Walkers } from "./walkers.ts";

export function talking(walkers: Walkers, quota: Quota) {
  return {
    handlers: {
      Say(player, { text }) {
        walkers.enter(player);
        quota.broadcast(player, toClient("Say", { id: player.id, text: cleanText(text) }));
      },

      "~Aim"(player, { at }) {
        walkers.enter(player);
        if (!quota.takeAim(player)) return;
        walkers.reveal(toClient("~Aim", { id: player.id, at: walkers.map.clampToEdges(at) }));
      },
    },
  } satisfies Module;
}
