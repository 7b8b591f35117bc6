/** A project from `wirewalk new`, moved and installed once. Each test works in a copy of it. */
import {
  cpSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, join as joinPath } from "node:path";
import { staticHost, test } from "../hosting/browser.ts";
import { npm, npmInstall, runWithChildren } from "../hosting/npm.ts";
import { clearStage, run, scratchFolder, succeed } from "../hosting/stage.ts";
import { roundTripMs } from "../lab/panel.ts";
import { freePort } from "../support/free-port.ts";
import { skipUnlessCi } from "../support/programs.ts";
import { RELAY_BIN, whenListening } from "../support/relay-process.ts";
import { entered, expect, nextFrame, playerIn, toScreen } from "../support/tabs.ts";
import { greenBoxGlb } from "./green-box.ts";
import { collectCoin, errorCodes, expectEmote, pixelsAt } from "./play.ts";
import { addModules, follow, replaceIn, sections } from "./steps.ts";

let home: string;

test.skip(process.platform === "win32" && skipUnlessCi("make it yours", "use Linux, macOS or WSL"));

test.beforeAll(async () => {
  test.setTimeout(300_000);
  home = mkdtempSync(joinPath(tmpdir(), "wirewalk-"));
  await succeed(process.execPath, [RELAY_BIN, "new", joinPath(home, "new")]);
  renameSync(joinPath(home, "new"), joinPath(home, "moved"));
  await npmInstall(joinPath(home, "moved"));
});

test.afterAll(() => rmSync(home, { recursive: true }));

function newProject(): string {
  const cwd = scratchFolder();
  cpSync(joinPath(home, "moved"), cwd, { recursive: true, filter: (path) => basename(path) !== "node_modules" });
  symlinkSync(joinPath(home, "moved/node_modules"), joinPath(cwd, "node_modules"));
  return cwd;
}

async function serve(script: string, cwd: string) {
  const PORT = String(await freePort());
  const relay = await whenListening(runWithChildren("npm", ["run", script], cwd, { PORT }));
  expect(relay.port).toBe(Number(PORT));
  return relay;
}

async function expectTheLab(page, relay): Promise<void> {
  await page.getByRole("button", { name: "Inspector" }).click();
  await expect(page.getByRole("tab").first()).toBeVisible();
  await page.getByRole("button", { name: "Ring the bell" }).click();
  await expect(page.getByText("Rings;room;1").first()).toBeVisible();
  // With the page's own timers stopped, only the lab's worker can end a delay.
  await page.evaluate(() => {
    window.setTimeout = () => 0;
    wirewalk.link.set({ latencyMs: 50 });
  });
  expect(await roundTripMs(page)).toBeGreaterThan(90);
  await page.goto(`${relay.url}monitor`);
  await expect(page.getByRole("status")).toHaveText("Live");
}

test("as it comes, it passes its test, and npm run dev reloads the page and the relay on save", async ({ join }) => {
  const cwd = joinPath(home, "moved");
  expect(await npm(cwd, "test")).toContain("1 passed");
  const relay = await serve("dev", cwd);
  async function saveRule(tab, pattern, replacement) {
    await tab.waitForLoadState();
    const reloaded = tab.waitForEvent("load");
    replaceIn(joinPath(cwd, "relay/bell.ts"), pattern, replacement);
    await reloaded;
    await entered(tab);
  }
  const page = await join(relay.url, "Ada");
  await page.getByRole("button", { name: "Ring the bell" }).click();
  await expect(page.getByText("Rings: 1")).toBeVisible();

  replaceIn(joinPath(cwd, "page/bell.tsx"), /Rings:/, "Chimes:");
  await expect(page.getByText(/Chimes: \d/)).toBeVisible();
  await saveRule(page, /^ {2}return/m, "console.log('edited');\nreturn");
  await relay.printed(/edited/);
  await expectTheLab(page, relay);

  // A saved rule must reach the relay in the browser, although another tab keeps its worker alive.
  const cy = await join(relay.url, "Cy", { relay: "browser" });
  const workerUrl = await cy.evaluate(async () => (await import("/relay/worker.ts?worker&url")).default);
  const keeper = await cy.context().newPage();
  await keeper.goto(`${relay.url}lessons/`);
  await keeper.evaluate((url) => void new SharedWorker(url, { type: "module" }), workerUrl);
  await saveRule(cy, /\+ 1/, "+ 10");
  await cy.getByRole("button", { name: "Ring the bell" }).click();
  await expect(cy.getByText(/Chimes: \d+0$/)).toBeVisible();

  // The other tests copy this project.
  for (const file of ["relay/bell.ts", "page/bell.tsx"])
    cpSync(joinPath("examples/template", file), joinPath(cwd, file));
});

test.describe("as a link", () => {
  const BUILD_LINK = ["run", "build:link"];

  test("the game plays on its own map in two tabs, across a reload and an error in its code", async ({ join }) => {
    const cwd = newProject();
    addModules(follow(sections("Recipes"), cwd), cwd);
    writeFileSync(joinPath(cwd, "public/knight.glb"), greenBoxGlb());
    replaceIn(joinPath(cwd, "relay/bell.ts"), /handlers: \{/, 'onLeave() { throw new Error("oops"); }, $&');
    await npm(cwd, ...BUILD_LINK);
    const site = await staticHost(joinPath(cwd, "dist/link"));
    const ada = await join(site, "Ada");
    const errors = [];
    ada.on("console", (line) => line.type() === "error" && errors.push(line.text()));
    await expect(ada.getByRole("heading", { name: "My game", exact: true })).toBeVisible();
    await expect(ada.getByRole("link", { name: /lesson/i })).toHaveCount(0);
    await ada.getByRole("button", { name: "Ring the bell" }).click();

    const bo = await join(site, "Bo");
    await bo.reload();
    await entered(bo);
    await expect(bo.getByText("Rings: 1")).toBeVisible();
    await expect.poll(() => playerIn(ada, "Ada")).toMatchObject({ x: -7, z: -1 });
    // Bo is beyond the view distance, but the roster still has him, and only once.
    await expect(ada.getByRole("list", { name: "Players" }).locator("bdi")).toHaveText(["Ada", "Bo"]);
    await expect.poll(() => errors).toEqual([expect.stringMatching(/Error: oops\n.*onLeave/)]);

    await bo.evaluate(() => {
      navigator.getGamepads = () => [null, { axes: [0.1, -0.9] }];
      dispatchEvent(new Event("gamepadconnected"));
    });
    await expect.poll(async () => (await playerIn(bo, "Bo")).z, "steered by a gamepad").toBeLessThan(-1);
  });

  test("a game that cannot start in a browser says why", async ({ page }) => {
    const cwd = newProject();
    replaceIn(joinPath(cwd, "relay/bell.ts"), /^/, 'throw new Error("oops");\n');
    await npm(cwd, ...BUILD_LINK);
    await page.goto(await staticHost(joinPath(cwd, "dist/link")));
    await expect(page.getByRole("alertdialog", { name: "The game's code did not start" })).toContainText("oops");

    replaceIn(joinPath(cwd, "relay/bell.ts"), /^/, 'import "node:fs";\n');
    await expect(npm(cwd, ...BUILD_LINK)).rejects.toThrow("bell.ts imports node:fs");
    await clearStage();
  });
});

test("on a server, the page is built once, without the rules, and the guide's unit serves it", async ({ join }) => {
  const cwd = newProject();
  replaceIn(joinPath(cwd, "relay/bell.ts"), /^/, 'console.debug("a secret");\n');
  replaceIn(joinPath(cwd, "page/style.css"), /$/, /`(\.lessons-link .+?)`/.exec(sections("Hand in"))[1]);
  await npm(cwd, "run", "build");
  const assets = joinPath(cwd, "dist/web/assets");
  expect(readdirSync(assets).filter((name) => readFileSync(joinPath(assets, name)).includes("a secret"))).toEqual([]);
  expect((await serve("start", cwd)).output()).not.toContain("Building");

  const [, command] = /^ExecStart=\S+ (.+)$/m.exec(sections("Host your game"));
  const relay = await whenListening(run(process.execPath, command.replace("8080", "0").split(" "), { cwd, env: {} }));
  const ada = await join(relay.url, "Ada");
  await expect(ada.getByRole("link", { name: "Lessons" })).toHaveCount(0);

  replaceIn(joinPath(cwd, "page/bell.tsx"), /^/, "// edited\n");
  expect((await serve("start", cwd)).output()).toContain("Building");
});

test.describe("under npm start", () => {
  test.use({ hasPicture: true });

  test("the emote, the coin and the lamp work for everyone", async ({ join }) => {
    const cwd = newProject();
    // The first recipe shows every edit.
    follow(sections("An emote"), cwd);
    addModules(follow(sections("A coin and a score", "State by hand"), cwd), cwd);
    await npm(cwd, "test");
    const relay = await serve("start", cwd);
    const ada = await join(relay.url, "Ada");
    const scriptUrl = await ada.locator("script[src]").evaluate(({ src }) => src);
    expect((await fetch(scriptUrl)).headers.get("Content-Encoding")).toBe("gzip");
    const script = await collectCoin(ada, relay);

    await ada.getByRole("button", { name: "The lamp is off" }).click();

    const bo = await join(relay.url, "Bo");
    await expect(bo.getByRole("button", { name: "The lamp is on" })).toBeVisible();
    const scoreIn = async (page) => /★ \d+/.exec(await page.locator(".tag", { hasText: "Ada" }).textContent())?.[0];
    await expect.poll(() => scoreIn(bo)).toMatch(/★ [1-9]/);
    await expect(async () => expect(await scoreIn(bo)).toBe(await scoreIn(ada))).toPass();
    await expectEmote(ada, "Ada", bo);

    script.send("Emote;9", "Emote;wave", "Score;me;99");
    await expect.poll(() => errorCodes(script)).toEqual(["refused", "bad-field", "unknown-message"]);
    await ada.close();
    await expectTheLab(bo, relay);
  });

  test("the recipes work together", async ({ join }) => {
    const cwd = newProject();
    addModules(follow(sections("Recipes"), cwd), cwd);
    // Lets the test see what is drawn in each frame.
    replaceIn(
      joinPath(cwd, "page/snowballs.tsx"),
      /mesh\.position\.set.*/,
      "$& ((globalThis as any).drawn ??= []).push({ x, z });",
    );
    writeFileSync(joinPath(cwd, "public/knight.glb"), greenBoxGlb());
    await npm(cwd, "test");

    const relay = await serve("start", cwd);
    const ada = await join(relay.url, "Ada", { hero: "0" });
    const bo = await join(relay.url, "Bo", { hero: "2" });
    await bo.reload();
    await entered(bo);
    const baseB = { x: 7, z: 0 };
    await expect.poll(() => playerIn(bo, "Bo")).toMatchObject(baseB);
    // The texture's green, tinted by the team's blue.
    await expect.poll(() => pixelsAt(bo, baseB, [0, 100, 0], 40)).toBeGreaterThan(100);
    await expect.poll(() => pixelsAt(ada, { x: -5, z: 1.5 }, [0x6b, 0x4a, 0x2b])).toBeGreaterThan(100);

    for (const page of [ada, bo]) await page.evaluate(() => wirewalk.link.set({ latencyMs: 400 }));
    const { x, y } = await toScreen(ada, { x: 0, z: -1 });
    await ada.mouse.move(x, y);
    await nextFrame(ada);
    await ada.keyboard.press("Space");
    for (const page of [ada, bo]) {
      const drawn = () => page.evaluate(() => globalThis.drawn ?? []);
      // On the line from Ada to her mouse, and well short of where it lands.
      const isInFlight = ({ x, z }) => x > -6 && x < 2 && Math.abs(z + 1) < 0.3;
      await expect.poll(async () => (await drawn()).some(isInFlight)).toBe(true);
    }
  });
});
