/** One short run in WebKit, which is Safari's engine. Debian's WebKitGTK is driven over WebDriver, on a virtual screen. */
import { readFileSync } from "node:fs";
import { afterEach, expect, test } from "vitest";
import { afterwards, clearStage, player, relayWith, scratchFolder } from "./hosting/stage.ts";
import { freePort } from "./support/free-port.ts";
import { start } from "./support/process.ts";
import { mustSkip } from "./support/programs.ts";

afterEach(clearStage);

/** WebDriver's codes for these keys. */
const [ENTER, END, CONTROL] = ["\uE007", "\uE010", "\uE009"];

async function openWebKit() {
  const [port, home] = [await freePort(), scratchFolder()];
  // The charts' library throws when the language is "C".
  const env = { ...process.env, LANG: "en_US.UTF-8", HOME: home, TMPDIR: home };
  const driver = start("xvfb-run", ["--auto-servernum", "WebKitWebDriver", `--port=${port}`], { env, detached: true });
  afterwards(async () => {
    // The whole process group: the screen, the driver and the browser.
    process.kill(-driver.child.pid, "SIGTERM");
    await driver.exited;
  });

  async function ask(path, body?, method = body ? "POST" : "GET") {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${JSON.stringify(value)}`);
    return value;
  }
  await expect.poll(() => ask("status"), { interval: 100 }).toBeTruthy();
  const session = `session/${(await ask("session", { capabilities: {} })).sessionId}`;
  afterwards(() => ask(session, undefined, "DELETE"));
  await ask(`${session}/timeouts`, { implicit: 20_000 });
  // Without a graphics card, each pixel costs time.
  await ask(`${session}/window/rect`, { width: 500, height: 500 });

  async function find(selector) {
    const [id] = Object.values(await ask(`${session}/element`, { using: "css selector", value: selector }));
    return `${session}/element/${id}`;
  }
  const evaluate = (code, ...args) => ask(`${session}/execute/sync`, { script: `return ${code}`, args });
  return {
    evaluate,
    goto: (url) => ask(`${session}/url`, { url }),
    click: async (selector) => ask(`${await find(selector)}/click`, {}),
    type: async (selector, text) => ask(`${await find(selector)}/value`, { text }),
    expectText: (selector) =>
      expect.poll(() => evaluate("document.querySelector(arguments[0])?.textContent ?? ''", selector), {
        interval: 100,
      }),
  };
}

test("in WebKit, the game, the relay in the browser, a lesson and the editor work", async ({ task, skip }) => {
  skip(mustSkip(task.name, "WebKitWebDriver", "xvfb-run", "xauth"));
  const relay = await relayWith();
  const witness = await player(relay);
  const page = await openWebKit();

  await page.goto(`${relay.url}?name=Ada&quality=low`);
  await page.expectText(".tag.mine").toContain("Ada");
  await page.click("body > main > canvas");
  await expect.poll(() => witness.all("Move")).not.toEqual([]);
  await page.type("[aria-label='Say something']", `hello${ENTER}`);
  await expect.poll(() => witness.all("Say").at(-1)).toContain("hello");

  await page.goto(`${relay.url}?name=Bo&quality=low&relay=browser`);
  await page.expectText(".tag.mine").toContain("Bo");
  await page.expectText(".browser-relay").toContain("Only this browser's tabs");

  await page.goto(`${relay.url}lessons/#2`);
  await page.expectText("h1").toContain("Glued and split packets");
  await page.type("[aria-label=Time]", END);
  await page.expectText(".caption").toContain("Works.");

  await page.evaluate("document.querySelector('.exercise').scrollIntoView()");
  const solution = readFileSync("exercises/solutions/2-framing.ts", "utf8");
  for (const [source, outcome] of [
    [solution.replace("texts.push", "texts.enqueue"), "no such method"],
    ["(function again() { [1].map(again); })();", "calls itself without end"],
    [solution, "Solved"],
  ]) {
    await page.type(".cm-content", `${CONTROL}a`);
    await page.evaluate("document.execCommand('insertText', false, arguments[0])", source);
    await page.click(".exercise .actions .primary");
    await page.expectText(".outcome").toContain(outcome);
  }
});
