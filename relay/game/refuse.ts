import { toClient } from "../../shared/game/codec.ts";
import type { Player, Room } from "../core/room-api.ts";

/** Tells a player why their message had no effect. The text starts with its name, so a client can tell which it was. */
export function refuse(room: Room, player: Player, messageName: string, reason: string, code = "refused"): void {
  room.sendTo([player], toClient("Error", { code, text: `${messageName}: ${reason}` }));
}
