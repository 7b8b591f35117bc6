/** Playwright keeps every page visible and turns the back-forward cache off, so these drive Chromium over raw CDP. */
import { spawn } from "node:child_process";
import { on, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";
import { SILENCE_LIMIT_MS } from "../../shared/reliability/session.ts";
import { CHROMIUM_ARGS, findChromium } from "../support/chromium.ts";
import { test as base, expect } from "../support/tabs.ts";
import { witness } from "./helpers.ts";

async function connectDevtools(browser) {
  let printed = "";
  for await (const [chunk] of on(browser.stderr, "data")) {
    printed += chunk;
    if (/ws:\S+\s/.test(printed)) break;
  }
  const socket = new WebSocket(/ws:\S+/.exec(printed)[0]).on("error", () => {});
  await once(socket, "open");
  const waiting = [];
  socket.on("message", (text) => {
    const { id, result } = JSON.parse(String(text));
    waiting[id]?.(result);
  });
  return (method, params = {}, sessionId?) =>
    new Promise((resolve) => socket.send(JSON.stringify({ id: waiting.push(resolve) - 1, method, params, sessionId })));
}

const test = base.extend({
  async tab({ relay }, use, testInfo) {
    const flags = [
      "--headless",
      "--remote-debugging-port=0",
      `--user-data-dir=${testInfo.outputPath("profile")}`,
      "--no-first-run",
      "--disable-gl-drawing-for-tests",
    ];
    // Playwright does the same for every browser that it starts: CI's kernels often have no sandbox to offer.
    const browser = spawn(findChromium(), [...CHROMIUM_ARGS, ...flags, "--no-sandbox", "about:blank"]);
    const exited = once(browser, "exit");
    const send = await connectDevtools(browser);
    const { targetId } = await send("Target.createTarget", { url: `${relay.url}?name=Ada&quality=low` });
    const { sessionId } = await send("Target.attachToTarget", { targetId, flatten: true });
    const evaluate = async (expression) =>
      (await send("Runtime.evaluate", { expression, returnByValue: true, awaitPromise: true }, sessionId))?.result
        .value;
    await use({
      evaluate,
      hide: () => send("Target.createTarget", { url: "about:blank" }),
      show: () => send("Target.activateTarget", { targetId }),
    });
    send("Browser.close");
    await exited;
  },
});

test("a hidden tab stays in the room, and its first picture afterwards is right", async ({ tab, relay }) => {
  const room = await witness(relay.url);
  const leaver = await witness(relay.url, "Leaver");
  await expect.poll(() => tab.evaluate("wirewalk.view.avatars.figures.size")).toBe(3);
  await tab.hide();
  await expect.poll(() => tab.evaluate("document.hidden")).toBe(true);
  const picturesBefore = await tab.evaluate(`{
    const { view } = wirewalk;
    const draw = view.draw.bind(view);
    view.draw = (nowMs) => {
      const isMoving = draw(nowMs);
      window.firstPicture ??= [...view.avatars.figures.values()].map(({ walker, x, z }) => ({ name: walker.name, x, z }));
      return isMoving;
    };
    view.renderer.info.render.frame;
  }`);

  room.send("Move;me;3;0;2", "Say;me;psst");
  leaver.send("Leave;me");
  await sleep(SILENCE_LIMIT_MS + 2000);
  expect(room.all("Away")).toEqual([]);
  await expect.poll(() => tab.evaluate("wirewalk.game.state.chat.lines.length")).toBe(1);
  expect(await tab.evaluate("wirewalk.view.renderer.info.render.frame")).toBe(picturesBefore);

  await tab.show();
  await expect
    .poll(() => tab.evaluate("window.firstPicture?.toSorted((a, b) => a.name.localeCompare(b.name))"))
    .toEqual([expect.objectContaining({ name: "Ada" }), { name: "Witness", x: 3, z: 2 }]);
});

test("going elsewhere leaves the room, and Back enters it again", async ({ tab, relay }) => {
  const room = await witness(relay.url);
  const entries = () => room.all("Enter").filter((text) => text.endsWith("Ada"));
  await expect.poll(() => tab.evaluate("wirewalk.view.avatars.figures.size")).toBe(2);
  await tab.evaluate(`window.isSamePage = true; location.assign("healthz")`);
  await expect.poll(() => room.all("Leave")).toHaveLength(1);
  await expect.poll(() => tab.evaluate("document.body.innerText.trim()")).toBe("ok");

  await tab.evaluate("history.back()");
  await expect.poll(entries).toHaveLength(2);
  expect(await tab.evaluate("window.isSamePage"), "restored from the cache, not loaded again").toBe(true);
  await expect.poll(() => tab.evaluate("wirewalk.net.phase.kind")).toBe("online");
  await expect
    .poll(() => tab.evaluate("wirewalk.players().map(({ name }) => name).sort()"))
    .toEqual(["Ada", "Witness"]);
});
