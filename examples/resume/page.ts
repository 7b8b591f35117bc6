/** The same game as in ../routes/, joined to a reliable session. The session outlives each WebSocket. */
import { systemClock } from "../../client/net/system-clock.ts";
import { ReliableSession } from "../../shared/reliability/session.ts";
import { framed } from "../routes/framed.ts";
import { startGame } from "../routes/game.ts";
import { showControls } from "./controls.ts";

const onMessage = startGame((frame) => session.send(frame));
const session = new ReliableSession(systemClock, { onMessage, onBroken: () => reconnectAfter(0) });
let reconnectAfter: (delayMs: number) => void;

function connect(): void {
  const socket = new WebSocket(`ws://${location.host}/ws`);
  const connection = framed(socket, session);
  socket.onopen = () => session.hello(connection);
  // A hidden tab gets few timers, so each read is also a tick.
  socket.onmessage = () => session.tick();
  socket.onclose = () => reconnectAfter(1000);
  reconnectAfter = (delayMs) => {
    session.detach();
    socket.onclose = null;
    socket.close();
    setTimeout(connect, delayMs);
  };
}

connect();
setInterval(() => session.tick(), 250);
showControls(session, () => reconnectAfter(3000));
