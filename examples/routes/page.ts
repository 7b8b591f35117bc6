/** Joins the game in game.ts to one WebSocket. */
import { Packet } from "../../shared/wire/packet.ts";
import { framed } from "./framed.ts";
import { startGame } from "./game.ts";

const onMessage = startGame((frame) => connection.write(new Packet([frame])));
const connection = framed(new WebSocket(`ws://${location.host}/ws`), { onFrame: onMessage });
