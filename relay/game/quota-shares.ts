import { TokenBucket } from "../../shared/token-bucket.ts";
import type { Player } from "../core/room-api.ts";

/**
 * A token bucket for each player, which reconnecting does not fill. A player who goes leaves their
 * level behind, and a newcomer from the same address starts at that level until it has refilled.
 */
export class Shares {
  readonly #limits: { capacity: number; perSecond: number };
  readonly #byPlayer = new WeakMap<Player, TokenBucket>();
  /** For each address, the lowest level that a player has left behind. The least recent is first. */
  readonly #leftBehind = new Map<string, TokenBucket>();

  constructor(limits: { capacity: number; perSecond: number }) {
    this.#limits = limits;
  }

  of(player: Player, nowMs: number): TokenBucket {
    return this.#byPlayer.get(player) ?? this.onJoin(player, nowMs);
  }

  onJoin(player: Player, nowMs: number): TokenBucket {
    const share = this.#bucketAt(this.#levelAt(player.address, nowMs), nowMs);
    this.#byPlayer.set(player, share);
    return share;
  }

  /** They left, or their link dropped. */
  onGone(player: Player, nowMs: number): void {
    const { address } = player;
    const level = Math.min(this.#levelAt(address, nowMs), this.of(player, nowMs).available(nowMs));
    this.#leftBehind.delete(address);
    this.#leftBehind.set(address, this.#bucketAt(level, nowMs));
    for (const [oldest, bucket] of this.#leftBehind) {
      if (bucket.available(nowMs) < this.#limits.capacity) break;
      this.#leftBehind.delete(oldest);
    }
  }

  #levelAt(address: string, nowMs: number): number {
    return this.#leftBehind.get(address)?.available(nowMs) ?? this.#limits.capacity;
  }

  #bucketAt(level: number, nowMs: number): TokenBucket {
    const bucket = new TokenBucket(this.#limits);
    bucket.overdraw(this.#limits.capacity - level, nowMs);
    return bucket;
  }
}
