import { positionAt } from "../../shared/world/walk.ts";
import type { GameClient } from "../game/game-client.ts";
import type { View } from "../view/view.ts";

/** Puts `wirewalk` in the browser's console, for scripts and experiments. */
export function offerConsole(game: GameClient, view: View | undefined): void {
  const { net, state } = game;
  const wirewalk = {
    net,
    game,
    view,
    get id() {
      return state.myId;
    },
    /** Where everyone that you can see is right now. */
    players() {
      const nowMs = net.relayNowMs();
      const visible = state.players.filter(({ isHidden }) => !isHidden);
      return visible.map(({ id, name, walk }) => ({ id, name, ...positionAt(walk, nowMs) }));
    },
    /** A place on the ground, in viewport pixels. */
    toScreen: (x: number, z: number) => view?.toScreen({ x, z }),
  };
  Object.assign(window, { wirewalk });
}
