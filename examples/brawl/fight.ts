/** The brawl in a client: a copy of the relay's health and scores, and your own attacking. It has no DOM in it. */
import type { GameClient } from "wirewalk/game-client";
import { drawnAt, type Walker } from "wirewalk/game-client";
import type { NetManager } from "wirewalk/net-manager";
import { distance, type Point, samePoint } from "wirewalk/world/point";
import { arrivalMs } from "wirewalk/world/walk";
import { type BrawlMessages, COOLDOWN_MS, fullHealth, RANGE } from "./messages.ts";

const PURSUE_EVERY_MS = 130;

export class Fight {
  /** Whom you follow and attack, until one of you is down or you walk elsewhere. */
  target: Walker | undefined;
  /** Set between two rounds. */
  winner: { id: string; name: string; nextRoundAtMs: number } | undefined;
  /** Set while you are down: when you get up, on the relay's clock. */
  backAtMs: number | undefined;
  /** Set from when the monster knocks you out until your next attack. */
  lostToMonster = false;
  readonly #net: NetManager<BrawlMessages>;
  readonly #game: GameClient;
  readonly #health = new Map<string, number>();
  readonly #points = new Map<string, number>();
  #attackedAtMs = -Infinity;
  #stopPursuing: (() => void) | undefined;

  constructor(net: NetManager<BrawlMessages>, game: GameClient) {
    const { state } = game;
    this.#net = net;
    this.#game = game;
    // World starts a new snapshot, as after the relay restarts.
    net.addListener("World", () => {
      for (const copy of [this.#health, this.#points]) copy.clear();
      game.canWalk = true;
      this.winner = this.backAtMs = undefined;
    });
    net.addListener("Leave", ({ id }) => {
      for (const copy of [this.#health, this.#points]) copy.delete(id);
    });
    net.addListener("Health", ({ id, health, backAtMs }) => {
      this.#health.set(id, health);
      if (id === state.myId) {
        game.canWalk = health > 0;
        this.backAtMs = backAtMs;
      }
      state.changed("walkers");
    });
    net.addListener("Score", ({ id, points }) => {
      this.#points.set(id, points);
      state.changed("walkers");
    });
    net.addListener("Die", ({ id, killer }) => {
      if (id === state.myId) this.lostToMonster = state.walkers.get(killer)?.kind === "monster";
    });
    net.addListener("Winner", (winner) => {
      this.winner = winner;
      state.changed("walkers");
    });
    net.addListener("NewRound", () => {
      this.winner = undefined;
      state.changed("walkers");
    });
  }

  get hasAttacked(): boolean {
    return this.#attackedAtMs > -Infinity;
  }

  healthOf({ id, kind }: Walker): number {
    return this.#health.get(id) ?? fullHealth(kind === "monster");
  }

  pointsOf({ id }: Walker): number {
    return this.#points.get(id) ?? 0;
  }

  /** Returns whether that walker can be attacked. */
  pursue(target: Walker): boolean {
    const { me, walkers } = this.#game.state;
    // Nothing is queued during an outage, because it would arrive too late to count.
    const canFight = me && this.healthOf(me) > 0 && !this.winner && this.#net.phase.kind === "online";
    const isValid = canFight && me !== target && walkers.get(target.id) === target && this.healthOf(target) > 0;
    this.#setTarget(isValid ? target : undefined);
    if (!isValid) return false;

    const nowMs = this.#net.relayNowMs();
    const [from, to] = [drawnAt(me, nowMs), drawnAt(target, nowMs)];
    const gap = distance(from, to);
    // The margin covers rounding on the wire and a small error in the clock.
    if (gap <= RANGE - 0.1 && this.#net.clock.nowMs() - this.#attackedAtMs > COOLDOWN_MS + 30) this.attack(target);
    if (gap > RANGE * 0.8) this.#game.walkTo(to);
    else if (arrivalMs(me.walk) > nowMs) this.#game.walkTo(from);
    this.#continueLater(target, me, me.walk.to);
    return true;
  }

  /** One attack, in range or not. */
  attack(target: Walker): void {
    const t = Math.round(this.#net.relayNowMs());
    this.#attackedAtMs = this.#net.clock.nowMs();
    this.lostToMonster = false;
    this.#net.send("Attack", { target: target.id, t, seenAt: drawnAt(target, t) });
  }

  #continueLater(target: Walker, me: Walker, headingTo: Point): void {
    this.#stopPursuing = this.#net.clock.after(PURSUE_EVERY_MS, () => {
      if (samePoint(me.walk.to, headingTo)) this.pursue(target);
      else this.#setTarget(undefined);
    });
  }

  #setTarget(target: Walker | undefined): void {
    this.#stopPursuing?.();
    if (target === this.target) return;
    this.target = target;
    this.#game.state.changed("walkers");
  }
}
