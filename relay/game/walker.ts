import { type Frame, toClient } from "../../shared/game/codec.ts";
import { TokenBucket } from "../../shared/token-bucket.ts";
import { heroAt } from "../../shared/world/heroes.ts";
import type { Point } from "../../shared/world/point.ts";
import { positionAt, standingAt, type Walk } from "../../shared/world/walk.ts";
import type { Player } from "../core/room-api.ts";

/** In units. It refills slowly, so many small jumps do not add up to a long one. */
const START_ALLOWANCE = { capacity: 0.5, perSecond: 0.5 };
const MAX_HISTORY_WALKS = 64;

export interface Profile {
  readonly name: string;
  readonly hero: number;
}

/** A figure on the map. Game code reads it, and changes it through `Walkers`, which tells every client. */
export class Walker {
  readonly id: string;
  /** Undefined if the game spawned it. */
  readonly player: Player | undefined;
  name: string;
  /** Its hero's speed, or the one that it was spawned with. `walk` has the speed that counts. */
  usualSpeed: number;
  walk: Walk;
  /** Where it is going. That is `walk.to`, unless another stage follows. */
  goal: Point;
  /** The walks before `walk`, oldest first. Empty unless the game sets `historyMs`. */
  readonly history: Walk[] = [];
  /** The Enter or Spawn, the latest Move, and the Away, kept for whoever joins later. */
  enterFrame: Frame;
  moveFrame: Frame | undefined;
  awayFrame: Frame | undefined;

  constructor(
    { id, name, at, unitsPerSecond }: { id: string; name: string; at: Point; unitsPerSecond: number },
    enterFrame: Frame,
  ) {
    this.id = id;
    this.name = name;
    this.usualSpeed = unitsPerSecond;
    this.walk = standingAt(at, unitsPerSecond);
    this.goal = at;
    this.enterFrame = enterFrame;
  }

  follow(walk: Walk, moveFrame: Frame, goal: Point): void {
    this.walk = walk;
    this.moveFrame = moveFrame;
    this.goal = goal;
  }

  /** Adds the present walk to the history, and forgets those that were over at `oldestMs`. */
  rememberWalk(oldestMs: number): void {
    const { history } = this;
    history.push(this.walk);
    while (history.length > MAX_HISTORY_WALKS || (history[1] && history[1].t <= oldestMs)) history.shift();
  }
}

/** A walker, at a place where it is or will be. */
export interface WalkerAt {
  readonly walker: Walker;
  readonly at: Point;
}

/** A walker that a player owns. */
export class PlayerWalker extends Walker {
  override readonly player: Player;
  hero: number;
  readonly enteredAtMs: number;
  /** How far a route may start from where the previous walk was. */
  readonly startAllowance = new TokenBucket(START_ALLOWANCE);

  constructor(player: Player, { name, hero }: Profile, at: Point, nowMs: number) {
    const { id } = player;
    super({ id, name, at, unitsPerSecond: heroAt(hero).unitsPerSecond }, toClient("Enter", { id, at, hero, name }));
    this.player = player;
    this.hero = hero;
    this.enteredAtMs = nowMs;
  }

  setProfile({ name, hero }: Profile, nowMs: number): void {
    this.name = name;
    this.hero = hero;
    this.usualSpeed = heroAt(hero).unitsPerSecond;
    this.enterFrame = toClient("Enter", { id: this.id, at: positionAt(this.walk, nowMs), hero, name });
  }

  setAway(away: boolean): void {
    this.awayFrame = away ? toClient("Away", { id: this.id, away }) : undefined;
  }
}

export function moveFrame({ id }: Walker, { to, t, route }: Omit<Walk, "unitsPerSecond">): Frame {
  return toClient("Move", { id, to, t, route });
}

/** A Move with a coalescing key of its own, so that it never replaces an echo that the owner is waiting for. */
export function overrulingFrame(walker: Walker, walk: Omit<Walk, "unitsPerSecond">): Frame {
  const frame = moveFrame(walker, walk);
  return { ...frame, coalescingKey: `${frame.coalescingKey};overruling` };
}
