/** Plans the rest of a walk that ends short of the walker's goal, when the walker gets there. */
import type { Cancel } from "../../shared/clock.ts";
import { type Point, samePoint } from "../../shared/world/point.ts";
import { arrivalMs } from "../../shared/world/walk.ts";
import type { Room } from "../core/room-api.ts";
import type { Walker } from "./walker.ts";

export class NextStages {
  readonly #room: Room;
  readonly #walkTo: (walker: Walker, goal: Point) => void;
  /** At most one for each walker. */
  readonly #timers = new WeakMap<Walker, Cancel>();

  constructor(room: Room, walkTo: (walker: Walker, goal: Point) => void) {
    this.#room = room;
    this.#walkTo = walkTo;
  }

  /** Call it when the walker has started a stage. */
  schedule(walker: Walker): void {
    const { walk: stage, goal, player } = walker;
    this.cancel(walker);
    if (samePoint(stage.to, goal)) return;

    const planRest = (): void => {
      // Its player may have clicked somewhere else since.
      if (walker.walk === stage) this.#walkTo(walker, goal);
    };
    const onArrival = (): void => (player ? this.#room.queueWork(player, planRest) : planRest());
    const waitMs = Math.max(0, Math.ceil(arrivalMs(stage) - this.#room.nowMs()));
    this.#timers.set(walker, this.#room.after(waitMs, onArrival));
  }

  cancel(walker: Walker): void {
    this.#timers.get(walker)?.();
  }
}
