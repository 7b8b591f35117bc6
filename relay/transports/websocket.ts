/** Accepts WebSockets, and pings the quiet ones. */
import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { WebSocketServer } from "ws";
import type { ClientConnection, Transport } from "../core/client-connection.ts";
import { MAX_MESSAGE_BYTES, RelaySocket, WebSocketTransport } from "./websocket-transport.ts";

const CLOSE_TIMEOUT_MS = 5000;
/** A silent client is pinged every two rounds, well inside the 60 s after which nginx closes a quiet connection. */
const PING_ROUND_MS = 20_000;

const SERVER_OPTIONS = {
  noServer: true,
  WebSocket: RelaySocket,
  maxPayload: MAX_MESSAGE_BYTES,
  closeTimeout: CLOSE_TIMEOUT_MS,
  skipUTF8Validation: true,
};

export class WebSocketAdapter {
  readonly #server = new WebSocketServer(SERVER_OPTIONS);
  readonly #pingTimer = setInterval(() => this.#pingQuietSockets(), PING_ROUND_MS).unref();

  accept(
    request: IncomingMessage,
    stream: Duplex,
    head: Buffer,
    connect: (transport: Transport) => ClientConnection,
  ): void {
    const deflate = new URLSearchParams(request.url?.replace(/^[^?]*/, "")).get("deflate") === "1";
    this.#server.handleUpgrade(request, stream, head, (socket) => {
      socket.feed(
        connect(new WebSocketTransport(socket, stream, { address: request.socket.remoteAddress ?? "", deflate })),
      );
    });
  }

  /** Resolves once every socket has closed. */
  close(): Promise<void> {
    clearInterval(this.#pingTimer);
    return new Promise((resolve) => this.#server.close(() => resolve()));
  }

  /** A plain client may say nothing for ever, so only a ping can tell it from a dead one. */
  #pingQuietSockets(): void {
    for (const socket of this.#server.clients) {
      if (socket.quietRounds >= 2) socket.terminate();
      else if (socket.quietRounds++ === 1) socket.ping();
    }
  }
}
