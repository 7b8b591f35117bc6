/** Finds the largest room that holds: step until it is bracketed, bisect, and repeat only the two sizes at the edge. */
import { DEFAULT_LIMITS } from "../relay/core/services.ts";
import { HOLD_P99_MS } from "./scenarios.ts";
import type { Trial } from "./trial.ts";

const STEP = 1.25;
const PRECISION = 1.07;
const SMALLEST = 20;
/** On a noisy machine the edge keeps moving. The table shows how many runs stand behind the answer. */
const MAX_TRIALS = 16;

export function holds({ deliveredShare, p99Ms = Infinity, problems }: Trial): boolean {
  return deliveredShare === 1 && p99Ms <= HOLD_P99_MS && Object.keys(problems).length === 0;
}

/** The largest size that held, and the next one up, which did not. */
export function bracket(trials: Trial[]): { held?: number; failed?: number } {
  const sizes = [...new Set(trials.map(({ players }) => players))].sort((a, b) => a - b);
  const index = sizes.findLastIndex((size) => {
    const { passes, failures, first } = votesOn(size, trials);
    return passes === failures ? first : passes > failures;
  });
  return { held: sizes[index], failed: sizes[index + 1] };
}

export async function searchLargest(from: number, repeats: number, run: (players: number) => Promise<Trial>) {
  const trials: Trial[] = [];
  for (let size: number | undefined = from; size && trials.length < MAX_TRIALS; size = nextSize(trials, repeats)) {
    trials.push(await run(size));
  }
  return trials;
}

function nextSize(trials: Trial[], repeats: number): number | undefined {
  const { held, failed } = bracket(trials);
  const { maxClients } = DEFAULT_LIMITS;
  if (!held) return failed && failed > SMALLEST ? tidy(failed / STEP) : undefined;
  if (!failed && held < maxClients) return Math.min(tidy(held * STEP), maxClients);
  if (failed && failed / held > PRECISION) {
    const middle = tidy(Math.sqrt(held * failed));
    if (middle > held && middle < failed) return middle;
  }
  return [held, failed].find((size) => {
    if (!size) return false;
    const { passes, failures } = votesOn(size, trials);
    return Math.max(passes, failures) <= repeats / 2;
  });
}

function votesOn(size: number, trials: Trial[]): { passes: number; failures: number; first: boolean } {
  const votes = trials.filter(({ players }) => players === size).map(holds);
  const passes = votes.filter(Boolean).length;
  return { passes, failures: votes.length - passes, first: votes[0] === true };
}

function tidy(size: number): number {
  return Math.round(Number(size.toPrecision(2)));
}
