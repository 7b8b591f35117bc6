/**
 * One player's lifetime at the relay: they join, their connection may drop and resume, and they end.
 * After a drop, a session is held for a grace period. A plain client has no session, so it ends.
 */
import { ReliableSession, type SessionOwner } from "../../shared/reliability/session.ts";
import { describeBuffers } from "../../shared/reliability/tally.ts";
import type { LinkWatcher } from "../../shared/reliability/watcher.ts";
import { linkCodec, nameOf } from "../../shared/wire/codec.ts";
import { MIB } from "../../shared/wire/frames.ts";
import type { Refusal } from "../../shared/wire/link-messages.ts";
import type { Packet } from "../../shared/wire/packet.ts";
import type { ClientConnection, CloseReason, ConnectionOwner } from "./client-connection.ts";
import { Activity } from "./limits/activity.ts";
import type { Peers } from "./peers.ts";
import type { LiveRoom, Member } from "./room.ts";
import type { Services } from "./services.ts";
import { WorkQueue } from "./work-queue.ts";

export const MAX_QUEUE_BYTES = 1 * MIB;
/** For a page that seems to be closing. It is not 0, because a proxy that restarts looks the same. */
const SHORT_GRACE_MS = 3000;
/** Undefined is a connection that just dropped. */
const RESUMABLE: CloseReason[] = [undefined, "going-away", "too-fast", "timeout"];

interface Identity {
  id: number;
  token: string;
  address: string;
}

export class Peer implements ConnectionOwner, Member, SessionOwner {
  readonly id: string;
  /** Where they joined from. */
  readonly address: string;
  readonly room: LiveRoom;
  readonly session: ReliableSession;
  /** Checks the rate of frames, and notes outages. */
  readonly activity: Activity;
  readonly work: WorkQueue;
  watcher: LinkWatcher | undefined;
  connection: ClientConnection | undefined;
  readonly #services: Services;
  readonly #peers: Peers;
  #droppedAtMs: number | undefined;
  #isPageClosing = false;
  #hasEnded = false;

  constructor({ id, token, address }: Identity, room: LiveRoom, services: Services, peers: Peers) {
    const { clock, bytesPerSecond } = services;
    this.id = String(id);
    this.address = address;
    this.room = room;
    this.session = new ReliableSession(clock, this, {
      token,
      byteRate: { perSecond: bytesPerSecond, capacity: bytesPerSecond },
      extraWindowBytes: room.extraWindowBytes,
      shorten: room.shortenQueue,
      // It differs between peers, so that a crowd who dropped together are not all coalesced in one flush.
      spareFrames: 64 * (1 + (id % 32)),
    });
    this.activity = new Activity(clock);
    this.work = new WorkQueue(services.slowWork, (text) => room.receive(this, text));
    this.watcher = services.events.watch?.(this.id, this.session);
    this.#services = services;
    this.#peers = peers;
  }

  /** A plain client may be silent whenever it likes, so its silence is no outage. */
  get outageStartMs(): number | undefined {
    return this.session.isPlain ? undefined : this.activity.outageStartMs(this.room.nowMs());
  }

  // Messages, in and out.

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
    const ping = nameOf(text) === "Ping" ? linkCodec.parseToRelay(text) : undefined;
    if (ping?.name === "Ping")
      this.session.send(linkCodec.toClient("Pong", { ...ping.fields, now: this.room.nowMs() }));
    else if (this.work.length > 0) this.work.addMessage(text);
    else this.room.receive(this, text);
  }

  queueWork(work: () => void): void {
    if (!this.#hasEnded) this.work.addJob(work);
  }

  deliver(packet: Packet, nowMs: number): void {
    if (this.#hasEnded) return;
    const { queue } = this.session;
    this.session.sendPacket(packet, nowMs);
    if (queue.bytes > MAX_QUEUE_BYTES) queue.coalesce();
    if (queue.bytes > MAX_QUEUE_BYTES) this.overflow(`over ${MAX_QUEUE_BYTES / MIB} MiB is waiting to be sent`);
  }

  // The lifetime.

  /** Welcomes a newcomer, and sends them the room's snapshot. */
  join(connection: ClientConnection): void {
    this.#attach(connection);
    const snapshot = this.room.join(this);
    this.session.welcome(connection, 0, { id: this.id, now: this.room.nowMs(), snapshot });
    this.#peers.onJoin(this);
  }

  /** Called a few times a second, in place of timers for each peer. */
  tick(nowMs: number): void {
    this.session.tick(nowMs);
    this.connection?.checkDeadlines(nowMs);
    if (this.#droppedAtMs === undefined) return;
    const graceMs = Math.min(this.#services.graceMs, this.#isPageClosing ? SHORT_GRACE_MS : Infinity);
    if (nowMs >= this.#droppedAtMs + graceMs) this.end();
  }

  onBroken(reason: Refusal): void {
    this.connection?.close(reason);
  }

  /** From now on, the session is held only briefly after a drop. */
  onPageClosing(): void {
    this.#isPageClosing = true;
  }

  onClose(reason: CloseReason): void {
    this.connection = undefined;
    this.session.detach();
    if (reason === "going-away") this.onPageClosing();
    if (reason === "replaced" || this.#hasEnded) return;
    if (!this.session.isPlain && RESUMABLE.includes(reason)) this.#hold();
    else this.end();
  }

  /** An impossible `count` is most likely a late Hello from an old attempt, so it costs only that connection. */
  resume(connection: ClientConnection, count: number): Refusal | undefined {
    const { unacked } = this.session;
    if (count < unacked.acknowledged || count > unacked.sent) return unacked.badAck(count);
    this.#services.traffic.resumes++;
    this.connection?.close({ code: "replaced", text: "the session resumed on another connection" });
    this.activity.onResume();
    this.#isPageClosing = false;
    this.#attach(connection);
    this.session.welcome(connection, count, { id: this.id, now: this.room.nowMs() });
    if (this.#droppedAtMs !== undefined) this.#stopHolding();
  }

  overflow(cause: string): void {
    const { unacknowledged, waiting } = describeBuffers(this.session);
    this.end({ code: "overflow", text: `${cause}. Unacknowledged: ${unacknowledged}. Waiting: ${waiting}.` });
  }

  /** Every peer ends here. One who leaves, or whom the game sends away, is first sent the rest of their queue. */
  end(refusal?: Refusal): void {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    if (this.connection && (!refusal || refusal.code === "refused")) this.session.finish();
    if (this.connection) this.connection.close(refusal);
    else if (refusal) this.#services.events.onRefusal?.(refusal, this.id);
    this.#peers.onEnd(this, refusal);
    this.work.finish();
    this.room.dismiss(this);
  }

  #attach(connection: ClientConnection): void {
    this.connection = connection;
    connection.belongTo(this);
  }

  #hold(): void {
    this.#droppedAtMs = this.#services.clock.nowMs();
    this.work.moveTo(this.#services.heldWork);
    this.room.setAway(this, true);
    if (!this.#hasEnded) this.#peers.onHeld(this);
  }

  #stopHolding(): void {
    this.#droppedAtMs = undefined;
    this.work.moveTo(this.#services.slowWork);
    this.#peers.onResume(this);
    this.room.setAway(this, false);
  }
}
