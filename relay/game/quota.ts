/**
 * Limits the reliable frames that players can make the relay broadcast. Such frames are never
 * coalesced, so without a limit one player could fill the send queue of another who is away.
 */

import { TokenBucket } from "../../shared/token-bucket.ts";
import { checkFrame, type Frame } from "../../shared/wire/codec.ts";
import type { Player, Room } from "../core/room-api.ts";
import { AimBudget } from "./aim-budget.ts";
import { FairBucket } from "./quota-bucket.ts";
import { Shares } from "./quota-shares.ts";
import { refuse } from "./refuse.ts";

/** Bytes that nobody else can use up. They start at 0, so reconnecting gains nothing. The longest Say fits. */
const OWN_BYTES = { capacity: 2560, perSecond: 64 };
/** Bytes for the whole room, used when a player's own run out: about 390 kB in the 60 s that a session is held. */
const SHARED_BYTES = { capacity: 128 * 1024, perSecond: 4000, maxDebt: 16 * 1024 };
/** The most that one player takes of those, which leaves some for a player who has only just joined. */
const SHARE_BYTES = { capacity: 96 * 1024, perSecond: 2000 };
/** The least that a frame costs in shared bytes, so that a flood of short lines is limited too. */
const MIN_SHARED_CHARGE = 200;

export class Quota {
  readonly #room: Room;
  readonly #own = new WeakMap<Player, TokenBucket>();
  readonly #shared = new FairBucket(SHARED_BYTES);
  readonly #shares = new Shares(SHARE_BYTES);
  readonly #aims = new AimBudget();

  constructor(room: Room) {
    this.#room = room;
  }

  /** Broadcasts a frame and charges it to `sender`. Over the quota, it sends them an Error and returns false. */
  broadcast(sender: Player, frame: Frame): boolean {
    const isPaid = this.#chargeOrRefuse(sender, frame);
    if (isPaid) this.#room.broadcast(frame);
    return isPaid;
  }

  /** The same, to some players. It costs as much as a broadcast, because it fills each one's queue as much. */
  sendTo(sender: Player, players: Iterable<Player>, frame: Frame): boolean {
    const isPaid = this.#chargeOrRefuse(sender, frame);
    if (isPaid) this.#room.sendTo(players, frame);
    return isPaid;
  }

  /** Counts one ~Aim of this player's, and says whether to pass it on. */
  takeAim(player: Player): boolean {
    return this.#aims.take(player, this.#room.nowMs());
  }

  onJoin(player: Player): void {
    const nowMs = this.#room.nowMs();
    const own = new TokenBucket(OWN_BYTES);
    own.take(OWN_BYTES.capacity, nowMs);
    this.#own.set(player, own);
    this.#shares.onJoin(player, nowMs);
    this.#aims.onJoin(player, nowMs);
  }

  onAway(player: Player, away: boolean): void {
    if (away) this.onLeave(player);
  }

  onLeave(player: Player): void {
    this.#shares.onGone(player, this.#room.nowMs());
    this.#aims.onGone(player, this.#room.nowMs());
  }

  #chargeOrRefuse(sender: Player, frame: Frame): boolean {
    checkFrame(frame);
    if (this.#charge(sender, frame.bytes.length)) return true;
    refuse(this.#room, sender, frame.name, "you are sending too much, so wait a moment", "over-quota");
    return false;
  }

  #charge(player: Player, bytes: number): boolean {
    const nowMs = this.#room.nowMs();
    if (this.#own.get(player)?.take(bytes, nowMs)) return true;
    const share = this.#shares.of(player, nowMs);
    const charge = Math.max(bytes, MIN_SHARED_CHARGE);
    if (share.available(nowMs) < charge || !this.#shared.take(player.address, charge, nowMs)) return false;
    return share.take(charge, nowMs);
  }
}
