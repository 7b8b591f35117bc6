/** `wirewalk check --dir`, on work as a class hands it in. */
import { chmodSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { afterAll, beforeEach, expect, test } from "vitest";
import { clearStage, wirewalk } from "../hosting/stage.ts";
import { folderOf, zipOf } from "../lessons/handed-in.ts";
import { mustSkipOnWindows } from "../support/programs.ts";

afterAll(clearStage);
beforeEach(({ task, skip }) => skip(mustSkipOnWindows(task.name)));

const CLIENT = resolve("e2e/check/programs/client.mjs");
const script = (mistakes = "plain") => `#!/bin/sh\nexec node ${CLIENT} ${mistakes} "$@"\n`;

async function mark(dir, ...words) {
  const running = wirewalk(["check", "client", "--dir", dir, ...words]);
  return { code: await running.exited, output: running.output() };
}

test("a class becomes a table and a CSV file, however its work is packed and saved", async () => {
  const folder = folderOf({
    "=1+1/run.sh": script("plain,labels"),
    "bo/lab 3/run.sh": script(),
    "bo/report.pdf": "",
    "cy/work.zip": zipOf({ "work/run.sh": script() }),
    "di/run.sh": `\uFEFF${script().replaceAll("\n", "\r\n")}`,
    "eve/client.py": "",
    "李明.zip": zipOf({ "run.sh": script().replaceAll("\n", "\r\n") }),
    "late.py": "",
    "__MACOSX/._bo": "",
  });
  const out = join(folder, "..", "marks.csv");
  const { code, output } = await mark(folder, "--up-to", 2, "--out", out, "--", "sh", "run.sh");
  expect(code).toBe(1);
  expect(output.split("\n").slice(0, 8)).toEqual([
    " 1  2  passed  student",
    " ✓  ✗       1  =1+1",
    " ✓  ✓       2  bo",
    " -  -       0  class",
    " ✓  ✓       2  cy",
    " ✓  ✓       2  di",
    " -  -       0  eve",
    " ✓  ✓       2  李明",
  ]);
  expect(output).toContain("Unclear: Nothing says whose late.py is");
  const csv = readFileSync(out, "utf8");
  expect(csv).toContain("\uFEFFstudent,passed,stage 1,stage 2,problem,hint\r\n'=1+1,1,pass,fail,");
  expect(csv).toMatch(/eve,0,,,"Unclear: .*there is no run.sh.",\r\n李明,2,pass,pass,,\r\n/);
  expect(readFileSync(join(folder, "di/run.sh"), "utf8")).toContain("\r\n");
});

test("two programs of one student are a doubt, even when the first passes", async () => {
  const folder = folderOf({ "ada/run": script(), "ada/old/run": "" });
  chmodSync(join(folder, "ada/run"), 0o755);
  const { code, output } = await mark(folder, "--up-to", 1, "--json", "--", "./run");
  const unclear = ["ada/run was run, and not ada/old/run."];
  expect([code, JSON.parse(output)]).toMatchObject([1, { students: [{ student: "ada", passed: 1 }], unclear }]);
});

test("a command that names no file runs past a folder that only wraps another", async () => {
  const folder = folderOf({ "class.zip": zipOf({ "ada/lab/go": script() }) });
  const { code } = await mark(join(folder, "class.zip"), "--up-to", 1, "--", "sh", "-c", 'exec ./go "$@"', "sh");
  expect(code).toBe(0);
});

test("a single file is one student, and its neighbours are not run", async () => {
  const folder = folderOf({ "run.sh": script(), "other.sh": "" });
  expect((await mark(join(folder, "run.sh"), "--up-to", 1, "--", "sh", "run.sh")).code).toBe(0);
  const { code, output } = await mark(join(folder, "other.sh"), "--up-to", 1, "--", "sh", "run.sh");
  expect([code, output]).toEqual([1, expect.stringMatching(/Its last line was: .*run.sh/)]);
});

test("Canvas's loose files are run under the names that the students gave them", async () => {
  const folder = folderOf({ "doeada_1001_50001_run-1.sh": script(), "leebo_1002_50002_homework.docx": "" });
  const { code, output } = await mark(folder, "--up-to", 1, "--json", "--", "sh", "run.sh");
  const students = [
    { student: "doeada_1001", passed: 1 },
    { student: "leebo_1002", passed: 0 },
  ];
  expect([code, JSON.parse(output)]).toMatchObject([1, { students, unclear: [expect.stringContaining("no run.sh")] }]);
});

test("a zipped clone is one student, and Wirewalk's own programs in it are not run", async () => {
  const ours = ["package.json", "exercises/2-framing.ts", "bench/main.ts", "course/programs/solutions/run.sh"];
  const clone = { ...Object.fromEntries(ours.map((path) => [path, ""])), "mine/lab/3/a/run.sh": script() };
  const zip = join(folderOf({ "ada.zip": zipOf(clone) }), "ada.zip");
  const { code, output } = await mark(zip, "--up-to", 1, "--json", "--", "sh", "run.sh");
  expect([code, JSON.parse(output).students], output).toMatchObject([0, [{ student: "ada", passed: 1 }]]);
});
