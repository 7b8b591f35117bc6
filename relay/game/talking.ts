/** Say and ~Aim: passed on with the sender's real id, and then forgotten. */
import { toClient } from "../../shared/game/codec.ts";
import type { WorldMap } from "../../shared/world/map.ts";
import { cleanText } from "./clean-text.ts";
import type { Module, Room } from "./game-api.ts";
import type { Quota } from "./quota.ts";
import type { Walkers } from "./walkers.ts";

export function talking(room: Room, map: WorldMap, walkers: Walkers, quota: Quota) {
  return {
    handlers: {
      Say(player, { text }) {
        walkers.enter(player);
        quota.broadcast(player, toClient("Say", { id: player.id, text: cleanText(text) }));
      },

      "~Aim"(player, { at }) {
        walkers.enter(player);
        if (!quota.takeAim(player)) return;
        room.broadcast(toClient("~Aim", { id: player.id, at: map.clampToEdges(at) }));
      },
    },
  } satisfies Module;
}
