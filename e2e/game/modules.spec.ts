import { build } from "vite";
import { plainClient } from "../support/plain-client.ts";
import { expect, expectAt, test } from "../support/tabs.ts";
import { atRest, colorAt, standAt } from "./helpers.ts";

const PLACES = { Bo: { x: -3, z: 1 }, Slime: { x: 0, z: -3 }, Ghost: { x: 1, z: 3 } };
const ORIGIN = { x: 0, z: 0 };

test.use({ hasTouch: true, paintsScene: true });

for (const input of ["mouse", "touch"]) {
  test(`a module takes a click by ${input}, and adds to the picture and the HUD`, async ({
    context,
    openTab,
    relay,
  }) => {
    const rolldownOptions = { input: "e2e/game/module-page.tsx", output: { codeSplitting: false } };
    const { output } = await build({ configFile: false, logLevel: "error", build: { write: false, rolldownOptions } });
    await context.route("**/assets/index-*.js", (route) =>
      route.fulfill({ contentType: "text/javascript", body: output[0].code }),
    );
    for (const [name, { x, z }] of Object.entries(PLACES)) {
      (await plainClient(relay.url)).send(`Enter;me;${x};0;${z};1;${name}`);
    }
    const ada = await openTab("Ada");
    await standAt(ada, "Ada", ORIGIN);
    const clickOn = async (point, height) => {
      const { x, y } = await ada.evaluate(([at, up]) => wirewalk.view.rig.project(at, up), [point, height]);
      await (input === "mouse" ? ada.mouse.click(x, y) : ada.touchscreen.tap(x, y));
    };
    const health = ada.locator(".tag", { hasText: "Bo" }).locator("meter");
    await expect(health).toHaveJSProperty("value", 1);
    await expect(ada.locator(".tag")).toHaveCount(3);
    expect((await colorAt(ada, PLACES.Slime, 0.8))[1], "the green in a magenta model").toBeLessThan(20);
    const upright = await colorAt(ada, PLACES.Bo, 1.6);

    await clickOn(PLACES.Bo, 1);
    await expect(ada.getByText("1 down")).toBeVisible();
    await expect(health).toHaveJSProperty("value", 0);
    await atRest(ada);
    expect(await ada.evaluate(() => wirewalk.game.state.me.walk.to)).toEqual(ORIGIN);
    expect(await colorAt(ada, PLACES.Bo, 1.6)).not.toEqual(upright);
    expect(await colorAt(ada, { x: 4, z: -3 }, 0.5), "the flag has finished moving").toEqual([0, 0, 255]);

    await clickOn(PLACES.Ghost, 0);
    await expectAt(ada, "Ada", PLACES.Ghost);
  });
}
