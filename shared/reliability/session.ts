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
import { isCounted } from "../wire/table.ts";
import { DelayedAck } from "./delayed-ack.ts";
import { inPieces, Packet } from "./packet.ts";
import { RetransmitBuffer } from "./retransmit-buffer.ts";
import { type QueueOptions, SendQueue } from "./send-queue.ts";
import type { LinkWatcher } from "./watcher.ts";

export const SILENCE_LIMIT_MS = 6000;
export const HEARTBEAT_MS = 1400;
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

export interface SessionOptions extends QueueOptions {
  /** The longest that an ack is delayed, and that this end is silent. Infinity is for a client without sessions. */
  heartbeatMs?: number;
  /** The link also seems dead if frames are unacknowledged and no ack makes progress for this long. */
  ackTimeoutMs?: number;
  /** Raises the smallest size of the window. */
  extraWindowBytes?(): number;
}

export class ReliableSession implements FrameReader {
  /** The secret that names this session. The relay chooses it. It is not stored, so a duplicated tab is a new player. */
  token = "";
  /** Counted frames received since the session began. */
  received = 0;
  /** From the Welcome until `detach`. */
  isConnected = false;
  unacked: RetransmitBuffer;
  queue: SendQueue;
  readonly #clock: Clock;
  readonly #owner: SessionOwner;
  readonly #options: SessionOptions;
  readonly #delayedAck: DelayedAck;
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
    this.#delayedAck = new DelayedAck(options.heartbeatMs ?? HEARTBEAT_MS);
  }

  /** Messages that are not sent yet, or not acknowledged yet. */
  get pending(): number {
    return new Packet(this.#gathered).countedFrames + this.queue.length + this.unacked.length;
  }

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
    for (const piece of inPieces(this.#gathered.splice(0))) this.sendPacket(new Packet(piece), nowMs);
    this.#sendQueued(nowMs);
  }

  /** While the link is down, the window is full or the rate limit is reached, frames wait or are dropped. */
  sendPacket(packet: Packet, nowMs: number): void {
    if (this.isConnected && !this.unacked.isWindowFull && this.queue.tryPass(packet, nowMs)) {
      this.#transmit(packet, nowMs);
    } else {
      this.queue.add(packet);
      this.#sendQueued(nowMs);
      this.#owner.watcher?.onFate?.(packet.frames.filter(isDroppable), "dropped");
    }
  }

  /** Sends what a newcomer must know, at once, however much it is. Call it before any other counted frame. */
  sendSnapshot(frames: readonly Frame[]): void {
    for (const piece of inPieces(frames)) this.#transmit(new Packet(piece));
    this.unacked.snapshotBytes = this.unacked.bytes;
  }

  /** Writes frames that no limit holds back and that need not be kept: a resend, or the queue of a session that ends. */
  writeAll(frames: readonly Frame[]): void {
    for (const piece of inPieces(frames)) this.#write(new Packet(piece));
  }

  /** The client's half of the handshake. */
  hello(connection: Writable): void {
    const { token, received } = this;
    this.#greet(connection, linkCodec.toRelay("Hello", token ? { token, received } : {}));
  }

  /** The relay's half. `theirCount` is from the Hello, and `now` is the time on the relay's clock. */
  welcome(connection: Writable, theirCount: number, { id, now }: { id: string; now: number }): void {
    const { token, received } = this;
    this.#greet(connection, linkCodec.toClient("Welcome", { id, token, received, now }));
    this.#resume(theirCount);
  }

  detach(): void {
    this.#connection = undefined;
    this.isConnected = false;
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

  tick(nowMs = this.#clock.nowMs()): void {
    if (!this.isConnected) return;
    const { heartbeatMs, ackTimeoutMs = Infinity } = this.#options;
    const isSilent = heartbeatMs !== Infinity && nowMs - this.#heardAtMs >= SILENCE_LIMIT_MS;
    const isStuck = this.unacked.length > 0 && nowMs - this.#progressAtMs >= ackTimeoutMs;
    if (isSilent || isStuck) this.#owner.onBroken(TIMEOUT);
    this.#sendQueued(nowMs);
    if (this.isConnected && this.#delayedAck.isDue(nowMs)) this.send(this.#takeAck(nowMs));
  }

  onRead(bytes: Uint8Array, wireBytes?: number): void {
    this.#heardAtMs = this.#clock.nowMs();
    this.#delayedAck.onRead(bytes.length);
    this.#owner.watcher?.onBytesIn?.(bytes, wireBytes);
  }

  onFrame(text: string): void {
    this.#owner.watcher?.onFrameIn?.(text);
    const name = nameOf(text);
    if (isCounted(linkCodec.deliveryOf(name))) {
      this.received++;
      this.#delayedAck.onCountedFrame(this.#heardAtMs);
    } else if (name === "Ack" || name === "Welcome") {
      const message = linkCodec.parseToClient(text);
      if (message.name === "Ack") this.#onAck(message.fields.received);
      if (message.name === "Welcome" && !this.isConnected) this.#onWelcome(message.fields);
    }
    this.#owner.onMessage(text);
  }

  /** For the end of a connection: tells the other end exactly which frames were handled. */
  sendLastAck(): void {
    if (this.#delayedAck.owedSinceMs !== undefined) this.send(this.#takeAck(this.#clock.nowMs()));
  }

  #sendQueued(nowMs: number): void {
    while (this.queue.length > 0 && this.isConnected && !this.unacked.isWindowFull) {
      const packet = this.queue.take(nowMs);
      if (!packet) return;
      this.#transmit(packet, nowMs);
    }
  }

  #transmit(packet: Packet, nowMs = this.#clock.nowMs()): void {
    if (this.unacked.length === 0) this.#progressAtMs = nowMs;
    this.unacked.add(packet);
    this.#write(packet, nowMs);
  }

  #write(packet: Packet, nowMs = this.#clock.nowMs()): void {
    if (!this.#connection) return;
    const addsAck = packet.size <= MAX_PIGGYBACK_BYTES && this.#delayedAck.shouldPiggyback(nowMs);
    const whole = addsAck ? new Packet([...packet.frames, this.#takeAck(nowMs)]) : packet;
    this.#delayedAck.onWrite(nowMs);
    this.#owner.watcher?.onPacketOut?.(whole.frames);
    whole.writeTo(this.#connection);
  }

  #greet(connection: Writable, greeting: Frame): void {
    this.detach();
    this.#connection = connection;
    // The greeting carries this end's count, as an Ack does.
    this.#delayedAck.onAckSent(this.#clock.nowMs());
    this.send(greeting);
  }

  #onWelcome({ token, received }: { token: string; received: number }): void {
    const unconfirmed = this.token && token !== this.token ? this.reset() : undefined;
    this.token = token;
    this.#resume(received);
    if (unconfirmed) this.#owner.onLost?.(unconfirmed);
  }

  #resume(theirCount: number): void {
    this.#heardAtMs = this.#progressAtMs = this.#clock.nowMs();
    this.#onAck(Math.min(theirCount, this.unacked.sent));
    this.isConnected = true;
    this.writeAll(this.unacked.frames());
    this.#clock.soon(() => this.flush());
  }

  #onAck(count: number): void {
    const { unacked } = this;
    if (count > unacked.sent) {
      this.#owner.onBroken(unacked.badAck(count));
      return;
    }
    if (count > unacked.acknowledged) {
      this.#progressAtMs = this.#heardAtMs;
      this.#owner.watcher?.onFate?.(unacked.frames().slice(0, count - unacked.acknowledged), "acknowledged");
    }
    unacked.acknowledge(count, this.#heardAtMs);
    this.#sendQueued(this.#heardAtMs);
  }

  #takeAck(nowMs: number): Frame {
    this.#delayedAck.onAckSent(nowMs);
    // An Ack has the same text in both directions.
    return linkCodec.toRelay("Ack", { received: this.received });
  }
}
