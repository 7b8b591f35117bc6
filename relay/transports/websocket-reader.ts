/** Reads one WebSocket into its connection. */
import { WebSocket } from "ws";
import { diagnose } from "../../shared/wire/diagnose.ts";
import { MIB } from "../../shared/wire/frames.ts";
import type { ClientConnection } from "../core/client-connection.ts";

export const MAX_MESSAGE_BYTES = 2 * MIB;
const GOING_AWAY = 1001;
const MESSAGE_TOO_BIG = 1009;
const SENT_A_STRING = "a string sent for bytes; send a Uint8Array";

export class WebSocketReader extends WebSocket {
  #connection: ClientConnection | undefined;
  /** Ping rounds since the client was last heard. */
  #quietRounds = 0;

  /** Listeners made here, and not where the socket is accepted, do not keep the HTTP request in memory. */
  feed(connection: ClientConnection): void {
    this.#connection = connection;
    // Firefox closes with this code when a page is left, before the page can send Leave.
    const onClose = (code: unknown): void => connection.closed(code === GOING_AWAY ? "going-away" : undefined);
    this.on("error", onClose).on("close", onClose);
    this.on("message", (data: Buffer, isBinary) => {
      this.#quietRounds = 0;
      if (isBinary) connection.receive(data);
      else connection.close({ code: "bad-frame", text: diagnose("a text WebSocket message", data, SENT_A_STRING) });
    });
    this.on("pong", () => {
      this.#quietRounds = 0;
    });
  }

  /** A plain client may say nothing for ever, so only a ping can tell it from a dead one. */
  onPingRound(): void {
    this.#quietRounds++;
    if (this.#quietRounds === 2) this.ping();
    if (this.#quietRounds > 2) this.terminate();
  }

  /** ws closes by itself on an oversized message. This is the last moment to tell the client why. */
  override close(code?: number, reason?: string | Buffer): void {
    if (code === MESSAGE_TOO_BIG) {
      const text = `a WebSocket message holds at most ${MAX_MESSAGE_BYTES / MIB} MiB`;
      this.#connection?.close({ code: "bad-frame", text });
    }
    super.close(code, reason);
  }
}
