/** Reads from and writes to one WebSocket. */
import type { Duplex } from "node:stream";
import { constants, deflateRawSync } from "node:zlib";
import * as ws from "ws";
import { TokenBucket } from "../../shared/token-bucket.ts";
import { DEFLATED, MAX_INFLATED_BYTES, PLAIN } from "../../shared/wire/deflate.ts";
import { MIB } from "../../shared/wire/frames.ts";
import type { ClientConnection, Transport } from "../core/client-connection.ts";
import { diagnose } from "../core/diagnose.ts";

export const MAX_MESSAGE_BYTES = 2 * MIB;
const NORMAL_CLOSURE = 1000;
const GOING_AWAY = 1001;
const MESSAGE_TOO_BIG = 1009;
const SENT_A_STRING = "a string sent for bytes; send a Uint8Array";
const NOTHING = Buffer.alloc(0);
/** Below this size, deflating costs more time than it saves bytes. */
const MIN_DEFLATE_BYTES = 1025;
const DEFLATE_OPTIONS = {
  level: 4,
  // Moves are mostly digits, in which short repeats are chance. This tells zlib to ignore those.
  strategy: constants.Z_FILTERED,
  // Each call leaves one chunk behind until a full garbage collection.
  chunkSize: 4096,
};
/** For this long a new connection is catching up, with a snapshot or a resend that no other socket shares. */
const CATCH_UP_MS = 1000;
/** Deflating all of that would slow a crowd that arrives at once, so past this many bytes it is sent plain. */
const catchUpBudget = new TokenBucket({ capacity: MIB, perSecond: MIB });

/** The reading half. */
export class RelaySocket extends ws.WebSocket {
  #connection: ClientConnection | undefined;
  /** Ping rounds since the client was last heard. */
  quietRounds = 0;

  /** Listeners made here, and not where the socket is accepted, do not keep the HTTP request in memory. */
  feed(connection: ClientConnection): void {
    this.#connection = connection;
    // Firefox closes with this code when a page is left, before the page can send Leave.
    const onClose = (code: unknown): void => connection.closed(code === GOING_AWAY ? "going-away" : undefined);
    this.on("error", onClose).on("close", onClose);
    this.on("message", (data: Buffer, isBinary) => {
      this.quietRounds = 0;
      if (isBinary) connection.receive(data);
      else connection.close({ code: "bad-frame", text: diagnose("a text WebSocket message", data, SENT_A_STRING) });
    });
    this.on("pong", () => {
      this.quietRounds = 0;
    });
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

/** Turns a packet's bytes into a whole WebSocket message. */
type Prepare = (bytes: Uint8Array) => Buffer;

/** ws exports this, but its types leave it out. */
const { Sender } = ws as unknown as { Sender: { frame(data: Buffer, options: object): Buffer[] } };

/** A broadcast writes the same bytes to one socket after another, so only the first has to prepare them. */
function preparedOnce(payloadOf: (bytes: Uint8Array) => Uint8Array[]): Prepare {
  let lastBytes: Uint8Array | undefined;
  let message = NOTHING;
  return (bytes) => {
    if (bytes === lastBytes) return message;
    const payload = Buffer.concat(payloadOf(bytes));
    message = Buffer.concat(Sender.frame(payload, { fin: true, opcode: 2, mask: false, readOnly: true }));
    lastBytes = bytes;
    return message;
  };
}

const plain = preparedOnce((bytes) => [Buffer.of(PLAIN), bytes]);
const deflated = preparedOnce((bytes) => [Buffer.of(DEFLATED), deflateRawSync(bytes, DEFLATE_OPTIONS)]);

const withoutDeflate = preparedOnce((bytes) => [bytes]);

const isWorthDeflating = ({ length }: Uint8Array) => length >= MIN_DEFLATE_BYTES && length <= MAX_INFLATED_BYTES;
const withDeflate: Prepare = (bytes) => (isWorthDeflating(bytes) ? deflated(bytes) : plain(bytes));
const withDeflateOnBudget: Prepare = (bytes) =>
  isWorthDeflating(bytes) && catchUpBudget.take(bytes.length, performance.now()) ? deflated(bytes) : plain(bytes);

/** The writing half. It runs for every recipient of every packet, so it does as little as it can. */
export class WebSocketTransport implements Transport {
  readonly address: string;
  readonly #socket: ws.WebSocket;
  readonly #stream: Duplex;
  #prepare: Prepare;

  /** `stream` is the TCP socket under the WebSocket. */
  constructor(socket: ws.WebSocket, stream: Duplex, { address, deflate }: { address: string; deflate: boolean }) {
    this.address = address;
    this.#socket = socket;
    this.#stream = stream;
    this.#prepare = deflate ? withDeflateOnBudget : withoutDeflate;
    const onCaughtUp = (): void => {
      this.#prepare = withDeflate;
    };
    if (deflate) setTimeout(onCaughtUp, CATCH_UP_MS).unref();
  }

  write(bytes: Uint8Array, onWritten?: () => void): void {
    const isOpen = this.#socket.readyState === ws.WebSocket.OPEN;
    if (isOpen) this.#stream.write(this.#prepare(bytes));
    // The kernel nearly always takes the bytes at once, and a callback for every write would cost time.
    if (!isOpen || this.#stream.writableLength === 0) onWritten?.();
    // If it did not, an empty write waits behind them and calls back when they have gone.
    else this.#stream.write(NOTHING, onWritten);
  }

  bufferedBytes(): number {
    return this.#stream.writableLength;
  }

  close(): void {
    this.#socket.close(NORMAL_CLOSURE);
  }
}
