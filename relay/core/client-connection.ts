import { linkCodec } from "../../shared/wire/codec.ts";
import { FramedConnection, type FrameReader, type Writable } from "../../shared/wire/connection.ts";
import { diagnose, likelyMistake } from "../../shared/wire/diagnose.ts";
import { MAX_CLIENT_FRAME_BYTES } from "../../shared/wire/frames.ts";
import type { CloseCode, Refusal } from "../../shared/wire/link-messages.ts";
import { Packet } from "../../shared/wire/packet.ts";
import { STALL_LIMIT_MS, StallWatch } from "../../shared/wire/stall-watch.ts";
import type { Services } from "./services.ts";

const FIRST_BYTE_LIMIT_MS = 120_000;

/** What the core needs from a WebSocket or a TCP socket. */
export interface Transport extends Writable {
  /** The client's IP address. Behind a proxy it is the proxy's. */
  readonly address: string;
  /** Bytes written that the operating system has not taken yet. */
  bufferedBytes(): number;
  /** Closes once everything written has gone, or soon in any case. */
  close(): void;
}

/** How a transport joins a new socket to the core. */
export type Connect = (transport: Transport) => ClientConnection;

/** Why a connection closed: the relay's code, or "going-away" if the client said that its page is closing. */
export type CloseReason = CloseCode | "going-away" | undefined;

/** A Peer, as its connection sees it. */
export interface ConnectionOwner {
  readonly id: string;
  readonly session: { readonly isPlain: boolean; ackNow(): void };
  onRead(bytes: Uint8Array): void;
  onFrame(text: string): void;
  onClose(reason: CloseReason): void;
}

/** One client's socket, at the relay. A transport calls `receive` for each read, and then `closed`. */
export class ClientConnection implements FrameReader, Writable {
  readonly transport: Transport;
  readonly #framed: FramedConnection;
  readonly #stall: StallWatch;
  readonly #services: Services;
  readonly #handshake: (firstFrame: string) => void;
  readonly #openedAtMs: number;
  #peer: ConnectionOwner | undefined;

  constructor(transport: Transport, services: Services, handshake: (firstFrame: string) => void) {
    this.transport = transport;
    this.#framed = new FramedConnection(transport, this, MAX_CLIENT_FRAME_BYTES);
    this.#stall = new StallWatch(this.#framed.decoder);
    this.#services = services;
    this.#handshake = handshake;
    this.#openedAtMs = services.clock.nowMs();
  }

  get isOpen(): boolean {
    return this.#framed.isOpen;
  }

  get isUsedByPlayer(): boolean {
    return this.isOpen && this.#peer !== undefined;
  }

  /** The handshake has found whose connection this is. */
  belongTo(peer: ConnectionOwner): void {
    this.#peer = peer;
  }

  receive(bytes: Uint8Array): void {
    const error = this.#framed.receive(bytes);
    if (error) this.#closeWithDiagnosis("bad-frame", error.message);
  }

  onRead(bytes: Uint8Array): void {
    this.#services.traffic.bytesIn += bytes.length;
    this.#peer?.onRead(bytes);
  }

  onFrame(text: string): void {
    this.#services.traffic.framesIn++;
    // The upper half of a four-byte prefix is two zeros, which look like the start of the text.
    if (text.startsWith("\0\0")) this.#closeWithDiagnosis("bad-frame", "the text begins with two zero bytes");
    else if (this.#peer) this.#peer.onFrame(text);
    else this.#handshake(text);
  }

  write(packet: Packet, onWritten?: () => void): void {
    this.#services.traffic.writes++;
    this.#services.traffic.bytesOut += packet.size;
    this.#framed.write(packet, onWritten);
  }

  /** With a `refusal`, the client is first told why. */
  close(refusal?: Refusal): void {
    if (!this.isOpen) return;
    if (refusal) {
      this.#peer?.session.ackNow();
      this.#services.events.onRefusal?.(refusal, this.#peer?.id);
      this.write(new Packet([linkCodec.toClient("Close", refusal)]));
    }
    this.transport.close();
    this.closed(refusal?.code);
  }

  closed(reason?: CloseReason): void {
    if (!this.isOpen) return;
    this.#framed.close();
    this.#peer?.onClose(reason);
  }

  /** Closes a connection that waits for bytes that will not come. A session's heartbeat does that for it. */
  checkDeadlines(nowMs: number): void {
    if (this.#peer && !this.#peer.session.isPlain) return;
    const { decoder } = this.#framed;
    this.#stall.update(nowMs);
    if (this.#stall.hasStalled) {
      const problem = `${this.#peer ? "a" : "the first"} frame is still incomplete after ${STALL_LIMIT_MS / 1000} s`;
      const mistake = likelyMistake(decoder.recentBytes());
      if (mistake && !mistake.mayBeStall) this.#closeWithDiagnosis("bad-frame", problem);
      else if (!this.#peer) this.#closeWithDiagnosis("timeout", problem);
    } else if (!this.#peer && decoder.buffer.length === 0 && nowMs - this.#openedAtMs >= FIRST_BYTE_LIMIT_MS) {
      this.close({ code: "timeout", text: `nothing sent for ${FIRST_BYTE_LIMIT_MS / 1000} s` });
    }
  }

  #closeWithDiagnosis(code: CloseCode, problem: string): void {
    this.close({ code, text: diagnose(problem, this.#framed.decoder.recentBytes()) });
  }
}
