/**
 * One player at the relay: their session, their room and their current connection. When the
 * connection drops, a peer with a token is held for a grace period, and a plain client's peer ends.
 */
import type { Packet } from "../../shared/reliability/packet.ts";
import { HEARTBEAT_MS, ReliableSession, type SessionOwner } from "../../shared/reliability/session.ts";
import { describeBuffers } from "../../shared/reliability/tally.ts";
import type { LinkWatcher } from "../../shared/reliability/watcher.ts";
import { TokenBucket } from "../../shared/token-bucket.ts";
import { linkCodec } from "../../shared/wire/codec.ts";
import { MIB } from "../../shared/wire/frames.ts";
import type { Refusal } from "../../shared/wire/link-messages.ts";
import type { ClientConnection, CloseReason, ConnectionOwner } from "./client-connection.ts";
import { Activity, OUTAGE_MS } from "./limits/activity.ts";
import { ackedWhenWritten } from "./plain-client.ts";
import type { LiveRoom, Member } from "./room.ts";
import type { Services } from "./services.ts";
import type { WorkQueue } from "./time-slices.ts";

export const MAX_QUEUE_BYTES = 1 * MIB;
/** For a page that seems to be closing. It is not 0, because a proxy that restarts looks the same. */
const SHORT_GRACE_MS = 3000;
const RESUMABLE: CloseReason[] = [undefined, "going-away", "too-fast", "timeout"];

/** The peers of one relay. Each adds and removes itself. */
export class Peers {
  readonly all = new Map<number, Peer>();
  readonly byToken = new Map<string, Peer>();
  /** Those whose connection has dropped. */
  readonly held = new Set<Peer>();
}

export class Peer implements ConnectionOwner, Member, SessionOwner {
  readonly id: string;
  /** Of the latest connection. */
  address = "";
  readonly room: LiveRoom;
  readonly session: ReliableSession;
  /** Checks the rate of frames, and notes outages. */
  readonly activity: Activity;
  /** Slow work, such as planning a route, and then the messages that must wait for it. */
  work: WorkQueue = [];
  watcher: LinkWatcher | undefined;
  connection: ClientConnection | undefined;
  /** Then the session is held only briefly. */
  isPageClosing = false;
  readonly #services: Services;
  readonly #peers: Peers;
  #droppedAtMs = Infinity;
  #hasEnded = false;

  /** A plain client has an empty `token`. */
  constructor(id: number, token: string, room: LiveRoom, services: Services, peers: Peers) {
    const { clock, bytesPerSecond } = services;
    this.id = String(id);
    this.room = room;
    this.session = new ReliableSession(clock, this, {
      byteRate: new TokenBucket({ perSecond: bytesPerSecond, capacity: bytesPerSecond }),
      heartbeatMs: token ? HEARTBEAT_MS : Infinity,
      extraWindowBytes: room.extraWindowBytes,
      shorten: room.shortenQueue,
      // It differs between peers, so that a crowd who dropped together are not all coalesced in one flush.
      spareFrames: 64 * (1 + (id % 32)),
    });
    this.session.token = token;
    this.activity = new Activity(clock, token ? OUTAGE_MS : Infinity);
    this.watcher = services.events.watch?.(this.id, this.session);
    this.#services = services;
    this.#peers = peers;
    peers.all.set(id, this);
    if (token) peers.byToken.set(token, this);
  }

  get outageStartMs(): number | undefined {
    return this.activity.outageStartMs(this.room.nowMs());
  }

  /** Welcomes a newcomer, and sends them the room's snapshot. */
  join(connection: ClientConnection): void {
    this.#attach(connection, 0);
    this.session.sendSnapshot(this.room.join(this));
  }

  /** An impossible `count` is most likely a late Hello from an old attempt, so it costs only that connection. */
  resume(connection: ClientConnection, count: number): Refusal | undefined {
    const { unacked } = this.session;
    if (count < unacked.acknowledged || count > unacked.sent) return unacked.badAck(count);
    this.#services.traffic.resumes++;
    this.connection?.close({ code: "replaced", text: "the session resumed on another connection" });
    this.activity.onRead(true);
    this.isPageClosing = false;
    this.#attach(connection, count);
    if (this.#peers.held.has(this)) this.#setHeld(false);
  }

  onRead(bytes: Uint8Array): void {
    this.activity.onRead();
    this.session.onRead(bytes);
  }

  /** A frame that is refused here is not counted, so a session sends it again. */
  onFrame(text: string): void {
    const excess = this.activity.takeFrame(this.work.length);
    if (excess) this.connection?.close({ code: "too-fast", text: excess });
    else this.session.onFrame(text);
  }

  onMessage(text: string): void {
    const echo = /^Ping;([^;]*)$/.exec(text)?.[1];
    if (echo !== undefined) this.session.send(linkCodec.toClient("Pong", { echo, now: this.room.nowMs() }));
    else if (this.work.length > 0) this.work.push(() => this.room.receive(this, text));
    else this.room.receive(this, text);
  }

  /** Slow work goes first, because it belongs to a message that came before those that wait. */
  queueWork(work: () => void): void {
    this.work.unshift(() => this.#hasEnded || work());
    if (this.work.length === 1) this.#scheduleWork();
  }

  deliver(packet: Packet, nowMs: number): void {
    if (this.#hasEnded) return;
    const { queue } = this.session;
    this.session.sendPacket(packet, nowMs);
    if (queue.bytes > MAX_QUEUE_BYTES) queue.coalesce();
    if (queue.bytes > MAX_QUEUE_BYTES) this.overflow(`over ${MAX_QUEUE_BYTES / MIB} MiB is waiting to be sent`);
  }

  /** Called a few times a second, in place of timers for each peer. */
  tick(nowMs: number): void {
    this.session.tick(nowMs);
    const graceMs = Math.min(this.#services.graceMs, this.isPageClosing ? SHORT_GRACE_MS : Infinity);
    if (nowMs >= this.#droppedAtMs + graceMs) this.end();
  }

  onBroken(reason: Refusal): void {
    if (this.session.token) this.connection?.close(reason);
  }

  onClose(reason: CloseReason): void {
    this.connection = undefined;
    this.session.detach();
    this.isPageClosing ||= reason === "going-away";
    if (reason === "replaced" || this.#hasEnded) return;
    if (this.session.token && RESUMABLE.includes(reason)) this.#setHeld(true);
    else this.end();
  }

  overflow(cause: string): void {
    const { unacknowledged, waiting } = describeBuffers(this.session);
    this.end({ code: "overflow", text: `${cause}. Unacknowledged: ${unacknowledged}. Waiting: ${waiting}.` });
  }

  /** Every peer ends here. Without a `refusal`, one who is still connected is sent the rest of their queue. */
  end(refusal?: Refusal): void {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    // The Ack goes first, because on a slow link the rest may take longer than the client waits for one.
    this.session.sendLastAck();
    if (this.connection && !refusal) this.session.writeAll(this.session.queue.coalesce());
    if (this.connection) this.connection.close(refusal);
    else if (refusal) this.#services.events.onRefusal?.(refusal, this.id);
    this.#peers.all.delete(Number(this.id));
    this.#peers.byToken.delete(this.session.token);
    this.#peers.held.delete(this);
    // The waiting messages were counted, so they are handled now. The slow work sees `#hasEnded`, and does nothing.
    while (this.work.length > 0) this.work.shift()?.();
    this.room.dismiss(this);
  }

  #attach(connection: ClientConnection, count: number): void {
    this.connection = connection;
    this.address = connection.transport.address;
    connection.peer = this;
    const socket = this.session.token ? connection : ackedWhenWritten(connection, this.session, this.#services.clock);
    this.session.welcome(socket, count, { id: this.id, now: this.room.nowMs() });
  }

  #setHeld(isHeld: boolean): void {
    this.#droppedAtMs = isHeld ? this.#services.clock.nowMs() : Infinity;
    if (isHeld) this.#peers.held.add(this);
    else this.#peers.held.delete(this);
    // The jobs move to a new queue. The old one is left empty, so it gets no more turns.
    this.work = this.work.splice(0);
    if (this.work.length > 0) this.#scheduleWork();
    this.room.setAway(this, isHeld);
  }

  #scheduleWork(): void {
    const { heldWork, slowWork } = this.#services;
    (this.connection ? slowWork : heldWork).add(this.work);
  }
}
