/** Lag compensation: an attack is judged by what the attacker saw, as far as the relay can confirm it. */
import type { Walker, Walkers } from "wirewalk/game-api";
import { clamp, distance, type Point } from "wirewalk/world/point";
import { positionAt } from "wirewalk/world/walk";
import { RANGE } from "./messages.ts";

/** The most that the relay looks back. A player with more lag than this has to aim ahead. */
export const MAX_REWIND_MS = 500;
/** The furthest from the truth that the relay believes a screen to have been, in units. */
const MAX_SCREEN_ERROR = 4;
const TOLERANCE = 0.5;

export interface Attack {
  attacker: Walker;
  target: Walker;
  t?: number;
  seenAt?: Point;
}

/** With `maxRewindMs` at 0 there is no lag compensation: both walkers are taken where they are now. */
export function judgeAttack(walkers: Walkers, attack: Attack, nowMs: number, maxRewindMs: number) {
  const timeMs = clamp(attack.t ?? nowMs, nowMs - maxRewindMs, nowMs);
  const attackerAt = walkers.positionAt(attack.attacker, timeMs);
  const trulyAt = walkers.positionAt(attack.target, timeMs);

  // A screen goes on with the target's old walk until the new Move arrives, and then smooths towards the new one.
  // So an honest `seenAt` lies between the truth and where a recent walk would have led.
  const isBelievable = (seenAt: Point): boolean =>
    distance(seenAt, trulyAt) <= MAX_SCREEN_ERROR &&
    walkers.walksSince(attack.target, timeMs - 2 * maxRewindMs).some((walk) => {
      const expectedAt = positionAt(walk, timeMs);
      return distance(trulyAt, seenAt) + distance(seenAt, expectedAt) <= distance(trulyAt, expectedAt) + TOLERANCE;
    });

  const seenAt = (maxRewindMs > 0 && attack.seenAt) || trulyAt;
  // A claim that the target was further away needs no check, because nobody lies in order to miss.
  const isFurther = distance(attackerAt, seenAt) >= distance(attackerAt, trulyAt);
  const targetAt = isFurther || isBelievable(seenAt) ? seenAt : trulyAt;
  return { isHit: distance(attackerAt, targetAt) <= RANGE, timeMs, attackerAt, targetAt };
}
