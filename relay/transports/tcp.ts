/** Raw TCP: the same frames and the same core, with no WebSocket around them. */
import { createServer, type Server, type Socket } from "node:net";
import type { Connect } from "../core/client-connection.ts";
import type { ByteSocket, PooledWriter } from "./pooled-writer.ts";

const KEEP_ALIVE_AFTER_MS = 30_000;
const CLOSE_TIMEOUT_MS = 5000;

export function createTcpServer(): Server {
  // The room has batched already, so Nagle's algorithm would only add delay. A plain client may
  // say nothing for ever, so only keep-alive probes can tell it from a dead one.
  return createServer({ noDelay: true, keepAlive: true, keepAliveInitialDelay: KEEP_ALIVE_AFTER_MS });
}

export function acceptTcp(socket: Socket, writer: PooledWriter, connect: Connect): void {
  const connection = connect(writer.transportFor(new TcpSocket(socket)));
  socket.on("data", (bytes) => connection.receive(bytes));
  socket.on("end", () => connection.close());
  socket.on("error", () => connection.closed());
  socket.on("close", () => connection.closed());
}

class TcpSocket implements ByteSocket {
  readonly address: string;
  readonly #socket: Socket;

  constructor(socket: Socket) {
    this.address = socket.remoteAddress ?? "";
    this.#socket = socket;
  }

  /** `onSent` is late when the peer reads slowly. The window then fills, and that is the backpressure. */
  write(bytes: Uint8Array, onSent: () => void): void {
    this.#socket.write(bytes, onSent);
  }

  bufferedBytes(): number {
    return this.#socket.writableLength;
  }

  /** Sends FIN after the last byte and goes on reading. Closing with input unread would send RST, and lose the tail. */
  close(): void {
    const giveUp = setTimeout(() => this.#socket.destroy(), CLOSE_TIMEOUT_MS);
    this.#socket.end().once("close", () => clearTimeout(giveUp));
  }
}
