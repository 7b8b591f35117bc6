/** A* over the map's cells, by way of the `pathfinding` library. Its main file would add ten other searches to the page. */
import type PF from "pathfinding";
import DiagonalMovement from "pathfinding/src/core/DiagonalMovement.js";
import Grid from "pathfinding/src/core/Grid.js";
import Util from "pathfinding/src/core/Util.js";
import AStarFinder from "pathfinding/src/finders/AStarFinder.js";
import type { WorldMap } from "./map.ts";
import type { Point } from "./point.ts";

const finder = new AStarFinder({ diagonalMovement: DiagonalMovement.OnlyWhenNoObstacles });

/** What the library writes on each cell that a search touches. */
interface SearchedCell extends PF.Node {
  h?: number;
  opened?: boolean;
  closed?: boolean;
  parent?: PF.Node;
}

/** The library expects a fresh grid each time. Wiping the touched cells is far quicker than a copy. */
class ReusableGrid extends Grid {
  readonly #touched: SearchedCell[] = [];
  #map: WorldMap;

  constructor(map: WorldMap) {
    super(map.width, map.depth);
    this.#map = map;
  }

  /** The cells of the shortest path on `map`, which is the grid's own map or a changed copy of it. */
  search(map: WorldMap, from: Point, to: Point): number[][] {
    this.#map = map;
    const path = finder.findPath(map.columnOf(from.x), map.rowOf(from.z), map.columnOf(to.x), map.rowOf(to.z), this);
    this.#wipe();
    return path;
  }

  override isWalkableAt(column: number, row: number): boolean {
    return this.#map.isWalkable(column, row);
  }

  override getNodeAt(column: number, row: number): PF.Node {
    const cell = super.getNodeAt(column, row);
    this.#touched.push(cell);
    return cell;
  }

  override getNeighbors(cell: PF.Node, diagonals: PF.DiagonalMovement): PF.Node[] {
    const neighbours: SearchedCell[] = super.getNeighbors(cell, diagonals);
    for (const neighbour of neighbours) if (!neighbour.opened) this.#touched.push(neighbour);
    return neighbours;
  }

  #wipe(): void {
    for (const cell of this.#touched.splice(0)) {
      cell.opened = cell.closed = false;
      cell.h = 0;
      cell.parent = undefined;
    }
  }
}

/** One grid serves a map in every room, whichever doors are open there. */
const grids = new WeakMap<WorldMap, ReusableGrid>();

/** The centres of the cells where the shortest path starts, turns and ends. Both points share a region. */
export function searchCells(map: WorldMap, from: Point, to: Point): Point[] {
  const grid = grids.get(map.original) ?? new ReusableGrid(map);
  grids.set(map.original, grid);
  const path = grid.search(map, from, to);
  // The first and last steps are kept, so that a walk need not detour through the centre of either end's cell.
  const turns = [...path.slice(0, 1), ...Util.compressPath(path.slice(1, -1)), ...path.slice(-1)];
  return turns.map(([column = 0, row = 0]) => map.centreOf(column, row));
}
