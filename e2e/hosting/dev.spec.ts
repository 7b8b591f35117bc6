import { readFileSync, writeFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import { entered, expect, namesIn } from "../support/tabs.ts";
import { test } from "./browser.ts";
import { projectCopy, startDev } from "./project-copy.ts";
import { player } from "./stage.ts";

test("a first npm run dev serves every page, and reloads the page and the relay only on save", async ({
  join,
  context,
}) => {
  const cwd = projectCopy();
  const relay = await startDev(cwd);
  const failures = [];
  context.on("response", (response) => response.status() >= 400 && failures.push(response.url()));
  context.on("console", (line) => line.type() === "error" && failures.push(line.text()));
  const page = await join(relay.url, "Cy", { relay: "browser" });
  await page.goto(`${relay.url}lessons`);
  await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
  await page.goto(`${relay.url}monitor`);
  await expect(page.getByRole("status")).toHaveText("Live");
  await page.goto(`${relay.url}side-by-side`);
  await expect.poll(() => page.frames().length).toBe(3);
  for (const pane of page.mainFrame().childFrames()) await entered(pane);

  await page.goto(`${relay.url}?name=Ann&room=edits&quality=low`);
  await entered(page);
  expect(failures).toEqual([]);
  expect(relay.output()).not.toMatch(/fail|error|reloading/i);

  const edit = (file, change) => writeFileSync(joinPath(cwd, file), change(readFileSync(joinPath(cwd, file), "utf8")));
  const starts = () => relay.output().split("Wirewalk is at").length - 1;
  edit("client/main.ts", (source) => `${source}\ndocument.body.dataset.edited = "yes";\n`);
  await expect(page.locator("body")).toHaveAttribute("data-edited", "yes");
  await entered(page);
  expect(starts()).toBe(1);

  edit("relay/game/walkers.ts", (source) => source.replace("`Walker ", "`Edited "));
  await expect.poll(starts).toBe(2);
  await player(relay, "edits");
  // The page reloads by itself around now, which may cut a look at it short.
  await expect.poll(() => namesIn(page).catch(String)).toEqual(["Ann", expect.stringMatching(/^Edited /)]);
  // The relay in the browser made this file a part of the page too. Only the restart may reload the page for it.
  expect(relay.output()).not.toMatch(/page reload.*walkers/);
});
