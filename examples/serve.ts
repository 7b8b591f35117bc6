/** What the three steps share on the relay's side, and has nothing to do with the game: a page and a WebSocket. */
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, join } from "node:path";
import { pino } from "pino";
import { createServer as createVite } from "vite";
import { type WebSocket, WebSocketServer } from "ws";
import { listen } from "../relay/http/listen.ts";

/** Serves the `index.html` in `folder`, and calls `onSocket` for each WebSocket that connects to `/ws`. */
export async function serve(folder: string, port: number, onSocket: (socket: WebSocket) => void): Promise<void> {
  // Vite only compiles the scripts. Its own client is left out of the page: it reloads the page when a
  // dropped link returns, which looks like a reconnect and hides a real one.
  const vite = await createVite({
    root: folder,
    cacheDir: `../../node_modules/.vite-${basename(folder)}`,
    appType: "custom",
    server: { middlewareMode: true, ws: false },
  });
  vite.middlewares.use((_request, response) => {
    response.writeHead(200, { "Content-Type": "text/html; charset=utf-8" });
    response.end(readFileSync(join(folder, "index.html")));
  });

  const server = createServer(vite.middlewares);
  const sockets = new WebSocketServer({ noServer: true, path: "/ws", maxPayload: 64 * 1024 });
  server.on("upgrade", (request, stream, head) => {
    sockets.handleUpgrade(request, stream, head, (socket) => onSocket(socket.on("error", () => socket.terminate())));
  });

  try {
    const where = { host: "127.0.0.1", port: Number(process.env.PORT ?? port), flag: "port, in the PORT variable" };
    const address = await listen(server, { ...where, log: pino() });
    console.log(`Open http://127.0.0.1:${address.port}/ in two tabs, and click the ground.`);
  } catch (error) {
    console.error(`error: ${(error as Error).message}`);
    process.exit(1);
  }
}
