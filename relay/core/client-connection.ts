import { linkCodec } from "../../shared/wire/codec.ts";
import { FramedConnection, type FrameReader, type Writable } from "../../shared/wire/connection.ts";
import { encodeFrame, MAX_CLIENT_FRAME_BYTES } from "../../shared/wire/frames.ts";
import type { CloseCode, Refusal } from "../../shared/wire/link-messages.ts";
import { diagnose, likelyCause } from "./diagnose.ts";
import type { Services } from "./services.ts";

const FIRST_BYTE_LIMIT_MS = 120_000;
const FIRST_FRAME_LIMIT_MS = 5000;

/** What the core needs from a WebSocket or a TCP socket. */
export interface Transport extends Writable {
  /** The client's IP address. Behind a proxy it is the proxy's. */
  readonly address: string;
  /** Bytes written that the operating system has not taken yet. */
  bufferedBytes(): number;
  /** Closes once everything written has gone, or soon in any case. */
  close(): void;
}

/** Why a connection closed: the relay's code, or "going-away" if the client said that its page is closing. */
export type CloseReason = CloseCode | "going-away" | undefined;

/** A Peer, as its connection sees it. */
export interface ConnectionOwner {
  readonly id: string;
  readonly session: { sendLastAck(): void };
  onRead(bytes: Uint8Array): void;
  onFrame(text: string): void;
  onClose(reason: CloseReason): void;
}

/** One client's socket, at the relay. A transport calls `receive` for each read, and then `closed`. */
export class ClientConnection implements FrameReader, Writable {
  /** Set by the handshake. */
  peer: ConnectionOwner | undefined;
  readonly transport: Transport;
  readonly framed: FramedConnection;
  readonly #services: Services;
  readonly #handshake: (firstFrame: string) => void;
  #waitingSinceMs: number;

  constructor(transport: Transport, services: Services, handshake: (firstFrame: string) => void) {
    this.transport = transport;
    this.framed = new FramedConnection(transport, this, MAX_CLIENT_FRAME_BYTES);
    this.#services = services;
    this.#handshake = handshake;
    this.#waitingSinceMs = services.clock.nowMs();
  }

  receive(bytes: Uint8Array): void {
    const error = this.framed.receive(bytes);
    if (error) this.close({ code: "bad-frame", text: diagnose(error.message, this.framed.decoder.buffer.peekBytes()) });
  }

  onRead(bytes: Uint8Array): void {
    this.#services.traffic.bytesIn += bytes.length;
    if (this.peer) this.peer.onRead(bytes);
    else if (this.framed.decoder.buffer.length === 0) this.#waitingSinceMs = this.#services.clock.nowMs();
  }

  onFrame(text: string): void {
    this.#services.traffic.framesIn++;
    // The upper half of a four-byte prefix is two zeros, which look like the start of the text.
    if (text.startsWith("\0\0")) {
      this.close({ code: "bad-frame", text: diagnose("the text begins with two zero bytes", encodeFrame(text)) });
    } else if (this.peer) this.peer.onFrame(text);
    else this.#handshake(text);
  }

  write(bytes: Uint8Array, onWritten?: () => void): void {
    this.#services.traffic.writes++;
    this.#services.traffic.bytesOut += bytes.length;
    this.framed.write(bytes, onWritten);
  }

  /** With a `refusal`, the client is first told why. */
  close(refusal?: Refusal): void {
    if (!this.framed.isOpen) return;
    if (refusal) {
      this.peer?.session.sendLastAck();
      this.#services.events.onRefusal?.(refusal, this.peer?.id);
      this.write(linkCodec.toClient("Close", refusal).bytes);
    }
    this.transport.close();
    this.closed(refusal?.code);
  }

  closed(reason?: CloseReason): void {
    if (!this.framed.isOpen) return;
    this.framed.isOpen = false;
    this.peer?.onClose(reason);
  }

  /** For a connection that has not sent a whole frame yet. */
  checkDeadline(nowMs: number): void {
    const { buffer } = this.framed.decoder;
    const limitMs = buffer.length > 0 ? FIRST_FRAME_LIMIT_MS : FIRST_BYTE_LIMIT_MS;
    if (nowMs - this.#waitingSinceMs < limitMs) return;
    const text =
      buffer.length > 0
        ? diagnose(`the first frame is still incomplete after ${limitMs / 1000} s`, buffer.peekBytes())
        : `nothing sent for ${limitMs / 1000} s`;
    this.close({ code: likelyCause(buffer.peekBytes()) ? "bad-frame" : "timeout", text });
  }
}
