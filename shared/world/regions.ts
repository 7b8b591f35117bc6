/** Finds which cells are connected, so that no search has to exhaust the map to learn that a goal is cut off. */

export interface Regions {
  /** For each cell, its region, numbered from 1. A blocked cell has 0. */
  readonly ofCell: Int32Array;
  readonly largest: number;
}

export function labelRegions(cells: string, width: number): Regions {
  const ofCell = new Int32Array(cells.length);
  const isUnlabelled = (index: number): boolean => cells[index] === "." && ofCell[index] === 0;

  /** A flood fill. Returns how many cells it reached. */
  function flood(start: number, region: number): number {
    const reached: number[] = [];
    const visit = (index: number): void => {
      if (!isUnlabelled(index)) return;
      ofCell[index] = region;
      reached.push(index);
    };
    visit(start);
    for (const index of reached) {
      const column = index % width;
      if (column > 0) visit(index - 1);
      if (column < width - 1) visit(index + 1);
      visit(index - width);
      visit(index + width);
    }
    return reached.length;
  }

  let largest = { region: 0, size: 0 };
  let region = 0;
  for (let index = 0; index < cells.length; index++) {
    if (!isUnlabelled(index)) continue;
    const size = flood(index, ++region);
    if (size > largest.size) largest = { region, size };
  }
  return { ofCell, largest: largest.region };
}
