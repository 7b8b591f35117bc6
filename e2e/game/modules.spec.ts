import { build } from "../support/build.ts";
import { plainClient } from "../support/plain-client.ts";
import { expect, expectAt, test } from "../support/tabs.ts";
import { atRest, colorAt, standAt } from "./helpers.ts";

const PLACES = { Bo: { x: -3, z: 1 }, Slime: { x: 0, z: -3 }, Ghost: { x: 1, z: 3 } };
const ORIGIN = { x: 0, z: 0 };

test.use({ hasTouch: true, paintsScene: true });

let script: string;

test.beforeAll(async () => {
  const rolldownOptions = { input: "e2e/game/module-page.tsx", output: { codeSplitting: false } };
  const { output } = await build({ configFile: false, logLevel: "error", build: { write: false, rolldownOptions } });
  script = output[0].code;
});

test.beforeEach(({ context }) =>
  context.route("**/assets/index-*.js", (route) => route.fulfill({ contentType: "text/javascript", body: script })),
);

async function addPlayers(relay, places): Promise<void> {
  for (const [name, { x, z }] of Object.entries(places)) {
    (await plainClient(relay.url)).send(`Enter;me;${x};0;${z};0;${name}`);
  }
}

test("a walker can have a textured GLB, any geometry, or a team's colour", async ({ openTab, relay }) => {
  const places = { Crate: { x: -3, z: 1 }, Block: { x: 0, z: -3 }, Green: { x: 3, z: 0 } };
  await addPlayers(relay, places);
  const ada = await openTab("Ada");
  await expect(ada.locator(".tag")).toHaveCount(4);
  await standAt(ada, "Ada", ORIGIN);
  const about = (...channels) => channels.map((channel) => expect.closeTo(channel, -1.5));
  expect(await colorAt(ada, places.Crate, 1.15)).toEqual(about(0x20, 0xc0, 0x80));
  expect(await colorAt(ada, places.Block, 1.15)).toEqual(about(255, 0, 0));
  const [red, green] = await colorAt(ada, places.Green, 1.6);
  expect(green - red, "the cap of a Rambler, which is red without a team").toBeGreaterThan(150);
  await expect(ada.locator(".tag.in-team")).toHaveText(["Block", "Green"]);
});

for (const input of ["mouse", "touch"]) {
  test(`a module takes a click by ${input}, and adds to the picture and the HUD`, async ({ openTab, relay }) => {
    await addPlayers(relay, PLACES);
    const ada = await openTab("Ada");
    await standAt(ada, "Ada", ORIGIN);
    const press = (x, y) => (input === "mouse" ? ada.mouse.click(x, y) : ada.touchscreen.tap(x, y));
    const clickOn = async (point, height) => {
      const { x, y } = await ada.evaluate(([at, up]) => wirewalk.view.rig.project(at, up), [point, height]);
      await press(x, y);
    };
    const health = ada.locator(".tag", { hasText: "Bo" }).locator("meter");
    await expect(health).toHaveJSProperty("value", 1);
    await expect(ada.locator(".tag")).toHaveCount(3);
    await atRest(ada);
    expect((await colorAt(ada, PLACES.Slime, 0.8))[1], "the green in a magenta model").toBeLessThan(20);
    const upright = await colorAt(ada, PLACES.Bo, 1.6);

    await clickOn(PLACES.Bo, 1);
    await expect(ada.getByText("1 down")).toBeVisible();
    await expect(health).toHaveJSProperty("value", 0);
    await atRest(ada);
    expect(await ada.evaluate(() => wirewalk.game.state.me.walk.to)).toEqual(ORIGIN);
    expect(await colorAt(ada, PLACES.Bo, 1.6)).not.toEqual(upright);
    expect(await colorAt(ada, { x: 4, z: -3 }, 0.5), "the flag has finished moving").toEqual([0, 0, 255]);

    const { x, y, width } = await ada.locator(".tag .name", { hasText: "Slime" }).boundingBox();
    await press(x + width - 3, y + 3);
    await expect(ada.getByText("2 down"), "after a click on a name tag").toBeVisible();

    await clickOn(PLACES.Ghost, 0);
    await expectAt(ada, "Ada", PLACES.Ghost);
  });
}
