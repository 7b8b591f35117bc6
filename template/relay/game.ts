import { createGame, withModules } from "wirewalk/game";
import type { Room } from "wirewalk/game-api";
import type { WorldMap } from "wirewalk/world/map";
import { bell } from "./bell.ts";

/** Called once for each room, so each room has its own state. */
export function myGame(room: Room, map: WorldMap) {
  const base = createGame(room, map);
  const parts = { room, map, ...base };
  return withModules(
    base,
    bell(parts),
    // Add your modules here.
  );
}
