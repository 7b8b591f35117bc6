import type { Player } from "../core/room-api.ts";
import { FairBucket } from "./quota-bucket.ts";
import { Shares } from "./quota-shares.ts";

/** This many players can each aim five times a second, as often as a page does. */
const UNTHINNED_AIMERS = 31;
const AIMS_PER_SECOND = 5 * UNTHINNED_AIMERS;
/** A player may be this far ahead of their share, because the network delivers aims in bunches. */
const BURST_MS = 1000;
const COUNT_AIMERS_FOR_MS = 5000;

/** Thins ~Aim in a crowd: the room has one budget, and those who are aiming share it equally. */
export class AimBudget {
  readonly #room = new FairBucket({ perSecond: AIMS_PER_SECOND, capacity: 2 * AIMS_PER_SECOND, maxDebt: 50 });
  /** In milliseconds. An aim costs the time that a player should wait before the next. */
  readonly #shares = new Shares({ capacity: BURST_MS, perSecond: 1000 });
  /** When each aimer last aimed, and from where. The least recent is first. */
  readonly #aimers = new Map<Player, { address: string; atMs: number }>();
  readonly #aimersByAddress = new Map<string, number>();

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
    const { address } = player;
    this.#removeAimer(player);
    this.#aimers.set(player, { address, atMs: nowMs });
    this.#aimersByAddress.set(address, (this.#aimersByAddress.get(address) ?? 0) + 1);
    for (const [oldest, { atMs }] of this.#aimers) {
      if (nowMs - atMs < COUNT_AIMERS_FOR_MS) break;
      this.#removeAimer(oldest);
    }
  }

  #removeAimer(player: Player): void {
    const aimer = this.#aimers.get(player);
    if (!aimer) return;
    this.#aimers.delete(player);
    const others = (this.#aimersByAddress.get(aimer.address) ?? 1) - 1;
    if (others > 0) this.#aimersByAddress.set(aimer.address, others);
    else this.#aimersByAddress.delete(aimer.address);
  }
}
