import { MIB } from "../../../shared/wire/frames.ts";

/** V8's heap limit includes its young space, where nothing stays. That is at most this large, as on Node 24. */
const MAX_YOUNG_BYTES = 192 * MIB;

/** A quarter of the old space, so that a small heap does not fill up before the memory budget does. */
export function budgetForHeap(heapLimitBytes: number): number {
  // An older Node has less young space, so its whole limit may be smaller than that.
  const oldBytes = Math.max(heapLimitBytes - MAX_YOUNG_BYTES, heapLimitBytes / 4);
  return oldBytes / 4;
}
