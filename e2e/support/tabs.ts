/** Playwright fixtures: a running relay, and tabs that have joined it. */
import type { Socket } from "node:net";
import { test as base, expect, type Page } from "@playwright/test";
import type { Point } from "../../shared/world/point.ts";
import { lowerFrameRate } from "./frame-rate.ts";
import { freePort } from "./free-port.ts";
import { paintOnlyForScreenshots } from "./painting.ts";
import { startRelay } from "./relay-process.ts";

export { expect };

interface Fixtures {
  /** Set with `test.use({ relayFlags: "--grace 5" })`. */
  relayFlags: string;
  /** Set it in a test that looks at the 3D scene. See painting.ts. */
  hasPicture: boolean;
  /** To its clients, `stop` is a crash. */
  relay: { url: string; port: number; stop(): Promise<void> };
  /** Opens the game as `name`, with any other URL parameters, and waits until it has entered. */
  openTab(name: string, parameters?: Record<string, string>): Promise<Page>;
}

export const test = base.extend<Fixtures>({
  relayFlags: ["", { option: true }],
  hasPicture: [false, { option: true }],

  async context({ context, headless, hasPicture }, use) {
    if (headless) {
      await paintOnlyForScreenshots(context, hasPicture);
      await context.addInitScript(lowerFrameRate);
    }
    await use(context);
  },

  async relay({ relayFlags }, use) {
    const relay = await (relayFlags ? startRelay(...relayFlags.split(" ")) : relayInThisProcess());
    await use(relay);
    await relay.stop();
  },

  async openTab({ context, relay }, use) {
    const errors: Error[] = [];
    context.on("weberror", (thrown) => errors.push(thrown.error()));
    await use(async (name, parameters) => {
      const page = await context.newPage();
      await page.goto(`${relay.url}?${new URLSearchParams({ name, hero: "0", quality: "low", ...parameters })}`);
      await entered(page);
      return page;
    });
    await Promise.all(context.pages().map((page) => page.close()));
    expect(errors, "uncaught errors in the tabs").toEqual([]);
  },
});

/** The built relay. A process of its own would take a third of a second to start, in every test. */
async function relayInThisProcess() {
  const { createRelay } = await import("../../dist/node/relay/create-relay.js");
  const { url, server, stop } = await createRelay({ port: await freePort() });
  const sockets: Socket[] = [];
  server.on("connection", (socket) => sockets.push(socket));
  return {
    url,
    port: server.address().port,
    stop() {
      for (const socket of sockets) socket.destroy();
      return stop();
    },
  };
}

/** Waits until the tab's own player is in the room, and has been drawn. */
export async function entered(page: Page): Promise<void> {
  const hasEntered = () => page.evaluate(() => window.wirewalk?.players().some(({ id }) => id === wirewalk.id));
  // Not `waitForFunction`, which first loads a large script into the tab. A reload may cut a look short.
  await expect.poll(() => hasEntered().catch(String), { intervals: [50], timeout: 60_000 }).toBe(true);
  await nextFrame(page);
}

export function nextFrame(page: Page): Promise<unknown> {
  return page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
}

export function namesIn(page: Page): Promise<string[]> {
  return page.evaluate(() => wirewalk.players().map(({ name }) => name)).then((names) => names.sort());
}

export function playerIn(page: Page, name: string): Promise<Point & { id: string }> {
  return page.evaluate((wanted) => wirewalk.players().find((player) => player.name === wanted), name);
}

export function toScreen(page: Page, point: Point): Promise<{ x: number; y: number }> {
  return page.evaluate(({ x, z }) => wirewalk.toScreen(x, z), point);
}

export async function clickGround(page: Page, point: Point): Promise<void> {
  const { x, y } = await toScreen(page, point);
  await page.mouse.click(x, y);
}

/** Waits until `page` shows the named player at `point`, give or take a pixel's worth of ground. */
export async function expectAt(page: Page, name: string, point: Point): Promise<void> {
  const unitsAway = async () => {
    const player = await playerIn(page, name);
    return player ? Math.hypot(player.x - point.x, player.z - point.z) : Infinity;
  };
  await expect.poll(unitsAway, { intervals: [50] }).toBeLessThan(0.15);
}
