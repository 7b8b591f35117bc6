/** How far each student says that they are. Anyone may post to it, so it is bounded and trusts nothing. */

import { cleanName, cleanText } from "../../../relay/game/clean-text.ts";
import { groupBy } from "../../../shared/group-by.ts";
import { EXERCISE_NAMES } from "../../catalog.ts";
import type { ProgressRow } from "../desk-state.ts";
import {
  MAX_CHECK_TITLE_LENGTH,
  MAX_PROGRESS_ROWS,
  MAX_STUDENT_NAME_LENGTH,
  type SharedProgress,
} from "../progress/results.ts";
import { BadRequest } from "./bad-request.ts";

const SECRET = /^[\w-]{16,64}$/;

export class ProgressBoard {
  /** By the secret of the browser that posted it, oldest first. */
  readonly #entries = new Map<string, { row: ProgressRow; address: string }>();
  #lastId = 0;

  record(json: string, address: string): void {
    const { secret, name, results } = parseProgress(json);
    if (name === "") {
      this.#entries.delete(secret);
      return;
    }
    const known = this.#entries.get(secret);
    if (!known && this.#entries.size >= MAX_PROGRESS_ROWS) this.#makeRoomFor(address);
    this.#entries.set(secret, { row: { id: known?.row.id ?? ++this.#lastId, name, results }, address });
  }

  forget(id: number): void {
    for (const [secret, { row }] of this.#entries) if (row.id === id) this.#entries.delete(secret);
  }

  view(): ProgressRow[] {
    return [...this.#entries.values()].map(({ row }) => row);
  }

  /** The address with the most rows gives up its newest, so one machine that floods cannot keep the class out. */
  #makeRoomFor(newcomer: string): void {
    const secretsByAddress = groupBy(this.#entries.keys(), (secret) => this.#entries.get(secret)?.address);
    const [most = []] = [...secretsByAddress.values()].sort((a, b) => b.length - a.length);
    const newcomersRows = (secretsByAddress.get(newcomer)?.length ?? 0) + 1;
    if (most.length <= newcomersRows) throw new BadRequest(`the desk is full, with ${MAX_PROGRESS_ROWS} students`, 429);
    this.#entries.delete(most.at(-1) as string);
  }
}

/** Keeps only the fields and the exercises that it knows. */
function parseProgress(json: string): SharedProgress {
  const { secret, name, results } = Object(parseJson(json));
  if (typeof secret !== "string" || !SECRET.test(secret))
    throw new BadRequest("secret must be 16 to 64 letters or digits");
  const progress: SharedProgress = {
    secret,
    name: cleanName(textOf(name, "name", MAX_STUDENT_NAME_LENGTH)),
    results: {},
  };
  if (name && !progress.name) throw new BadRequest("the name has nothing in it that can be seen");
  for (const exercise of EXERCISE_NAMES) {
    if (!results?.[exercise]) continue;
    const { failing } = results[exercise];
    progress.results[exercise] =
      failing === undefined ? {} : { failing: cleanText(textOf(failing, "a check's title", MAX_CHECK_TITLE_LENGTH)) };
  }
  return progress;
}

function parseJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    throw new BadRequest("the body is not JSON");
  }
}

function textOf(value: unknown, label: string, maxLength: number): string {
  if (typeof value === "string" && value.length <= maxLength) return value;
  throw new BadRequest(`${label} must be text of at most ${maxLength} characters`);
}
