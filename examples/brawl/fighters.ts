/** Each walker's health and points on the relay. A player keeps them across a reload, so a reload does not heal. */
import type { Keys, Room, Walker } from "wirewalk/game-api";
import type { Frame } from "wirewalk/wire/codec";
import { clamp } from "wirewalk/world/point";
import { fullHealth, toClient } from "./messages.ts";

export interface Fighter {
  health: number;
  /** While health is 0: when they get up again. */
  backAtMs: number;
  attackedAtMs: number;
  points: number;
  /** The round that `points` belongs to. */
  round: number;
}

function newFighter(isMonster: boolean): Fighter {
  return { health: fullHealth(isMonster), backAtMs: 0, attackedAtMs: -Infinity, points: 0, round: 1 };
}

export function createFighters(room: Room, keys: Keys) {
  const rememberedFor = keys.remember(() => newFighter(false));
  // A Profile keeps the walker, so renaming neither heals nor revives.
  const byWalker = new WeakMap<Walker, Fighter>();

  function fighterOf(walker: Walker): Fighter {
    const fighter = byWalker.get(walker) ?? (walker.player ? rememberedFor(walker.player) : newFighter(true));
    byWalker.set(walker, fighter);
    return fighter;
  }

  function healthFrame(walker: Walker): Frame {
    const { health, backAtMs } = fighterOf(walker);
    return toClient("Health", { id: walker.id, health, backAtMs: health === 0 ? backAtMs : undefined });
  }

  /** `downForMs` counts only if this takes the last of their health. */
  function changeHealth(walker: Walker, change: number, downForMs = 0): void {
    const fighter = fighterOf(walker);
    fighter.health = clamp(fighter.health + change, 0, fullHealth(!walker.player));
    fighter.backAtMs = room.nowMs() + downForMs;
    room.broadcast(healthFrame(walker));
  }

  return { fighterOf, healthFrame, changeHealth };
}
