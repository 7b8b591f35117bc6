import type { Player } from "../core/room-api.ts";
import { FairBucket } from "./quota-bucket.ts";
import { Shares } from "./quota-shares.ts";

/** This many players can each aim five times a second, as often as a page does. */
const UNTHINNED_AIMERS = 31;
const AIMS_PER_SECOND = 5 * UNTHINNED_AIMERS;
/** A player may be this far ahead of their share, because the network delivers aims in bunches. */
const BURST_MS = 1000;
const COUNT_AIMERS_FOR_MS = 5000;
const FORGET_EVERY_MS = 250;

/** Thins ~Aim in a crowd: the room has one budget, and those who are aiming share it equally. */
export class AimBudget {
  readonly #room = new FairBucket({ perSecond: AIMS_PER_SECOND, capacity: 2 * AIMS_PER_SECOND, maxDebt: 50 });
  /** In milliseconds. An aim costs the time that a player should wait before the next. */
  readonly #shares = new Shares({ capacity: BURST_MS, perSecond: 1000 });
  /** When each aimer last aimed. */
  readonly #aimers = new Map<Player, number>();
  readonly #aimersByAddress = new Map<string, number>();
  #forgotAtMs = -Infinity;

  onJoin(player: Player, nowMs: number): void {
    this.#shares.onJoin(player, nowMs);
  }

  /** They left, or their link dropped. */
  onGone(player: Player, nowMs: number): void {
    this.#shares.onGone(player, nowMs);
    this.#removeAimer(player);
  }

  take(player: Player, nowMs: number): boolean {
    const share = this.#shares.of(player, nowMs);
    this.#countAimer(player, nowMs);
    if (nowMs - this.#forgotAtMs >= FORGET_EVERY_MS) this.#forgetIdleAimers(nowMs);
    if (share.available(nowMs) < 0 || !this.#room.take(player.address, 1, nowMs)) return false;
    share.overdraw((1000 * this.#rivalsOf(player)) / AIMS_PER_SECOND, nowMs);
    return true;
  }

  /** In a crowd, no other address counts as more aimers than the player's own. So the one with the most is thinned first. */
  #rivalsOf({ address }: Player): number {
    const ifAllWereAlike = this.#aimersByAddress.size * (this.#aimersByAddress.get(address) ?? 1);
    return Math.min(this.#aimers.size, Math.max(UNTHINNED_AIMERS, ifAllWereAlike));
  }

  #countAimer(player: Player, nowMs: number): void {
    if (!this.#aimers.has(player)) this.#changeCount(player.address, 1);
    this.#aimers.set(player, nowMs);
  }

  #forgetIdleAimers(nowMs: number): void {
    this.#forgotAtMs = nowMs;
    for (const [player, atMs] of this.#aimers) if (nowMs - atMs >= COUNT_AIMERS_FOR_MS) this.#removeAimer(player);
  }

  #removeAimer(player: Player): void {
    if (this.#aimers.delete(player)) this.#changeCount(player.address, -1);
  }

  #changeCount(address: string, change: number): void {
    const count = (this.#aimersByAddress.get(address) ?? 0) + change;
    if (count > 0) this.#aimersByAddress.set(address, count);
    else this.#aimersByAddress.delete(address);
  }
}
