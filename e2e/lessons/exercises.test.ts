import { exec } from "node:child_process";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { clearStage } from "../hosting/stage.ts";
import { folderOf, solution, zipOf } from "./handed-in.ts";

afterAll(clearStage);

const shell = (command, cwd?) =>
  new Promise((resolve) => {
    exec(command, { cwd }, (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr }));
  });
const npmRun = (rest, cwd?) => shell(`npm run -s exercise ${rest}`, cwd);
/** The same program without npm, which takes as long to start, for the tests in which npm plays no part. */
const exercise = (rest) => shell(`node --import tsx course/marking/main.ts ${rest}`);
const RIGHT = solution("3-byte-order");
const WRONG = "export const readCount = ([a, b]) => a * 256 + b;";

describe.concurrent("npm run exercise", () => {
  test("one exercise shows its input, what was expected and what came back", async () => {
    const stdout = expect.stringMatching(/given +readCount\(\[2, 1\]\)\s+expected +258\s+got +513\s+Hint: The low/);
    expect(await npmRun(`-- 3 --dir "${folderOf({ "3-byte-order.ts": WRONG })}"`)).toMatchObject({ status: 1, stdout });
  });

  test("all checks the project's own exercises", async () => {
    expect((await npmRun("all")).stdout).toMatch(/^. 1-protocol.*13-inputs.*\d+ of 13 solved/s);
  });

  test.for([
    ["", "from 1 to 13"],
    ["14", 'no exercise "14"'],
    ["all nowhere", "There is no folder"],
    ["all maps", "is named like an exercise"],
    ["all README.md", "no answer, only README.md"],
    ["all exercises --out marks.xlsx", "ends in .csv or .json"],
    ["all exercises --out nowhere/marks.csv", "cannot write"],
  ])("the command says what to do when given %j", async ([rest, advice]) => {
    expect(await exercise(rest)).toMatchObject({ status: 2, stderr: expect.stringContaining(advice) });
  });

  test.for(["-- 3 --dir @ --json", "3 @ --json", "3 -- --json --dir=@"])("flags work as %s", async (rest) => {
    const { status, stdout } = await npmRun(rest.replace("@", `"${folderOf({ "3-byte-order.ts": RIGHT })}"`));
    expect(JSON.parse(stdout).students).toMatchObject([{ solved: 1, results: [{ status: "solved" }] }]);
    expect(status).toBe(0);
  });

  test("a folder is found from where the command was typed", async () => {
    expect((await npmRun("3 solutions", "exercises")).status).toBe(0);
  });

  test("a class is shown as a straight table, with the reason for each failure", async () => {
    const { status, stdout } = await exercise(
      `3 "${folderOf({ "ada/3.ts": RIGHT, "bo/3.ts": "", "张伟/work.rar": "" })}"`,
    );
    expect(stdout).toMatch(
      /✓ +1 {2}ada\n ✗ +0 {2}bo\n - +0 {2}张伟\n.*bo, 3-byte-order: .*does not export.*unpack it first/s,
    );
    expect(status).toBe(1);
  });

  test("a file that may be an answer keeps the exit code from being 0", async () => {
    const { status, stdout } = await exercise(`3 "${folderOf({ "3.ts": RIGHT, "homework.ts": WRONG })}"`);
    expect(stdout).toMatch(/Solved.*Unclear: homework.ts was not marked/s);
    expect(status).toBe(1);
  });

  test("a zip becomes a spreadsheet, in which a name is never a formula and two answers are never one mark", async () => {
    const zip = zipOf({ "=1+1/3.ts": RIGHT, "张伟/3.ts": RIGHT, "张伟/old/3.ts": WRONG });
    const { status, stdout } = await exercise(`3 --csv --dir "${join(folderOf({ "class.zip": zip }), "class.zip")}"`);
    expect(stdout.split("\r\n")).toEqual([
      "\uFEFFstudent,solved,3-byte-order,problems",
      "'=1+1,1,solved,",
      expect.stringMatching(/^张伟,0,unclear,.*differ.*张伟.3.ts \(solved\), .*old.3.ts \(failed\)/),
      "",
    ]);
    expect(status).toBe(1);
  });

  test("a loop, an exit or a syntax error costs only its own file", async () => {
    const folder = folderOf({
      "ada/2-framing.ts": "export function takeFrames() { for (let turn = 0; ; ) console.log(turn++); }",
      "ada/3-byte-order.ts": Buffer.from(`\uFEFF${RIGHT}`, "utf16le"),
      "bo/2-framing.ts": "export function takeFrames() { process.exit(0); }",
      "bo/3-byte-order.ts": `console.log("noise");\n${RIGHT}`,
      "cy/2-framing.ts": "export function takeFrames( {",
      "cy/3-byte-order.ts": "for (const all = []; ; ) all.push(new Array(1e6).fill(1));",
      "di/11-hits.ts": `import { distance } from "../shared/world/point.ts";\n${solution("11-hits").replace(/Math\.hypot\(.*\) </, "distance(targetAt, attack.from) <")}`,
    });
    const { students } = JSON.parse((await exercise(`all --dir "${folder}" --json`)).stdout);
    const outcomes = students.map(({ results }) =>
      results.filter(({ file }) => file).map(({ status, failure }) => failure?.problem ?? status),
    );
    expect(outcomes).toEqual([
      [expect.stringContaining("never finished"), "solved"],
      [expect.stringContaining("process is not defined"), "solved"],
      [expect.stringContaining("SyntaxError"), "it ran out of memory"],
      ["solved"],
    ]);
    const { printed, hint } = students[0].results[1].failure;
    expect([printed[0], printed[19], hint]).toEqual(["0", "19", expect.stringContaining("probably never ends")]);
  });
});
