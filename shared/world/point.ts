/** A place on the ground. y is up, as in Unity and three.js, and is always 0. */
export interface Point {
  readonly x: number;
  readonly z: number;
}

export function distance(a: Point, b: Point): number {
  return Math.sqrt((b.x - a.x) ** 2 + (b.z - a.z) ** 2);
}

/** The point that is `share` of the way from `a` to `b`. */
export function between(a: Point, b: Point, share: number): Point {
  return { x: a.x + (b.x - a.x) * share, z: a.z + (b.z - a.z) * share };
}

export function samePoint(a: Point, b: Point): boolean {
  return a.x === b.x && a.z === b.z;
}

export function clamp(value: number, lowest: number, highest: number): number {
  return Math.max(lowest, Math.min(value, highest));
}

/** The wire carries two decimals. Rounding before planning means everyone checks the same route. */
export function roundToWire(value: number): number {
  // Adding 0 turns -0 into 0.
  return Math.round(value * 100) / 100 + 0;
}

export function roundPoint({ x, z }: Point): Point {
  return { x: roundToWire(x), z: roundToWire(z) };
}
