/**
 * A tab that is hidden, left and returned to, in a real Chromium. Playwright keeps every page visible and turns the
 * back/forward cache off, so these tests use Puppeteer.
 */
import { setTimeout as sleep } from "node:timers/promises";
import { type Browser, launch } from "puppeteer-core";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { SILENCE_LIMIT_MS } from "../../shared/reliability/session.ts";
import { CHROMIUM_ARGS, findChromium } from "../support/chromium.ts";
import { lowerFrameRate } from "../support/frame-rate.ts";
import { leaveOutWebGl, putOffPainting } from "../support/painting.ts";
import { plainClient } from "../support/plain-client.ts";
import { start } from "../support/process.ts";
import { RELAY_BIN, whenListening } from "../support/relay-process.ts";

const KEY = "a-key-for-the-tests";
let browser: Browser;
let relay: Awaited<ReturnType<typeof whenListening>>;

async function askDesk(path, init?) {
  const response = await fetch(`${relay.url}teacher/${path}`, { ...init, headers: { Authorization: `Bearer ${KEY}` } });
  return response.json();
}
const desk = { state: () => askDesk("state"), order: (body) => askDesk("order", { method: "POST", body }) };
const playersIn = async (room) => (await desk.state()).rooms.find(({ name }) => name === room)?.players ?? [];

beforeAll(async () => {
  const env = { ...process.env, WIREWALK_TEACHER_KEY: KEY };
  relay = await whenListening(start(process.execPath, [RELAY_BIN, "--port", 0, "--teacher"], { env }));
  // CI's kernels often have no sandbox to offer.
  const args = [...CHROMIUM_ARGS, "--no-sandbox"];
  browser = await launch({ executablePath: findChromium(), args, defaultViewport: { width: 900, height: 600 } });
});

afterAll(async () => {
  await browser?.close();
  await relay?.stop();
});

async function openTab(query) {
  const page = await browser.newPage();
  for (const script of [leaveOutWebGl, putOffPainting, lowerFrameRate]) await page.evaluateOnNewDocument(script);
  await page.goto(`${relay.url}?quality=low&${query}`);
  // A page may go while it is being asked.
  const read = (code) => page.evaluate(code).catch(() => undefined);
  const click = (selector) => page.locator(selector).click();
  return {
    page,
    read,
    click,
    /** The player as the relay has them, once this page is in `room`. */
    playerIn: (room) =>
      vi.waitUntil(async () => {
        const me = await read("wirewalk.net.phase.kind === 'online' && wirewalk.game.state.me");
        const player = (await playersIn(room)).find(({ id, name }) => id === me?.id && name === me.name);
        return player && { name: player.name, student: player.student, hero: me.hero, at: me.walk.to };
      }, 20_000),
    expectLog: (lines) =>
      expect
        .poll(() =>
          read(() => wirewalk.game.state.chat.lines.flatMap(({ text, status }) => (text ? `${text} (${status})` : []))),
        )
        .toEqual(lines),
    async save({ name, hero }) {
      await click("[aria-label='Your name and hero']");
      if (name) await page.locator("[aria-label=Name]").fill(name);
      if (hero !== undefined) await click(`.hero-choice:nth-child(${hero + 1})`);
      await click("dialog .primary");
    },
    async goFromCache(step, room) {
      await read(`history.go(${step})`);
      await expect.poll(() => read("window.markedAs"), { message: "restored, and not loaded again" }).toBe(room);
    },
  };
}

async function witness(room, name = "Witness") {
  const client = await plainClient(relay.url, room);
  client.send(`Enter;me;-4;0;-4;1;${name}`);
  return client;
}

test("a hidden tab stays in the room, and its first picture afterwards is right", async () => {
  const [room, leaver] = [await witness("attic"), await witness("attic", "Leaver")];
  const { page, read } = await openTab("room=attic&name=Ada");
  await expect.poll(() => read("wirewalk.view.avatars.figures.size")).toBe(3);
  const inFront = await browser.newPage();
  await expect.poll(() => read("document.hidden")).toBe(true);
  const picturesBefore = await page.evaluate(() => {
    const { view } = wirewalk;
    const draw = view.draw.bind(view);
    view.draw = (nowMs) => {
      const isMoving = draw(nowMs);
      const figures = [...view.avatars.figures.values()];
      window.firstPicture ??= figures.map(({ walker, x, z }) => ({ name: walker.name, x, z }));
      return isMoving;
    };
    return view.renderer.info.render.frame;
  });

  room.send("Move;me;3;0;2", "Say;me;psst");
  leaver.send("Leave;me");
  await sleep(SILENCE_LIMIT_MS + 2000);
  expect(room.all("Away")).toEqual([]);
  await expect.poll(() => read("wirewalk.game.state.chat.lines.length")).toBe(1);
  expect(await read("wirewalk.view.renderer.info.render.frame")).toBe(picturesBefore);

  await page.bringToFront();
  await expect
    .poll(() => read("window.firstPicture?.toSorted((a, b) => a.name.localeCompare(b.name))"))
    .toEqual([expect.objectContaining({ name: "Ada" }), { name: "Witness", x: 3, z: 2 }]);
  for (const each of [inFront, page]) await each.close();
});

test("going elsewhere leaves the room, and Back enters it again", async () => {
  const room = await witness("porch");
  const { page, read, goFromCache } = await openTab("room=porch&name=Ada");
  await expect.poll(() => read("wirewalk.view.avatars.figures.size")).toBe(2);
  await read("window.markedAs = 'porch'; location.assign('healthz')");
  await expect.poll(() => room.all("Leave")).toHaveLength(1);
  await expect.poll(() => read("document.body.innerText.trim()")).toBe("ok");

  await goFromCache(-1, "porch");
  await expect.poll(() => room.all("Enter").filter((text) => text.endsWith("Ada"))).toHaveLength(2);
  await expect.poll(() => read("wirewalk.net.phase.kind")).toBe("online");
  await expect.poll(() => read("wirewalk.players().map(({ name }) => name).sort()")).toEqual(["Ada", "Witness"]);
  await page.close();
});

test("an automatic name and the place last across a reload, the lessons and side by side", async () => {
  const { page, read, click, playerIn } = await openTab("room=hall");
  await playerIn("hall");
  await read("wirewalk.game.walkTo({ x: 1, z: 2 })");
  await page.waitForFunction("wirewalk.players()[0].x === 1 && wirewalk.players()[0].z === 2");
  const player = await playerIn("hall");
  await desk.order("SetRule;noNewcomers;1");

  await page.reload();
  expect(await playerIn("hall")).toEqual(player);
  await click("a[aria-label=Lessons]");
  await click("::-p-text(Play the game)");
  expect(await playerIn("hall")).toEqual(player);

  await desk.order("SetRule;noNewcomers;0");
  async function panes() {
    const named = async () => (await playersIn("hall")).filter(({ name }) => /Coral|Amber/.test(name));
    await page.waitForFunction("frames[0]?.wirewalk?.game.state.me && frames[1]?.wirewalk?.game.state.me");
    await expect.poll(named).toHaveLength(2);
    return (await named()).map(({ name, student }) => `${name} #${student}`).sort();
  }
  await page.goto(`${relay.url}side-by-side/?room=hall&quality=low`);
  const firstPanes = await panes();
  await desk.order("SetRule;noNewcomers;1");
  await page.reload();
  expect(await panes()).toEqual(firstPanes);
  await click("::-p-text(Back to the game)");
  expect(await playerIn("hall")).toEqual(player);
  await desk.order("SetRule;noNewcomers;0");
  await page.close();
});

test("a page from the back/forward cache has the latest name, each line once, and no cleared chat", async () => {
  const { page, read, click, playerIn, expectLog, save, goFromCache } = await openTab("room=a&name=Ada&hero=0");
  const inA = await playerIn("a");
  await read("window.markedAs = 'a'; wirewalk.game.say('rude')");
  await expectLog(["rude (delivered)"]);
  await read("location.assign('?quality=low&room=b')");
  await playerIn("b");
  await read("window.markedAs = 'b'");
  await save({ name: "Countess" });
  await expect.poll(() => playerIn("b")).toMatchObject({ name: "Countess" });
  await desk.order("ClearChat");
  await read("wirewalk.link.set({ blackHoleUp: true, blackHoleDown: true }); wirewalk.game.say('hello')");

  await goFromCache(-1, "a");
  expect(await playerIn("a")).toEqual({ ...inA, name: "Countess" });
  expect(await read("location.search")).toContain("name=Countess");
  await expectLog(["hello (unconfirmed)"]);
  await click("::-p-text(Resend)");
  await expectLog(["hello (delivered)"]);

  await goFromCache(1, "b");
  await read("wirewalk.link.set({ blackHoleUp: false, blackHoleDown: false }); wirewalk.game.say('last')");
  await expectLog(["last (delivered)"]);
  const { lines } = (await desk.state()).students.find(({ id }) => id === inA.student);
  expect(lines.map(({ room, text }) => `${room}: ${text}`)).toEqual(["a: rude", "a: hello", "b: last"]);

  // A name that the teacher imposed does not become hers because she saves another hero beside it.
  await desk.order("SetRule;numberedNames;1");
  await expect.poll(async () => (await playerIn("b")).name).toMatch(/^Walker/);
  await save({ hero: 2 });
  await page.reload();
  await playerIn("b");
  await desk.order("SetRule;numberedNames;0");
  await expect.poll(() => playerIn("b")).toMatchObject({ name: "Countess", hero: 2 });
  await page.close();
});
