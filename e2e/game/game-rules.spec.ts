/** How the standard page shows a game's doors and its hidden walkers. */
import { createRelay } from "../../relay/create-relay.ts";
import { createGame } from "../../relay/game/game-kit.ts";
import { test as base, expect } from "../support/tabs.ts";
import { atRest, colorAt, standAt, witness } from "./helpers.ts";

let game: ReturnType<typeof createGame>;

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  async relay({}, use) {
    const relay = await createRelay({
      port: 0,
      pageFolder: "dist/web",
      createGame: (room, map) => (game = createGame(room, map)),
    });
    await use(relay);
    await relay.stop();
  },
});

test("a hidden walker is not drawn, and stays in the roster", async ({ openTab, relay }) => {
  await witness(relay.url, "Bo");
  const ada = await openTab("Ada");
  const figures = () =>
    ada.evaluate(() => [...wirewalk.view.avatars.figures.values()].map(({ walker }) => walker.name));
  await standAt(ada, "Ada", { x: -2, z: -2 });
  await expect(ada.locator(".tag")).toHaveCount(2);

  game.sight.setRule(() => false);
  await expect.poll(figures).toEqual(["Ada"]);
  await expect(ada.locator(".tag")).toHaveText(["Ada"]);
  await expect(ada.getByRole("list", { name: "Players" }).locator("bdi")).toHaveText(["Ada", "Bo"]);

  game.sight.setRule(() => true);
  await expect(ada.locator(".tag")).toHaveCount(2);
  expect(await figures()).toEqual(["Ada", "Bo"]);
});

test.describe("in the picture", () => {
  test.use({ hasPicture: true });

  test("a door changes its own cell, and the wall beside it stays as it was", async ({ openTab }) => {
    const inWall = { x: 7.5, z: 10.5 };
    const besideIt = { x: 6.5, z: 10.5 };
    const onPlaza = { x: -0.5, z: 3.5 };
    const ada = await openTab("Ada");
    await standAt(ada, "Ada", { x: 4, z: 5 });
    const colors = async () => ({
      wall: await colorAt(ada, inWall, 1.3),
      // A turret's roof would be here.
      aboveNeighbour: await colorAt(ada, besideIt, 2),
      plaza: await colorAt(ada, onPlaza, 0.55),
    });
    const before = await colors();

    game.doors.open([inWall]);
    game.doors.close([onPlaza]);
    await ada.waitForFunction((at) => !wirewalk.game.state.map.isWalkableAt(at), onPlaza);
    await atRest(ada);
    const after = await colors();
    expect(after.aboveNeighbour).toEqual(before.aboveNeighbour);
    expect(after.wall).not.toEqual(before.wall);
    expect(after.plaza[2], "the blue in a timber gate").toBeLessThan(110);
  });
});
