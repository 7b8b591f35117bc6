import { expect, test } from "vitest";
import { VirtualClock } from "../../lab/network/virtual-clock.ts";
import { seededRandom } from "../../shared/random.ts";
import { RelayClock } from "./relay-clock.ts";

function setUp() {
  const clock = new VirtualClock();
  const relayClock = new RelayClock(clock);
  function ping(offsetMs, upMs, downMs) {
    const sentAtMs = clock.nowMs();
    clock.advance(upMs + downMs);
    relayClock.onPong({ echo: `@${sentAtMs}`, now: sentAtMs + upMs + offsetMs });
  }
  return { relayClock, ping };
}

test("one quick round trip outweighs seven jittery ones", () => {
  const { relayClock, ping } = setUp();
  const random = seededRandom(1);
  const jittery = () => 10 + Math.floor(random() * 500);
  ping(5000, 10, 10);
  for (let n = 1; n < 8; n++) ping(5000, jittery(), jittery());
  expect(relayClock.offsetMs).toBe(5000);
});

test("a slow way up never puts the estimate further ahead than the relay allows", () => {
  const { relayClock, ping } = setUp();
  ping(5000, 4000, 1);
  expect(relayClock.offsetMs - 5000).toBeLessThan(250);
});

test("the estimate is never behind a time that the relay has shown, even in a slower round trip", () => {
  const { relayClock, ping } = setUp();
  ping(5000, 1, 2000);
  ping(5000, 3000, 10);
  expect(relayClock.offsetMs).toBe(4990);
});

test.each([3_600_000, -3_600_000])("after a clock jumps by %i ms, one round trip is enough", (jumpMs) => {
  const { relayClock, ping } = setUp();
  ping(5000, 1, 1);
  ping(5000 + jumpMs, 40, 40);
  expect(relayClock.offsetMs).toBe(5000 + jumpMs);
});
