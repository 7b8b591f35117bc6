/** What the messages of a game's own rules do: speeds, doors, sight and letters. The plain game never gets them. */
import { WorldMap } from "../../shared/world/map.ts";
import type { NetManager } from "../net/net-manager.ts";
import type { MyWalk } from "./my-walk.ts";
import type { GameState } from "./state.ts";
import { hideWalker } from "./walker.ts";

export function addRuleListeners(net: NetManager, state: GameState, myWalk: MyWalk): void {
  // A Move follows, with the rest of the walk.
  net.addListener("Speed", ({ id, unitsPerSecond }) => {
    const walker = state.walkers.get(id);
    if (walker) walker.gameSpeed = unitsPerSecond;
  });

  net.addListener("MapRow", ({ row, cells }) => {
    const { map } = state;
    if (!map || row >= map.depth || cells.length !== map.width) return;
    state.map = map.withRow(row, cells);
    myWalk.onMapChanged();
    state.changed("map");
  });

  // The walker's next Place shows it again.
  net.addListener("Hide", ({ id }) => {
    const walker = state.walkers.get(id);
    if (walker) hideWalker(walker);
    state.changed("walkers");
  });

  net.addListener("Letters", ({ cells }) => {
    const { map } = state;
    if (map?.cells.length !== cells.length) return;
    state.map = new WorldMap(map.width, map.depth, cells);
    state.changed("map");
  });
}
