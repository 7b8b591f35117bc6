/**
 * The reliable session, the same at both ends. It outlives connections. What one end passes to
 * `send`, the other gets in `onMessage`, once and in order. You can use it without reading on.
 *
 * - Each end counts the frames that it receives, and tells the other end its count in an Ack.
 * - After a reconnect, each end sends again whatever lies past the other's count.
 * - An end that has nothing to say sends an Ack as a heartbeat, so silence means a dead link.
 *
 * The owner's duties: read each connection into this session, start it with `hello` at the client
 * or `welcome` at the relay, `detach` when it closes, and call `tick` a few times a second.
 * A hidden tab gets few timers, so a page also calls `tick` after each read.
 */
import type { Clock } from "../clock.ts";
import { type Frame, linkCodec, nameOf } from "../wire/codec.ts";
import type { FrameReader, Writable } from "../wire/connection.ts";
import type { Refusal } from "../wire/link-messages.ts";
import { countedIn, inPackets, Packet } from "../wire/packet.ts";
import { isCounted } from "../wire/table.ts";
import { DelayedAck } from "./delayed-ack.ts";
import { PIECE_BYTES, PieceSize } from "./piece-size.ts";
import { ackedWhenWritten, PLAIN_TOKEN } from "./plain.ts";
import { RateLimit, type Rates } from "./rate-limit.ts";
import { RetransmitBuffer } from "./retransmit-buffer.ts";
import { type QueueOptions, SendQueue } from "./send-queue.ts";
import type { LinkWatcher } from "./watcher.ts";

export const SILENCE_LIMIT_MS = 6000;
const HEARTBEAT_MS = 1400;
const TIMEOUT: Refusal = { code: "timeout", text: `nothing heard for ${SILENCE_LIMIT_MS / 1000} s` };
/** Above this size, copying a packet to add an Ack costs more than the write that it saves. */
const MAX_PIGGYBACK_BYTES = 1024;

const isDroppable = (frame: Frame): boolean => frame.delivery === "droppable";

export interface SessionOwner {
  readonly watcher?: LinkWatcher;
  /** Gets the text of every frame, link messages included. */
  onMessage(text: string): void;
  /** The link seems dead, or the other end counted more frames than were sent. Close the connection. */
  onBroken(reason: Refusal): void;
  /** The relay has forgotten this session, and a new one begins. These frames may or may not have arrived. */
  onLost?(unconfirmed: Frame[]): void;
}

export interface SessionOptions extends QueueOptions, Rates {
  /** The relay chooses the token. A client learns it from the Welcome. */
  token?: string;
  /** The longest that an ack is delayed, and that this end is silent. */
  heartbeatMs?: number;
  /** The link also seems dead if frames are unacknowledged and no ack makes progress for this long. */
  ackTimeoutMs?: number;
  /** Raises the smallest size of the window. */
  extraWindowBytes?(): number;
}

export interface Welcome {
  id: string;
  /** The time on the relay's clock. */
  now: number;
  /** What a newcomer must know. It is sent at once, however much it is. */
  snapshot?: readonly Frame[];
}

export class ReliableSession implements FrameReader {
  /** Counted frames received since the session began. */
  received = 0;
  /** From the Welcome until `detach`. */
  isConnected = false;
  unacked: RetransmitBuffer;
  queue: SendQueue;
  readonly #clock: Clock;
  readonly #owner: SessionOwner;
  readonly #options: SessionOptions;
  readonly #rateLimit: RateLimit;
  readonly #delayedAck: DelayedAck;
  readonly #pieceSize = new PieceSize();
  #token: string | undefined;
  #connection: Writable | undefined;
  /** What was sent in this turn of the event loop. It will share one packet. */
  readonly #gathered: Frame[] = [];
  #heardAtMs = 0;
  #progressAtMs = 0;

  constructor(clock: Clock, owner: SessionOwner, options: SessionOptions = {}) {
    this.unacked = new RetransmitBuffer(options.extraWindowBytes);
    this.queue = new SendQueue(options);
    this.#clock = clock;
    this.#owner = owner;
    this.#options = options;
    this.#rateLimit = new RateLimit(options);
    this.#delayedAck = new DelayedAck(options.heartbeatMs ?? HEARTBEAT_MS);
    this.#token = options.token;
  }

  /** The secret that names this session. It is not stored, so a duplicated tab is a new player. */
  get token(): string | undefined {
    return this.#token;
  }

  /** The other end has no sessions: see plain.ts. */
  get isPlain(): boolean {
    return this.#token === PLAIN_TOKEN;
  }

  /** Messages that are not sent yet, or not acknowledged yet. */
  get pending(): number {
    return countedIn(this.#gathered) + this.queue.length + this.unacked.length;
  }

  // Sending. A client calls `send`. A room has gathered its frames already, so the relay calls `sendPacket`.

  /** A link message goes at once or never. Any other is delivered as its `delivery` says. */
  send(frame: Frame): void {
    if (frame.delivery === "link") {
      this.#write(new Packet([frame]));
    } else {
      this.#owner.watcher?.onFate?.([frame], "queued");
      if (this.#gathered.push(frame) === 1) this.#clock.soon(() => this.flush());
    }
  }

  flush(nowMs = this.#clock.nowMs()): void {
    for (const packet of inPackets(this.#gathered.splice(0), PIECE_BYTES)) this.sendPacket(packet, nowMs);
    this.#sendQueued(nowMs);
  }

  /** While the link is down, the window is full or the rate limit is reached, frames wait or are dropped. */
  sendPacket(packet: Packet, nowMs: number): void {
    if (this.queue.length === 0 && this.#canTransmit() && this.#rateLimit.allows(packet, nowMs)) {
      this.#transmit(packet, nowMs);
    } else {
      this.queue.add(packet);
      this.#sendQueued(nowMs);
      this.#owner.watcher?.onFate?.(packet.frames.filter(isDroppable), "dropped");
    }
  }

  #canTransmit(): boolean {
    return this.isConnected && !this.unacked.isWindowFull;
  }

  #sendQueued(nowMs: number): void {
    while (this.queue.length > 0 && this.#canTransmit()) {
      const maxBytes = Math.min(this.#rateLimit.bytesAllowed(nowMs), this.#pieceSize.bytes);
      const packet = this.queue.take(maxBytes, this.#rateLimit.framesAllowed(nowMs));
      if (!packet) return;
      this.#transmit(packet, nowMs);
    }
  }

  #transmit(packet: Packet, nowMs: number): void {
    if (this.unacked.length === 0) this.#progressAtMs = nowMs;
    this.#rateLimit.spend(packet, nowMs);
    this.unacked.add(packet);
    this.#write(packet, nowMs);
  }

  #write(packet: Packet, nowMs = this.#clock.nowMs()): void {
    if (!this.#connection) return;
    const addsAck = packet.size <= MAX_PIGGYBACK_BYTES && this.#delayedAck.shouldPiggyback(nowMs);
    const whole = addsAck ? new Packet([...packet.frames, this.#takeAck(nowMs)]) : packet;
    this.#delayedAck.onWrite(nowMs);
    this.#owner.watcher?.onPacketOut?.(whole.frames);
    this.#connection.write(whole);
  }

  /** No limit holds these frames back, and they are not kept. */
  #writeAll(frames: readonly Frame[]): void {
    for (const packet of inPackets(frames, this.#pieceSize.bytes)) this.#write(packet);
  }

  // Receiving, and acks.

  onRead(bytes: Uint8Array, wireBytes?: number): void {
    this.#heardAtMs = this.#clock.nowMs();
    this.#delayedAck.onRead(bytes.length);
    this.#owner.watcher?.onBytesIn?.(bytes, wireBytes);
  }

  onFrame(text: string): void {
    this.#owner.watcher?.onFrameIn?.(text);
    const name = nameOf(text);
    if (this.isConnected && isCounted(linkCodec.deliveryOf(name))) {
      this.received++;
      if (!this.isPlain) this.#delayedAck.onCountedFrame(this.#heardAtMs);
    } else if (name === "Ack" || name === "Welcome") {
      const message = linkCodec.parseToClient(text);
      if (message.name === "Ack" && !this.isPlain) this.#onAck(message.fields.received, this.#heardAtMs);
      if (message.name === "Welcome" && !this.isConnected) this.#onWelcome(message.fields);
    }
    this.#owner.onMessage(text);
  }

  tick(nowMs = this.#clock.nowMs()): void {
    this.#sendQueued(nowMs);
    if (!this.isConnected || this.isPlain) return;
    const isSilent = nowMs - this.#heardAtMs >= SILENCE_LIMIT_MS;
    const isStuck = this.unacked.length > 0 && nowMs - this.#progressAtMs >= (this.#options.ackTimeoutMs ?? Infinity);
    if (isSilent || isStuck) this.#owner.onBroken(TIMEOUT);
    else if (this.#delayedAck.isDue(nowMs)) this.send(this.#takeAck(nowMs));
  }

  /** For the end of a connection: tells the other end exactly which frames were handled. */
  ackNow(): void {
    if (this.#delayedAck.isOwed) this.send(this.#takeAck(this.#clock.nowMs()));
  }

  #takeAck(nowMs: number): Frame {
    this.#delayedAck.onAckSent(nowMs);
    // An Ack has the same text in both directions.
    return linkCodec.toRelay("Ack", { received: this.received });
  }

  #onAck(count: number, nowMs: number): void {
    const { unacked } = this;
    if (count > unacked.sent) {
      this.#owner.onBroken(unacked.badAck(count));
      return;
    }
    if (count > unacked.acknowledged) {
      this.#progressAtMs = nowMs;
      this.#owner.watcher?.onFate?.(unacked.frames().slice(0, count - unacked.acknowledged), "acknowledged");
    }
    unacked.acknowledge(count, nowMs);
    this.#sendQueued(nowMs);
  }

  // The start and the end of each connection.

  /** The client's half of the handshake. */
  hello(connection: Writable): void {
    const { token, received } = this;
    this.#greet(connection, linkCodec.toRelay("Hello", token ? { token, received } : {}));
  }

  /** The relay's half. `theirCount` is from the Hello. */
  welcome(connection: Writable, theirCount: number, { id, now, snapshot = [] }: Welcome): void {
    const { token = PLAIN_TOKEN, received } = this;
    this.#greet(connection, linkCodec.toClient("Welcome", { id, token, received, now }));
    this.#resume(connection, theirCount);
    for (const packet of inPackets(snapshot, PIECE_BYTES)) {
      this.unacked.addSnapshot(packet);
      this.#write(packet);
    }
  }

  detach(): void {
    this.#connection = undefined;
    this.isConnected = false;
  }

  /** Ends the session in good order. The Ack goes first, because on a slow link the rest of the queue takes long. */
  finish(): void {
    this.ackNow();
    this.#writeAll(this.queue.coalesce());
    this.detach();
  }

  /** Returns what the other end never acknowledged, and starts again from zero. Not for a connected session. */
  reset(): Frame[] {
    this.flush();
    const unconfirmed = [...this.unacked.frames(), ...this.queue.coalesce()];
    this.#owner.watcher?.onFate?.(unconfirmed, "handed back");
    this.unacked = new RetransmitBuffer(this.#options.extraWindowBytes);
    this.queue = new SendQueue(this.#options);
    this.received = 0;
    return unconfirmed;
  }

  #greet(connection: Writable, greeting: Frame): void {
    this.detach();
    this.#connection = connection;
    // The greeting carries this end's count, as an Ack does.
    this.#delayedAck.onAckSent(this.#clock.nowMs());
    this.send(greeting);
  }

  #onWelcome({ token, received }: { token: string; received: number }): void {
    const connection = this.#connection;
    if (!connection) return;
    const isLost = this.#token !== undefined && (this.isPlain || token !== this.#token);
    const unconfirmed = isLost ? this.reset() : undefined;
    this.#token = token;
    this.#resume(connection, received);
    if (unconfirmed) this.#owner.onLost?.(unconfirmed);
  }

  #resume(connection: Writable, theirCount: number): void {
    const nowMs = this.#clock.nowMs();
    this.#heardAtMs = this.#progressAtMs = nowMs;
    this.#onAck(Math.min(theirCount, this.unacked.sent), nowMs);
    if (this.isPlain)
      this.#connection = ackedWhenWritten(connection, this.unacked, (count) => this.#onAck(count, this.#clock.nowMs()));
    this.#pieceSize.onResume(theirCount);
    this.isConnected = true;
    this.#writeAll(this.unacked.frames());
    this.#clock.soon(() => this.flush());
  }
}
