/** A walker that no player owns. It wanders, and goes for whoever comes close. */
import type { Room, Walker, Walkers } from "wirewalk/game-api";
import { distance, type Point } from "wirewalk/world/point";
import { spawnPoint } from "wirewalk/world/spawn";
import { arrivalMs } from "wirewalk/world/walk";

const THINK_EVERY_MS = 400;
const BITE_EVERY_MS = 1200;
const REST_MS = 1500;
const WANDER_RADIUS = 14;
const SIGHT = 5;
/** Less than a player's range, and it is slower than every hero, so a careful player can win unhurt. */
const REACH = 1.9;

export function addMonster(
  room: Room,
  walkers: Walkers,
  { canFight, hit }: { canFight(walker: Walker): boolean; hit(attacker: Walker, target: Walker): void },
): Walker {
  const monster = walkers.spawn({ kind: "monster", name: "Grump", unitsPerSecond: 3, at: { x: 0, z: -12 } });
  const gapTo = (walker: Walker): number => distance(walkers.positionAt(monster), walkers.positionAt(walker));

  function justShortOf(prey: Walker): Point {
    const [from, to] = [walkers.positionAt(monster), walkers.positionAt(prey)];
    const share = 1 - (0.8 * REACH) / (gapTo(prey) || 1);
    return { x: from.x + (to.x - from.x) * share, z: from.z + (to.z - from.z) * share };
  }

  /** Returns how long until it acts again. */
  function act(): number {
    if (!canFight(monster)) return THINK_EVERY_MS;
    const inSight = [...walkers.byPlayer.values()].filter((walker) => canFight(walker) && gapTo(walker) <= SIGHT);
    const [prey] = inSight.sort((a, b) => gapTo(a) - gapTo(b));
    if (prey) walkers.walkTo(monster, justShortOf(prey));
    else if (room.nowMs() > arrivalMs(monster.walk) + REST_MS) {
      const somewhere = spawnPoint(() => room.random(), WANDER_RADIUS);
      walkers.walkTo(monster, somewhere);
    }
    if (!prey || gapTo(prey) > REACH) return THINK_EVERY_MS;
    hit(monster, prey);
    return BITE_EVERY_MS;
  }

  const actLater = (delayMs: number): void => void room.after(delayMs, () => actLater(act()));
  actLater(THINK_EVERY_MS);
  return monster;
}
