import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseMap } from "./map-text.ts";

test.for(["#..\n.#.", "#..\n.#.\n", "\uFEFF#..\r\n.#.\r\n", "#..\r.#.\r", "\n  \n#..  \n.#.\t\u00a0\n \n\n"])(
  "%j is the same map",
  (text) => {
    expect(parseMap(text)).toMatchObject({ width: 3, depth: 2, cells: "#...#." });
  },
);

test.for([
  [" \n", "the map is empty"],
  ["\n...\n..\n...", "line 3: 2 cells, but line 2 has 3"],
  ["..\n...\n...", "line 1: 2 cells, but line 2 has 3"],
  ["...\n\n...", "line 2: a blank line inside the map"],
  ["...\n.1.", 'line 2, column 2: "1" (U+0031) is not ".", "#" or a letter from A to Z'],
  ["#…#", 'line 1, column 2: "…" (U+2026) is not ".", "#" or a letter from A to Z'],
  [
    "#####\n#…#\n#…#",
    'line 2, column 2: "…" (U+2026) is not ".", "#" or a letter from A to Z; an editor may have put it',
  ],
  ["###\n#. .#\n#. .#", 'line 2, column 3: " " (U+0020)'],
  [`#\n${".".repeat(300)}\n${".".repeat(300)}`, "line 2: 300 cells, and the limit is 256"],
  ["\n##\n##", 'lines 2 to 3: no walkable cell (".")'],
  [".".repeat(257), "line 1: 257 cells, and the limit is 256"],
  [".\n".repeat(300), "line 257: 300 rows, and the limit is 256"],
])("a bad map is refused with its place and cause (%#)", ([text, message]) => {
  expect(() => parseMap(text)).toThrow(message);
});

test("a letter marks a walkable place", () => {
  const map = parseMap("#S.b\r\n#D#b\r\n");
  expect([map.cells, map.placesOf("S"), map.placesOf("b").length]).toEqual(["#...#.#.", [{ x: -0.5, z: -0.5 }], 2]);
  const letters = [-1.5, -0.1, 0, 1.9, 2].map((x) => map.letterAt({ x, z: -1 }));
  expect(letters).toEqual([undefined, "S", undefined, "b", undefined]);
  expect(() => map.placesOf("d")).toThrow('no cell of the map has the letter "d"; it has S b D');
});

test.for(["maze", "rings"])("maps/%s.txt, which has no letters, opens cell for cell", (name) => {
  const text = readFileSync(`maps/${name}.txt`, "utf8");
  const map = parseMap(text);
  expect([map.cells, map.marks()]).toEqual([text.replace(/\s/g, ""), []]);
});
