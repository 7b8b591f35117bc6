import type { Job, TimeSlices } from "./time-slices.ts";

/**
 * One player's slow work, such as planning a route, and their messages that wait for it. Both are first
 * in, first out. It does one thing in each turn and then asks for another turn, so players share the time.
 */
export class WorkQueue {
  readonly #jobs: Job[] = [];
  readonly #messages: string[] = [];
  readonly #handle: (text: string) => void;
  #slices: TimeSlices;
  #hasTurn = false;

  constructor(slices: TimeSlices, handle: (text: string) => void) {
    this.#slices = slices;
    this.#handle = handle;
  }

  get length(): number {
    return this.#jobs.length + this.#messages.length;
  }

  addJob(job: Job): void {
    this.#jobs.push(job);
    this.#askForTurn();
  }

  /** It is handled after all the jobs that earlier messages cause. */
  addMessage(text: string): void {
    this.#messages.push(text);
    this.#askForTurn();
  }

  /** Takes its turns from other time slices from now on. */
  moveTo(slices: TimeSlices): void {
    this.#giveUpTurn();
    this.#slices = slices;
    this.#askForTurn();
  }

  /** For a player who is leaving. Their messages were counted, so they are handled now. Their jobs are dropped. */
  finish(): void {
    for (const text of this.#messages.splice(0)) this.#handle(text);
    this.#jobs.length = 0;
    this.#giveUpTurn();
  }

  #askForTurn(): void {
    if (this.#hasTurn || this.length === 0) return;
    this.#hasTurn = true;
    this.#slices.add(this.#takeTurn);
  }

  #giveUpTurn(): void {
    if (this.#hasTurn) this.#slices.remove(this.#takeTurn);
    this.#hasTurn = false;
  }

  readonly #takeTurn = (): void => {
    this.#hasTurn = false;
    const job = this.#jobs.shift();
    if (job) job();
    else this.#handle(this.#messages.shift() as string);
    this.#askForTurn();
  };
}
