/** Where a walker can stand. */
import type { WorldMap } from "./map.ts";
import { clamp, distance, type Point, roundPoint } from "./point.ts";

/** How far a planned route keeps from walls: about half an avatar's width. */
export const CLEARANCE = 0.3;
/** How far from its cell's centre a point can be and keep that clearance, with room for rounding. */
const SAFE_OFFSET = 0.5 - CLEARANCE - 0.05;

/** `wanted` itself if it lies in `region`, or else the closest place in it with room to stand. */
export function nearestReachable(map: WorldMap, wanted: Point, region = map.mainRegion): Point {
  return nearestWhere(map, wanted, (column, row) => map.regionOf(column, row) === region);
}

/** The same, in whichever region is closest. */
export function nearestWalkable(map: WorldMap, wanted: Point): Point {
  return nearestWhere(map, wanted, (column, row) => map.isWalkable(column, row));
}

function nearestWhere(map: WorldMap, wanted: Point, isAllowed: (column: number, row: number) => boolean): Point {
  const rounded = roundPoint(wanted);
  if (isAllowed(map.columnOf(rounded.x), map.rowOf(rounded.z))) return rounded;

  const homeColumn = clamp(map.columnOf(wanted.x), 0, map.width - 1);
  const homeRow = clamp(map.rowOf(wanted.z), 0, map.depth - 1);
  let best = { point: rounded, distance: Infinity };
  // Widening square rings, until a ring is further off than the best place so far.
  for (let ring = 0; ring < Math.max(map.width, map.depth) && ring - 1 < best.distance; ring++) {
    for (let row = homeRow - ring; row <= homeRow + ring; row++) {
      const step = Math.abs(row - homeRow) === ring ? 1 : 2 * ring;
      for (let column = homeColumn - ring; column <= homeColumn + ring; column += step) {
        if (!isAllowed(column, row)) continue;
        if (distance(map.centreOf(column, row), wanted) - 1 > best.distance) continue;
        const point = standingPlace(map, column, row, wanted);
        if (distance(point, wanted) < best.distance) best = { point, distance: distance(point, wanted) };
      }
    }
  }
  return best.point;
}

/** Moves a walkable point just far enough, within its own cell, that an avatar there clips nothing. */
export function awayFromWalls(map: WorldMap, point: Point): Point {
  return standingPlace(map, map.columnOf(point.x), map.rowOf(point.z), point);
}

function standingPlace(map: WorldMap, column: number, row: number, near: Point): Point {
  const centre = map.centreOf(column, row);
  let x = clamp(near.x - centre.x, -0.5, 0.49);
  let z = clamp(near.z - centre.z, -0.5, 0.49);
  const leaning = (offset: number): number => (Math.abs(offset) > SAFE_OFFSET ? Math.sign(offset) : 0);
  if (!map.isWalkable(column + leaning(x), row)) x = leaning(x) * SAFE_OFFSET;
  if (!map.isWalkable(column, row + leaning(z))) z = leaning(z) * SAFE_OFFSET;
  if (!map.isWalkable(column + leaning(x), row + leaning(z))) {
    // Only a corner is near: step away along whichever axis is shorter.
    if (Math.abs(x) < Math.abs(z)) x = leaning(x) * SAFE_OFFSET;
    else z = leaning(z) * SAFE_OFFSET;
  }
  return roundPoint({ x: centre.x + x, z: centre.z + z });
}
