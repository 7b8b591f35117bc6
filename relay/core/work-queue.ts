import type { TimeSlices } from "./time-slices.ts";

/**
 * One player's slow work, such as planning a route, and their messages that must wait for it.
 * Each queue puts one job at a time in the relay's time slices, so players take turns.
 */
export class WorkQueue {
  readonly #jobs: { run(): void; isSlow: boolean }[] = [];
  #slices: TimeSlices;
  #nextTurn: (() => void) | undefined;

  constructor(slices: TimeSlices) {
    this.#slices = slices;
  }

  get length(): number {
    return this.#jobs.length;
  }

  /** Slow work goes first, because it belongs to a message that came before those that wait. */
  add(run: () => void, { isSlow }: { isSlow: boolean }): void {
    this.#jobs.splice(isSlow ? 0 : this.length, 0, { run, isSlow });
    this.#schedule();
  }

  moveTo(slices: TimeSlices): void {
    this.#slices = slices;
    this.#nextTurn = undefined;
    this.#schedule();
  }

  /** For a player who is leaving: handles their waiting messages now, and drops their slow work. */
  finish(): void {
    for (let job = this.#jobs.shift(); job; job = this.#jobs.shift()) if (!job.isSlow) job.run();
  }

  #schedule(): void {
    if (this.#nextTurn || this.length === 0) return;
    const turn = (): void => {
      if (turn !== this.#nextTurn) return;
      this.#nextTurn = undefined;
      this.#jobs.shift()?.run();
      this.#schedule();
    };
    this.#nextTurn = turn;
    this.#slices.add(turn);
  }
}
