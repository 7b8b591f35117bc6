/** Joins the game in room.ts to WebSockets. A player lasts as long as their socket. */

import { Packet } from "../../shared/wire/packet.ts";
import { serve } from "../serve.ts";
import { framed } from "./framed.ts";
import { enter, handle, leave, type Player } from "./room.ts";
import { codec } from "./world.ts";

let lastId = 0;

await serve(import.meta.dirname, 8082, (socket) => {
  const player: Player = { id: String(++lastId), send: (frame) => connection.write(new Packet([frame])) };
  const connection = framed(socket, { onFrame: (text) => handle(player, text) });
  socket.on("close", () => leave(player));

  // Welcome tells the page the time on the relay's clock.
  player.send(codec.toClient("Welcome", { id: player.id, token: "", received: 0, now: performance.now() }));
  enter(player);
});
