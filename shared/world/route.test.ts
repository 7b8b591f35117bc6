import fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "../random.ts";
import { COURTYARD } from "./courtyard.ts";
import { WorldMap } from "./map.ts";
import { parseMap } from "./map-text.ts";
import { distance } from "./point.ts";
import { awayFromWalls, CLEARANCE, nearestReachable } from "./reach.ts";
import { planWalk } from "./route.ts";
import { isClear } from "./straight-line.ts";
import { arrivalMs, positionAt, standingAt } from "./walk.ts";

function rubble(seed) {
  const random = seededRandom(seed);
  return new WorldMap(23, 18, Array.from({ length: 23 * 18 }, () => (random() < 0.3 ? "#" : ".")).join(""));
}

const maps = fc.oneof(fc.constant(COURTYARD), fc.nat().map(rubble));
// Whole and half units land exactly on edges and corners, where mistakes hide.
const coordinate = fc.oneof(
  fc.integer({ min: -3500, max: 3500 }).map((n) => n / 100),
  fc.integer({ min: -24, max: 24 }).map((n) => n / 2),
);
const points = fc.record({ x: coordinate, z: coordinate });

/** Judges a walk by stepping along it, which shares nothing with the planner's check of a straight line. */
function touchesWall(map, walk, reach) {
  const corners = [-reach, reach].flatMap((dx) => [-reach, reach].map((dz) => ({ dx, dz })));
  for (let t = walk.t; t < arrivalMs(walk) + 4; t += 4) {
    const { x, z } = positionAt(walk, t);
    if (corners.some(({ dx, dz }) => map.regionAt({ x: x + dx, z: z + dz }) === 0)) return true;
  }
  return false;
}

test("no planned leg touches a wall, from anywhere to anywhere", () => {
  const property = fc.property(maps, points, points, (map, from, wanted) => {
    const walk = planWalk(map, standingAt(nearestReachable(map, from), 5), 0, wanted);
    expect(touchesWall(map, walk, 0)).toBe(false);
    expect(walk.route.every((at, leg) => isClear(map, at, walk.route[leg + 1] ?? walk.to))).toBe(true);
    expect(map.regionAt(walk.to)).toBe(map.mainRegion);
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});

test("an avatar keeps its clearance, however often the walk is changed on the way", () => {
  const property = fc.property(maps, points, fc.array(fc.tuple(points, fc.nat(2000))), (map, from, clicks) => {
    const place = (point) => awayFromWalls(map, nearestReachable(map, point));
    let walk = standingAt(place(from), 5);
    let t = 0;
    for (const [wanted, waitMs] of clicks) {
      t += waitMs;
      walk = planWalk(map, walk, t, place(wanted));
      expect(touchesWall(map, walk, CLEARANCE - 0.01)).toBe(false);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("an unreachable point becomes the nearest reachable one", () => {
  const property = fc.property(maps, points, (map, wanted) => {
    const centres = [...map.cells].map((_, n) => map.centreOf(n % map.width, Math.floor(n / map.width)));
    const open = centres.filter((centre) => map.regionAt(centre) === map.mainRegion);
    const found = nearestReachable(map, wanted);
    expect(map.regionAt(found)).toBe(map.mainRegion);
    expect(distance(found, wanted)).toBeLessThanOrEqual(Math.min(...open.map((at) => distance(at, wanted))) + 1e-9);
  });
  fc.assert(property, { seed: 1 });
});

test("a point absurdly far off the map comes back to its edge", () => {
  expect(nearestReachable(COURTYARD, { x: 1e13, z: 0.5 }).x).toBe(30.65);
});

test("a straight walk has no corners, and one round a wall has few", () => {
  const map = parseMap(".......\n...#...\n...#...\n...#...\n...#...");
  const start = standingAt({ x: -3, z: 2 }, 5);
  expect(planWalk(map, start, 0, { x: -1, z: -2 }).route).toEqual([start.to]);
  expect(planWalk(map, start, 0, { x: 3, z: 2 }).route).toEqual([start.to, { x: -1, z: -2 }, { x: 1, z: -2 }]);
});

test("no leg squeezes between two corners or along a seam", () => {
  expect(isClear(parseMap(".#\n#."), { x: -0.5, z: -0.5 }, { x: 0.5, z: 0.5 })).toBe(false);
  expect(isClear(parseMap("#.\n.#"), { x: -0.5, z: 0.5 }, { x: 0.5, z: -0.5 })).toBe(false);
  expect(isClear(parseMap(".#.\n.#."), { x: -1, z: 0 }, { x: 1, z: 0 })).toBe(false);
});

test("a position is a function of the walk and the time", () => {
  const walk = {
    t: 1000,
    route: [
      { x: 0, z: 0 },
      { x: 5, z: 0 },
    ],
    to: { x: 5, z: 10 },
    unitsPerSecond: 5,
  };
  const places = [0, 1500, 3000, 9999].map((t) => positionAt(walk, t));
  expect(places).toEqual([{ x: 0, z: 0 }, { x: 2.5, z: 0 }, { x: 5, z: 5 }, walk.to]);
  expect(arrivalMs(walk)).toBe(4000);
});

test("the built-in map is 64 × 64 and open within 6 of the origin", () => {
  expect([COURTYARD.width, COURTYARD.depth]).toEqual([64, 64]);
  expect(isClear(COURTYARD, { x: 0, z: 0 }, { x: 0, z: 0 }, 6)).toBe(true);
});
