import fc from "fast-check";
import { expect, test } from "vitest";
import { COURTYARD } from "../../shared/world/courtyard.ts";
import { WorldMap } from "../../shared/world/map.ts";
import { cellsOutside, layOut, withDoors } from "./layout.ts";

const obstaclesOn = (map) =>
  layOut(map).props.filter(({ kind, x, z }) => kind !== "tuft" && kind !== "flowers" && cellsOutside(map, x, z) === 0);

function toggled({ width, depth, cells }, indices) {
  const opposite = { "#": ".", ".": "#" };
  return new WorldMap(
    width,
    depth,
    cells.replace(/./g, (cell, at) => (indices.includes(at) ? opposite[cell] : cell)),
  );
}

test("on any map, one obstacle stands on each blocked cell and none elsewhere", () => {
  const size = fc.integer({ min: 1, max: 14 });
  const cells = fc.array(fc.constantFrom(".", "#"), { minLength: 196, maxLength: 196 });
  const property = fc.property(size, size, cells, (width, depth, some) => {
    const map = new WorldMap(width, depth, some.slice(0, width * depth).join(""));
    const blocked = [...map.cells].flatMap((cell, index) => (cell === "#" ? [index] : []));
    expect(obstaclesOn(map).map(({ x, z }) => map.rowOf(z) * width + map.columnOf(x))).toEqual(blocked);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("a run of cells is a wall between turrets, a lone one a pillar, and a block a hedge", () => {
  const map = new WorldMap(7, 3, "###..##" + ".....##" + ".#.....");
  const kinds = obstaclesOn(map).map(({ kind }) => kind);
  expect(kinds).toEqual(["turret", "wall", "turret", "hedge", "hedge", "hedge", "hedge", "pillar"]);
});

test("a room is paved and the meadow is not", () => {
  const { isPaved } = layOut(COURTYARD);
  expect([isPaved(49, 8), isPaved(50, 22)]).toEqual([true, false]);
});

test("only the courtyard has a plaza and avenues", () => {
  const meadow = layOut(new WorldMap(64, 64, ".".repeat(64 * 64)));
  const courtyard = layOut(COURTYARD);
  expect([courtyard.hasPlaza, courtyard.isPaved(32, 15)]).toEqual([true, true]);
  expect([meadow.hasPlaza, meadow.isPaved(32, 15)]).toEqual([false, false]);
  expect(layOut(toggled(COURTYARD, [32 * 64 + 32])).hasPlaza, "with a wall on it").toBe(false);
});

test("opening and closing cells changes the props on those cells and no others", () => {
  const original = layOut(COURTYARD);
  const property = fc.property(fc.uniqueArray(fc.nat(64 * 64 - 1)), (changed) => {
    const map = toggled(COURTYARD, changed);
    const { props, isPaved } = withDoors(original, map);
    const cellOf = ({ x, z }) => (cellsOutside(map, x, z) > 0 ? -1 : map.rowOf(z) * 64 + map.columnOf(x));
    const elsewhere = (prop) => !changed.includes(cellOf(prop));
    const closed = changed.filter((cell) => map.cells[cell] === "#").sort((a, b) => a - b);
    expect(props.filter(elsewhere)).toEqual(original.props.filter(elsewhere));
    expect(props.filter((prop) => !elsewhere(prop)).map((prop) => [prop.kind, cellOf(prop)])).toEqual(
      closed.map((cell) => ["gate", cell]),
    );
    expect(isPaved).toBe(original.isPaved);
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});

test("both halves of a map for two teams are grass", () => {
  const { isPaved } = layOut(new WorldMap(21, 10, `${".".repeat(10)}#${".".repeat(10)}`.repeat(10)));
  expect([isPaved(3, 5), isPaved(17, 5)]).toEqual([false, false]);
});
