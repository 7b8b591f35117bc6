import { rmSync } from "node:fs";
import { resolve } from "node:path";
import type { Page } from "@playwright/test";
import type { Point } from "../../shared/world/point.ts";
import { plainClient } from "../support/plain-client.ts";
import { start } from "../support/process.ts";
import { RELAY_BIN, startRelay, whenListening } from "../support/relay-process.ts";
import { test as base, expect, namesIn, nextFrame, toScreen } from "../support/tabs.ts";
import { complaintsOf, copyProject, follow } from "./steps.ts";

const ORIGINAL_RELAY = resolve(RELAY_BIN);

const test = base.extend({
  /** The page's sections to follow, with `|` between them. */
  sections: ["", { option: true }],

  /** The copy's own relay, serving the copy's own page. */
  async relay({ sections }, use) {
    const home = process.cwd();
    const folder = copyProject();
    try {
      for (const title of sections.split("|")) follow(title, folder);
      expect(complaintsOf("npm run test:quick", folder)).toBe("");
      expect(complaintsOf("npm run build", folder)).toBe("");
      process.chdir(folder);
      const relay = await startRelay();
      await use(relay);
      await relay.stop();
    } finally {
      process.chdir(home);
      rmSync(folder, { recursive: true });
    }
  },
});

// Each test checks types, runs the unit tests and builds, all in its own copy.
test.setTimeout(400_000);

test.describe("the two features", () => {
  test.use({ sections: "An emote|A coin and a score", paintsScene: true });

  test("an emote and a coin work for everyone, and the lessons are unchanged", async ({ openTab, relay }) => {
    const ada = await openTab("Ada");
    const script = await plainClient(relay.url);
    script.send("Ping;1");
    await expect.poll(() => script.all("Coin").length).toBeGreaterThan(0);
    const coinNow = () => {
      const [, x, , z] = script.all("Coin").at(-1).split(";").map(Number);
      return { x, z };
    };
    const scoresIn = (page: Page) => page.getByRole("list", { name: "Scores" });
    // A player or a pillar may hide any one coin, so Ada collects them until the next is in plain sight.
    await expect(async () => {
      const coin = coinNow();
      await ada.evaluate((at) => wirewalk.game.walkTo(at), coin);
      await expect.poll(coinNow).not.toEqual(coin);
      expect(await goldPixelsAt(ada, coinNow())).toBeGreaterThan(50);
    }).toPass({ timeout: 40_000 });
    await expect(scoresIn(ada)).toContainText(/Ada: [1-9]/);

    const bo = await openTab("Bo");
    await expect(scoresIn(bo)).toContainText(/Ada: [1-9]/);
    await expect(async () => {
      expect(await scoresIn(bo).textContent()).toBe(await scoresIn(ada).textContent());
    }).toPass({ timeout: 40_000 });

    await ada.getByRole("button", { name: "🎉" }).click();
    await expect(bo.locator(".tag", { hasText: "Ada" })).toContainText("🎉");

    script.send("Emote;me;9", "Emote;me;wave", "Score;me;99");
    const errorCodes = () => script.all("Error").map((text) => text.split(";")[1]);
    await expect.poll(errorCodes).toEqual(["refused", "bad-field", "unknown-message"]);

    // Lesson 1 runs a real relay in the page, and shows the message table.
    const original = await whenListening(start(process.execPath, [ORIGINAL_RELAY, "--port", 0]));
    const before = await firstLesson(bo, original.url).finally(original.stop);
    expect(before).toMatch(/Works.*Profile/s);
    expect(await firstLesson(bo, relay.url)).toBe(before);
  });
});

test.describe("a fork with everything deleted", () => {
  test.use({ sections: "What a fork can delete" });

  test("still builds, and two players see each other", async ({ openTab }) => {
    const ada = await openTab("Ada");
    await openTab("Bo");
    await expect.poll(() => namesIn(ada)).toEqual(["Ada", "Bo"]);
    await expect(ada.getByRole("navigation")).not.toContainText(/Inspector|Lessons/);
  });
});

/** The text of lesson 1's verdicts, diagrams and code, once its experiments have run to their ends. */
async function firstLesson(page: Page, url: string): Promise<string> {
  await page.goto(`${url}lessons/#1`);
  await expect(page.getByRole("button", { name: "Check" })).toBeVisible();
  for (const bench of await page
    .getByRole("region")
    .filter({ has: page.getByRole("switch") })
    .all()) {
    await bench.getByRole("slider", { name: "Time", exact: true }).press("End");
    await expect(bench.getByRole("status")).toContainText("Works.");
  }
  const parts = page.locator("figure, [role=status], svg");
  return (await parts.allTextContents()).join("\n");
}

async function goldPixelsAt(page: Page, coin: Point): Promise<number> {
  await nextFrame(page);
  const { x, y } = await toScreen(page, coin);
  const png = await page.screenshot({ clip: { x: x - 30, y: y - 50, width: 60, height: 60 } });
  return page.evaluate(
    async (bytes) => {
      const canvas = new OffscreenCanvas(60, 60).getContext("2d");
      canvas.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
      const { data } = canvas.getImageData(0, 0, 60, 60);
      return data.filter(
        (red, at) => at % 4 === 0 && red > 250 && Math.abs(data[at + 1] - 0xc4) < 5 && data[at + 2] < 5,
      ).length;
    },
    [...png],
  );
}
