import { startRelay } from "../support/relay-process.ts";
import { clickGround, entered, expect, nextFrame, test } from "../support/tabs.ts";
import { atRest, colorAt, colorOfPixel, mapFile, say, standAt, witness } from "./helpers.ts";

const LAWN = { x: 5.5, z: 5.5 };
const isGreen = ([red, green, blue]) => green > red + 10 && green > blue + 30;
const picturesDrawn = (page) => page.evaluate(() => wirewalk.view.renderer.info.render.frame);

test("an idle scene draws nothing while heartbeats come and go", async ({ openTab }) => {
  const ada = await openTab("Ada");
  await atRest(ada);
  const before = await picturesDrawn(ada);
  await ada.evaluate(() => new Promise((resolve) => wirewalk.net.addListener("Pong", resolve)));
  await nextFrame(ada);
  expect(await picturesDrawn(ada)).toBe(before);
});

test("without WebGL there is a plain message, and chat still works", async ({ openTab, context, relay }) => {
  await context.addInitScript(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  const room = await witness(relay.url);
  const ada = await openTab("Ada");
  await expect(ada.getByRole("alert")).toContainText("WebGL 2 is missing");
  await say(ada, "still here");
  await expect.poll(() => room.all("Say")).toHaveLength(1);
});

test("quality steps down when drawing is slow, and a still picture is sharp again", async ({ openTab }) => {
  const ada = await openTab("Ada", { quality: "" });
  const pixels = () => ada.locator("body > main > canvas").evaluate(({ width, height }) => width * height);
  const fullSize = ada.viewportSize().width * ada.viewportSize().height;
  await ada.evaluate(() => {
    window.requestAnimationFrame = (callback) => setTimeout(callback, 100);
    wirewalk.game.walkTo({ x: -21, z: 21 });
  });
  await expect.poll(pixels).toBeLessThan(fullSize / 2);
  await ada.evaluate(() => wirewalk.game.walkTo(wirewalk.players()[0]));
  await expect.poll(pixels).toBe(fullSize);
});

test("a still picture is drawn again each time the pixel ratio changes", async ({ openTab, context }) => {
  const ada = await openTab("Ada", { quality: "high" });
  const devtools = await context.newCDPSession(ada);
  const { width, height } = ada.viewportSize();
  for (const [colorScheme, deviceScaleFactor] of Object.entries({ dark: 2, light: 1.5 })) {
    await atRest(ada);
    await devtools.send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor, mobile: false });
    // Unlike a real monitor, an emulated one is reported to media queries only with the next change of media.
    await ada.emulateMedia({ colorScheme });
    await expect(ada.locator("body > main > canvas")).toHaveJSProperty("width", width * deviceScaleFactor);
  }
});

test.describe("in the picture", () => {
  test.use({ hasPicture: true });

  test("a crowd takes few draw calls, few tags and a short roster", async ({ openTab, relay }) => {
    const ada = await openTab("Ada");
    await standAt(ada, "Ada", { x: -2, z: -2 });
    await Promise.all(Array.from({ length: 150 }, (_, n) => witness(relay.url, `Extra ${n}.`)));
    await expect(ada.getByRole("button", { name: "Players: 151" })).toBeVisible();
    await expect(ada.getByText("and 100 more")).toBeAttached();
    await atRest(ada);
    expect(await ada.locator(".tag").count()).toBeLessThanOrEqual(32);
    await expect(ada.locator(".tag.mine")).toBeVisible();
    await clickGround(ada, { x: 4, z: 4 });
    await nextFrame(ada);
    await ada.screenshot();
    const calls = await ada.evaluate(() => wirewalk.view.renderer.info.render.calls);
    expect(calls).toBeGreaterThan(0);
    expect(calls).toBeLessThanOrEqual(30);
  });

  test("a lost context is explained, and restored when the tab is looked at", async ({ openTab }) => {
    const ada = await openTab("Ada");
    await standAt(ada, "Ada", { x: 2, z: 2 });
    expect(isGreen(await colorAt(ada, LAWN))).toBe(true);
    await ada.evaluate(() => wirewalk.view.renderer.forceContextLoss());
    await expect.poll(async () => isGreen(await colorAt(ada, LAWN))).toBe(false);
    await expect(ada.getByRole("alert")).toContainText("stopped drawing");
    await expect(ada.locator(".tag")).toBeHidden();
    await ada.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await expect(ada.getByRole("alert")).toBeHidden();
    await expect(ada.locator(".tag")).toBeVisible();
    await expect.poll(async () => isGreen(await colorAt(ada, LAWN))).toBe(true);
    const [red, green] = await colorAt(ada, { x: 2, z: 2 }, 1.6);
    expect(red, "the Rambler's cap").toBeGreaterThan(green + 60);
  });

  test("your own walker shows through a wall", async ({ openTab }) => {
    const ada = await openTab("Ada");
    const behindTheWall = { x: 7.5, z: 9.6 };
    await standAt(ada, "Ada", behindTheWall);
    expect(await colorAt(ada, behindTheWall, 0.6)).toEqual([0x4d, 0x6f, 0xa8]);
  });

  test("a long chat shows its newest line, and leaves the picture whole", async ({ openTab, relay }) => {
    const ada = await openTab("Ada");
    (await witness(relay.url)).send(...Array.from({ length: 30 }, (_, n) => `Say;me;line ${n}`));
    await expect(ada.getByRole("log").getByText("line 29")).toBeInViewport();
    await expect(ada.locator(".tag.speaking")).toHaveCount(0);
    const { x, y, width, height } = await ada.getByRole("log").boundingBox();
    const mirrored = await colorOfPixel(ada, x + width - 30, ada.viewportSize().height - y - height / 2);
    expect(["0,0,0", "255,255,255"], "a hole in the canvas").not.toContain(String(mirrored));
  });

  test("the map can change under a running tab, up to the largest size", async ({ openTab, relay }) => {
    const ada = await openTab("Ada");
    await standAt(ada, "Ada", { x: 2, z: 2 });
    expect(isGreen(await colorAt(ada, LAWN))).toBe(true);

    await relay.stop();
    const rows = Array.from({ length: 256 }, (_, row) => (row % 4 === 1 ? `.${"#".repeat(255)}` : ".".repeat(256)));
    const next = await startRelay("--port", relay.port, "--map", mapFile(rows));
    try {
      await ada.waitForFunction(() => wirewalk.game.state.map.width === 256);
      await entered(ada);
      await atRest(ada);
      expect(isGreen(await colorAt(ada, LAWN)), "a wall now stands there").toBe(false);
      // Well to the side of Ada, whose name tag covers the ground behind her.
      expect(isGreen(await colorAt(ada, { x: -3, z: -1 })), "grass where the plaza was").toBe(true);
      expect(await ada.evaluate(() => wirewalk.view.renderer.info.memory.textures)).toBe(1);
    } finally {
      await next.stop();
    }
  });
});
