/** The main job in Firefox, which closes sockets early on navigation and delays new ones after failures. */
import { setTimeout as sleep } from "node:timers/promises";
import { type Browser, launch, type Page } from "puppeteer-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { lowerFrameRate } from "../support/frame-rate.ts";
import { plainClient } from "../support/plain-client.ts";
import { FIREFOX_ADVICE, findFirefox, skipUnlessCi } from "../support/programs.ts";
import { startRelay } from "../support/relay-process.ts";

const OUTAGE_MS = 30_000;
/** A proxy that is not there keeps Firefox from contacting Mozilla. Loopback addresses bypass it. */
const NO_INTERNET = {
  "network.proxy.type": 1,
  "network.proxy.http": "127.0.0.1",
  "network.proxy.http_port": 9,
  "network.proxy.ssl": "127.0.0.1",
  "network.proxy.ssl_port": 9,
  "network.proxy.failover_direct": false,
};

describe.skipIf(!findFirefox() && skipUnlessCi("Firefox", FIREFOX_ADVICE))("in Firefox", () => {
  let browser: Browser;
  let page: Page;
  let relay: Awaited<ReturnType<typeof startRelay>>;
  let room: Awaited<ReturnType<typeof plainClient>>;
  const errors = [];
  const failedSockets = [];

  async function watchRoom() {
    room = await plainClient(relay.url);
    room.send("Enter;me;-4;0;-4;1;Witness");
  }
  const ids = (name) => room.all(name).map((text) => text.split(";")[1]);
  const namesInRoom = () =>
    room
      .all("Enter")
      .map((text) => text.split(";"))
      .filter(([, id]) => !ids("Leave").includes(id))
      .map((fields) => fields.at(-1))
      .sort();
  const online = () => page.waitForFunction("window.wirewalk?.net.phase.kind === 'online' && wirewalk.game.state.me");
  const textOf = (selector) => page.evaluate((it) => document.querySelector(it)?.textContent, selector);
  async function say(text) {
    await page.type("[aria-label='Say something']", `${text}\n`);
    await expect.poll(() => room.all("Say").at(-1)).toContain(text);
  }

  beforeAll(async () => {
    relay = await startRelay();
    await watchRoom();
    browser = await launch({
      browser: "firefox",
      executablePath: findFirefox(),
      // Set here so that no automation default turns off the delay that real players have.
      extraPrefsFirefox: { ...NO_INTERNET, "network.websocket.delay-failed-reconnects": true },
    });
    page = await browser.newPage();
    await page.evaluateOnNewDocument(lowerFrameRate);
    // Firefox reports each socket that fails to open as an error of the page.
    page.on("pageerror", (error) => (error.message.includes("ws://") ? failedSockets : errors).push(error));
    await page.goto(`${relay.url}?name=Ada&quality=low`);
    await online();
  });

  afterAll(async () => {
    await browser?.close();
    await relay?.stop();
    expect(errors).toEqual([]);
  });

  test("a player joins, walks and chats", async () => {
    await expect.poll(namesInRoom).toEqual(["Ada", "Witness"]);
    // On a machine with no display, Firefox has no WebGL, so there is no ground to click.
    if (await page.$("body > main > canvas")) {
      await page.waitForSelector(".tag.mine");
      const { x, y } = await page.evaluate("wirewalk.toScreen(2, 1)");
      await page.mouse.click(x, y);
    } else {
      await page.evaluate("wirewalk.game.walkTo({ x: 2, z: 1 })");
    }
    await expect.poll(() => Number(room.all("Move").at(-1)?.split(";")[2])).toBeCloseTo(2, 0);
    await say("hello");
    room.send("Say;me;welcome");
    await expect.poll(() => textOf("[role=log]")).toBe("Ada helloWitness welcome");
  });

  // The grace period is a minute, and a poll gives up long before that.
  test("a reload leaves no twin behind", async () => {
    await page.reload();
    await online();
    await expect.poll(() => ids("Enter")).toHaveLength(3);
    await expect.poll(namesInRoom).toEqual(["Ada", "Witness"]);
  });

  test("following the Lessons link leaves, and Back returns", async () => {
    await Promise.all([page.waitForNavigation(), page.click("[aria-label=Lessons]")]);
    await expect.poll(namesInRoom).toEqual(["Witness"]);
    await page.evaluate("history.back()");
    await expect.poll(namesInRoom).toEqual(["Ada", "Witness"]);
    await online();
    await say("back again");
  });

  test("with the relay in the browser, the first tab can leave, come back and close", async () => {
    const [first, second] = [await browser.newPage(), await browser.newPage()];
    const names = () => second.evaluate("wirewalk.players().map(({ name }) => name).sort()");
    await first.goto(`${relay.url}?name=Bo&quality=low&relay=browser`);
    await second.goto(`${relay.url}?name=Cy&quality=low&relay=browser`);
    await expect.poll(names).toEqual(["Bo", "Cy"]);
    await first.goto(`${relay.url}lessons/`);
    await expect.poll(names).toEqual(["Cy"]);
    await first.evaluate("history.back()");
    await expect.poll(names).toEqual(["Bo", "Cy"]);
    await first.close();
    await expect.poll(names).toEqual(["Cy"]);
    await second.close();
  });

  test("after a long outage, the player returns without a click, and few sockets have failed", async () => {
    await relay.stop("SIGTERM");
    await sleep(OUTAGE_MS);
    await expect.poll(() => textOf("[role=alertdialog]")).toContain("keeps trying");
    relay = await startRelay("--port", relay.port);
    await watchRoom();
    await expect.poll(namesInRoom).toEqual(["Ada", "Witness"]);
    await expect.poll(() => textOf("[role=alertdialog]")).toBeUndefined();
    await say("still here");
    expect(failedSockets.length, "each failure makes Firefox delay the next socket longer").toBeLessThanOrEqual(7);
  });
});
