/** One fork, in two steps: it adds modules that were written for 0.2.0, and then deletes all that it can. */
import { readFileSync, rmSync } from "node:fs";
import { join as joinPath } from "node:path";
import type { Page } from "@playwright/test";
import { test } from "../hosting/browser.ts";
import { npm } from "../hosting/npm.ts";
import { projectCopy } from "../hosting/project-copy.ts";
import { relayWith, wirewalk } from "../hosting/stage.ts";
import { whenListening } from "../support/relay-process.ts";
import { expect, namesIn } from "../support/tabs.ts";
import { collectCoin, errorCodes, expectEmote } from "./play.ts";
import { follow, replaceIn, sections } from "./steps.ts";

/** What a reader removes from each file that the manual's table names, or replaces. */
const EDITS = {
  "client/ui/hud.tsx": [[/, lessonsUrl/], [/.*lessonsUrl.*\n/]],
  "client/main.ts": [[/.*(attachLab|LabLink).*\n/g], [/link\.dial/, "browserDial"]],
  "relay/main.ts": [[/.*(\/lab\/|addCommand).*\n/g], [/\[teacherFlag\]/, "[]"]],
  "relay/cli/log.ts": [[/`Watch it run.*?`, /]],
  "relay/cli/serve.ts": [[/.*--redis.*\n/]],
  "vite.config.ts": [[/import \{ labPages.*\n/], [/labPages\(\), /]],
  "relay/create-relay.ts": [
    [/.*(import type \{ Cluster|let cluster).*\n/g],
    [/^( +)if \(options\.redis\) \{[\s\S]+?\n\1\}\n/m],
    [/return cluster \? .* : game/, "return game"],
    [/cluster\?\.roomsElsewhere\(\) \?\? /],
    [/, cluster\?\.leave\(\)/],
    [/Boolean\(cluster\)/, "false"],
  ],
};

test.use({ paintsScene: true });
test.setTimeout(400_000);

test("a fork can add an emote and a coin, and delete all but the game", async ({ join }) => {
  const cwd = projectCopy();
  async function checkAndStart(...unitTests: string[]) {
    // Other test files are running beside this one.
    await npm(cwd, "run", "test:quick", "--", "--maxWorkers=2", ...unitTests);
    await npm(cwd, "run", "build");
    return whenListening(wirewalk(["--port", 0], { cwd }));
  }

  await test.step("the two features work for everyone, and the lessons are unchanged", async () => {
    follow(readFileSync("e2e/tutorial/released/fork.md", "utf8"), cwd);
    // The other unit tests run in the second step, with these modules still in.
    const relay = await checkAndStart("lab/");
    const scoresIn = (page: Page) => page.getByRole("list", { name: "Scores" });
    const ada = await join(relay.url, "Ada");
    const script = await collectCoin(ada, relay);
    await expect(scoresIn(ada)).toContainText(/Ada: [1-9]/);

    const bo = await join(relay.url, "Bo");
    await expect(scoresIn(bo)).toContainText(/Ada: [1-9]/);
    await expect(async () => expect(await scoresIn(bo).textContent()).toBe(await scoresIn(ada).textContent())).toPass();
    await expectEmote(ada, "Ada", bo);
    await ada.close();

    script.send("Emote;me;9", "Emote;me;wave", "Score;me;99");
    await expect.poll(() => errorCodes(script)).toEqual(["refused", "bad-field", "unknown-message"]);

    // Lesson 1 runs a real relay in the page, and shows the message table.
    const before = await firstLesson(bo, (await relayWith()).url);
    expect(before).toMatch(/Works.*Profile/s);
    expect(await firstLesson(bo, relay.url)).toBe(before);
    await bo.close();
  });

  await test.step("with everything deleted it still builds, and two players see each other", async () => {
    const rows = [...sections("What a fork can delete").matchAll(/^\|.+?\| (`.+`) \| (`.+`) \|$/gm)];
    const pathsIn = (column: number) => rows.flatMap((row) => row[column].replaceAll("`", "").split(", "));
    for (const path of pathsIn(1)) rmSync(joinPath(cwd, path), { recursive: true });
    expect(new Set(pathsIn(2))).toEqual(new Set(Object.keys(EDITS)));
    for (const [file, edits] of Object.entries(EDITS)) {
      for (const edit of edits) replaceIn(joinPath(cwd, file), ...edit);
    }

    const relay = await checkAndStart();
    const ada = await join(relay.url, "Ada");
    await join(relay.url, "Bo");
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
