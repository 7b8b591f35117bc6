import { setImmediate } from "node:timers/promises";
import { test, vi } from "vitest";
import { climb, LADDERS } from "../../course/programs/ladder.ts";
import { Trial } from "../../course/programs/trial.ts";
import { CLIENT_MISTAKES, RELAY_MISTAKES } from "./mistakes.ts";

// Most of the time is spent waiting for what a wrong program never does.
vi.setConfig({ maxConcurrency: 40 });

const setupOf = (role, mistakes, seed = 1) => ({
  command: [process.execPath, `e2e/check/programs/${role}.mjs`, mistakes],
  cwd: ".",
  seed,
});

/** Starting a process blocks this one. So they start one at a time, and those that run are served in between. */
let turn = Promise.resolve();
async function failureOf(role, stage, ...rest) {
  turn = turn.then(() => setImmediate());
  await turn;
  return new Trial(LADDERS[role][stage - 1], setupOf(role, ...rest)).run();
}

/** Each has the mistakes that only later stages are about. */
const FIRST_PROGRAMS = [
  ["client", 1, "plain,never-reads,counts-characters"],
  ["client", 2, "plain,one-frame-a-read,counts-characters,prints-latin1"],
  ["client", 3, "plain,one-frame-a-read"],
  ["client", 4, "plain,no-long-form,drops-when-full"],
  ["client", 5, "counts-link,no-heartbeat"],
  ["client", 6, "never-reconnects"],
  ["client", 7, "trusts-silence"],
  ["client", 8, "none"],
  ["relay", 1, "plain,one-client,one-frame-a-read,counts-characters"],
  ["relay", 2, "plain,one-client"],
  ["relay", 3, "plain,no-snapshot,ignores-drops"],
  ["relay", 4, "plain,ignores-drops,trusts-sockets"],
  ["relay", 5, "plain,trusts-utf8,blocking-writes"],
  ["relay", 6, "plain"],
  ["relay", 7, "never-resumes,drop-ends-session"],
  ["relay", 8, "none"],
];

/** Right programs that use the freedom which the protocol gives them. */
const LEGAL_HABITS = [
  ...[6, 7, 8].map((stage) => ["client", stage, "slow"]),
  ["client", 8, "stops-when-forgotten"],
  ["client", 8, "starts-over"],
  ...[1, 4, 5, 6, 7, 8].map((stage) => ["relay", stage, "slow,reformats,reuses-ids"]),
];

const MISTAKES = [
  ...CLIENT_MISTAKES.map((row) => ["client", ...row]),
  ...RELAY_MISTAKES.map((row) => ["relay", ...row]),
].sort(([, stageA], [, stageB]) => stageB - stageA);

// The longest come first, so that the others run while these wait.
test.concurrent.for(LEGAL_HABITS)("a %s passes stage %i with the habits %s", async (row, { expect }) => {
  expect(await failureOf(...row)).toBeUndefined();
});

test.concurrent.for(FIRST_PROGRAMS)("%s stage %i asks no more than it names: %s", async (row, { expect }) => {
  expect(await failureOf(...row)).toBeUndefined();
});

test.concurrent.for(MISTAKES)("a %s fails stage %i for %s", async ([role, stage, mistakes, report], { expect }) => {
  const { problem, hint, history } = await failureOf(role, stage, mistakes);
  expect(`${problem} ${hint}`).toMatch(report);
  expect(history.length).toBeLessThan(50);
});

test.concurrent("a program climbs to its first failure, and no further", async ({ expect }) => {
  const results = await climb(LADDERS.client, setupOf("client", "plain,counts-characters"));
  expect(results.map(({ passed }) => passed)).toEqual([true, true, false]);
});

test.concurrent("a seed gives the same failure each time, and another seed other texts", async ({ expect }) => {
  const failures = await Promise.all([5, 5, 6].map((seed) => failureOf("client", 7, "never-resends", seed)));
  const [first, again, other] = failures.map(({ step, expected, got }) => ({ step, expected, got }));
  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
});
