import { pino } from "pino";
import { expect, test, vi } from "vitest";
import { linkLog } from "./link-log.ts";
import { PRINTED_PER_PERIOD } from "./repeats.ts";

test("a relay with no log prints a game's error, and a loop of them does not fill the screen", () => {
  const printed = vi.spyOn(console, "error").mockImplementation(() => {});
  const { onGameError } = linkLog(pino({ enabled: false }), {});
  const error = new Error("oops");
  for (let n = 0; n < 100; n++) onGameError(error);
  expect(printed.mock.calls).toEqual(Array(PRINTED_PER_PERIOD).fill(["the game's code threw:", error]));
  printed.mockRestore();
});
