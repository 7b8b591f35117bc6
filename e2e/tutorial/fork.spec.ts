import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join as joinPath } from "node:path";
import { test } from "../hosting/browser.ts";
import { npm } from "../hosting/npm.ts";
import { projectCopy } from "../hosting/project-copy.ts";
import { succeed, wirewalk } from "../hosting/stage.ts";
import { whenListening } from "../support/relay-process.ts";
import { expect, namesIn } from "../support/tabs.ts";
import { replaceIn, sections } from "./steps.ts";

/** What a reader removes from each file that the manual's table names, or replaces. */
const EDITS = {
  "client/ui/hud.tsx": [[/, lessonsUrl/], [/\{hasOtherPages && \(\n.*lessonsUrl.*\n.*/]],
  "client/main.ts": [
    [/.*(attachLab|LabLink|followTeacher|chooseRelay|workerUrl).*\n/g],
    [/link\.dial/, "browserDial"],
    [/\{ startPage \}/, "{ browserDial, startPage }"],
    [/, relay\)/, ")"],
  ],
  "relay/main.ts": [[/.*(\/lab\/|\/course\/|newCommand|addCommand).*\n/g], [/\[teacherFlag\]/, "[]"]],
  "relay/cli/log.ts": [[/`Watch it run.*?`, /]],
  "relay/cli/serve.ts": [[/.*--redis.*\n/]],
  "vite.config.ts": [[/.*(otherPages\(\),|browserRelay).*\n/g]],
  "relay/create-relay.ts": [[/.*clusterExtension.*\n/]],
};

function usingTheDisk(cwd: string): string[] {
  return ["shared", "relay", "client", "lab"]
    .flatMap((top) => readdirSync(joinPath(cwd, top), { recursive: true }).map((path) => joinPath(cwd, top, path)))
    .filter((path) => /\.tsx?$/.test(path) && /node:(fs|child_process)/.test(readFileSync(path, "utf8")));
}

test.setTimeout(400_000);

test("a fork that deletes all but the game still builds, and two players see each other", async ({ join }) => {
  const cwd = projectCopy();
  const rows = [...sections("What a fork can delete").matchAll(/^\|.+?\| (`.+`) \| (`.+`) \|$/gm)];
  const pathsIn = (column: number) => rows.flatMap((row) => row[column].replaceAll("`", "").split(", "));
  for (const path of pathsIn(1)) rmSync(joinPath(cwd, path), { recursive: true });
  expect(new Set(pathsIn(2))).toEqual(new Set(Object.keys(EDITS)));
  for (const [file, edits] of Object.entries(EDITS)) {
    for (const edit of edits) replaceIn(joinPath(cwd, file), ...edit);
  }

  // The unit tests have just run on this code. So each is only loaded, unless the edits or a lost file could change it.
  await npm(cwd, "run", "test:quick", "--", "--maxWorkers=1", "--testNamePattern=^$");
  const related = ["related", "--run", "--project=unit", "--maxWorkers=1", ...Object.keys(EDITS), ...usingTheDisk(cwd)];
  expect(await succeed(process.execPath, ["node_modules/vitest/vitest.mjs", ...related], { cwd })).toMatch(
    /\d+ passed/,
  );
  await npm(cwd, "run", "build");
  const relay = await whenListening(wirewalk(["--port", 0], { cwd }));
  const ada = await join(relay.url, "Ada");
  await join(relay.url, "Bo");
  await expect.poll(() => namesIn(ada)).toEqual(["Ada", "Bo"]);
  await expect(ada.getByRole("navigation")).not.toContainText(/Inspector|Lessons/);
});
