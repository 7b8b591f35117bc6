import { between, distance, type Point, roundPoint } from "./point.ts";

/** One Move describes a whole walk, so nothing more is sent while it lasts. */
export interface Walk {
  /** When it began, in milliseconds on the relay's clock. */
  readonly t: number;
  /** The start, then each corner. */
  readonly route: readonly Point[];
  readonly to: Point;
  readonly unitsPerSecond: number;
}

/** A walker that has not moved yet: a walk that ended before any other can begin. */
export function standingAt(at: Point, unitsPerSecond: number): Walk {
  return { t: -Infinity, route: [], to: at, unitsPerSecond };
}

export function positionAt(walk: Walk, timeMs: number): Point {
  let unitsLeft = (Math.max(0, timeMs - walk.t) / 1000) * walk.unitsPerSecond;
  for (let leg = 0; leg < walk.route.length; leg++) {
    const from = walk.route[leg] ?? walk.to;
    const to = walk.route[leg + 1] ?? walk.to;
    const length = distance(from, to);
    if (unitsLeft < length) return between(from, to, unitsLeft / length);
    unitsLeft -= length;
  }
  return walk.to;
}

export function arrivalMs(walk: Walk): number {
  const units = walk.route.reduce((sum, from, leg) => sum + distance(from, walk.route[leg + 1] ?? walk.to), 0);
  return walk.t + (units / walk.unitsPerSecond) * 1000;
}

/** The part of `walk` that is left at time `t`, as a walk that begins then. */
export function restOf(walk: Walk, t: number): Walk {
  let unitsLeft = ((t - walk.t) / 1000) * walk.unitsPerSecond;
  const ahead = walk.route.filter((corner, index) => {
    unitsLeft -= distance(walk.route[index - 1] ?? corner, corner);
    return unitsLeft < 0;
  });
  return { ...walk, t, route: [roundPoint(positionAt(walk, t)), ...ahead] };
}
