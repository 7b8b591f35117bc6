/**
 * Sends one Move from Ann to Bo through the built relay and real WebSockets, and prints the project's
 * functions that V8 saw run, by file. The clock stands still, so no heartbeat runs meanwhile.
 */
import { once } from "node:events";
import { createServer } from "node:http";
import { Session } from "node:inspector/promises";
import { relative } from "node:path";
import { setImmediate } from "node:timers/promises";
import { fileURLToPath } from "node:url";

// V8 counts calls only in code that is loaded after this.
const inspector = new Session();
inspector.connect();
await inspector.post("Profiler.enable");
await inspector.post("Profiler.startPreciseCoverage", { callCount: true });

const { WebSocket } = await import("ws");
const { GameClient } = await import("../../dist/node/client/game/game-client.js");
const { drawnAt } = await import("../../dist/node/client/game/walker.js");
const { NetManager } = await import("../../dist/node/client/net/net-manager.js");
const { dialWith } = await import("../../dist/node/client/net/socket.js");
const { VirtualClock } = await import("../../dist/node/lab/network/virtual-clock.js");
const { Relay } = await import("../../dist/node/relay/core/relay.js");
const { createGame } = await import("../../dist/node/relay/game/game.js");
const { WebSocketAdapter } = await import("../../dist/node/relay/transports/websocket.js");
const { MESSAGES } = await import("../../dist/node/shared/game/messages.js");
const { COURTYARD } = await import("../../dist/node/shared/world/courtyard.js");

const clock = new VirtualClock();
let tokens = 0;
const newToken = () => `token-${++tokens}`;
const relay = new Relay({ clock, messages: MESSAGES, createGame: (room) => createGame(room, COURTYARD), newToken });
const webSockets = new WebSocketAdapter(clock);
const server = createServer().on("upgrade", (...upgrade) => {
  webSockets.accept(...upgrade, (transport) => relay.connect(transport, "lobby"));
});
await once(server.listen(0, "127.0.0.1"), "listening");

const [ann, bo] = ["Ann", "Bo"].map((name) => {
  const net = new NetManager({ dial: dialWith(WebSocket, { deflate: true }), clock, random: () => 0.5 });
  net.onQueued = () => net.update();
  const game = new GameClient(net, { name, hero: 0 });
  game.join(`ws://127.0.0.1:${server.address().port}`);
  return game;
});

async function until(isDone) {
  while (!isDone()) {
    await setImmediate();
    clock.advance(0);
  }
}

await until(() => [ann, bo].every(({ state }) => state.walkers.size === 2));
const annInBosTab = bo.state.walkers.get(ann.state.myId);
let arrivals = 0;
for (const { net } of [ann, bo]) net.addListener("Move", () => arrivals++);

async function move(to) {
  arrivals = 0;
  ann.walkTo(to);
  await until(() => arrivals === 2);
  drawnAt(annInBosTab, 0);
}

// The first Move also prepares the map. Taking the coverage resets its counts.
await move({ x: 1, z: 1 });
await inspector.post("Profiler.takePreciseCoverage");
await move({ x: 2, z: 1 });
const { result } = await inspector.post("Profiler.takePreciseCoverage");

const ran = {};
for (const { url, functions } of result.filter(({ url }) => url.startsWith("file:"))) {
  const file = relative("dist/node", fileURLToPath(url)).replaceAll("\\", "/").replace(/\.js$/, ".ts");
  const names = functions.filter(({ ranges }) => ranges[0].count > 0).map(({ functionName }) => functionName);
  if (/^(client|relay|shared)\//.test(file) && names.length > 0) ran[file] = names;
}
process.stdout.write(JSON.stringify(ran), () => process.exit(0));
