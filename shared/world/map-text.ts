import { WorldMap } from "./map.ts";

export const MAX_MAP_SIDE = 256;

export class MapError extends Error {
  override name = "MapError";
}

/** Reads a map as people type one: rows of `.`, `#` and letters. Errors name the line as an editor shows it. */
export function parseMap(text: string): WorldMap {
  const lines = text
    .replace(/^\uFEFF/, "")
    .split(/\r\n|\r|\n/)
    .map((line) => line.trimEnd());
  const first = lines.findIndex((line) => line !== "");
  if (first < 0) throw new MapError("the map is empty");
  const rows = lines.slice(first, lines.findLastIndex((line) => line !== "") + 1);
  const placeOf = (index: number): string => `line ${first + index + 1}`;

  // Each row is checked alone before rows are compared, or a faulty one could make a good one look wrong.
  for (const [index, row] of rows.entries()) checkRow(row, placeOf(index));

  const width = usualLength(rows);
  const usualPlace = placeOf(rows.findIndex((row) => row.length === width));
  for (const [index, row] of rows.entries()) {
    const place = placeOf(index);
    if (row.length !== width) throw new MapError(`${place}: ${row.length} cells, but ${usualPlace} has ${width}`);
    if (index >= MAX_MAP_SIDE) throw new MapError(`${place}: ${rows.length} rows, and the limit is ${MAX_MAP_SIDE}`);
  }

  const cells = rows.join("");
  if (!cells.includes(".")) throw new MapError(`lines ${first + 1} to ${first + rows.length}: no walkable cell (".")`);
  return new WorldMap(width, rows.length, cells);
}

function checkRow(row: string, place: string): void {
  const stray = /[^.#A-Za-z]/u.exec(row);
  if (stray) throw new MapError(`${place}, column ${stray.index + 1}: ${describeStray(stray[0])}`);
  if (row === "") throw new MapError(`${place}: a blank line inside the map`);
  if (row.length > MAX_MAP_SIDE) throw new MapError(`${place}: ${row.length} cells, and the limit is ${MAX_MAP_SIDE}`);
}

/** The median, so that the error names the odd row even when that is the first. */
function usualLength(rows: string[]): number {
  const lengths = rows.map((row) => row.length);
  return lengths.sort((a, b) => a - b)[lengths.length >> 1] ?? 0;
}

function describeStray(character: string): string {
  if (character === "\0" || character === "\uFFFD") return "this is not UTF-8 text; save the map as UTF-8";
  const code = character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0");
  const advice = character === "…" ? '; an editor may have put it in place of "..."' : "";
  return `${JSON.stringify(character)} (U+${code}) is not ".", "#" or a letter from A to Z${advice}`;
}
