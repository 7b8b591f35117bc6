import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, relative } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { findSubmissions } from "../../exercises/command/submissions.ts";

const npmRun = (rest, cwd?) => spawnSync(`npm run -s exercise ${rest}`, { shell: true, encoding: "utf8", cwd });
const solution = (name) => readFileSync(`exercises/solutions/${name}.ts`, "utf8");

function folderOf(files) {
  const folder = mkdtempSync(join(tmpdir(), "hand in "));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
    utimesSync(join(folder, path), 1, 1);
  }
  return folder;
}

function foundIn(paths) {
  const folder = folderOf(Object.fromEntries(paths.map((path) => [path, ""])));
  const { students, skipped } = findSubmissions(folder);
  const short = (file) => relative(folder, file).replaceAll("\\", "/");
  const rows = [...students].map(([student, files]) => [
    student === basename(folder) ? "." : student,
    Object.fromEntries([...files].map(([name, file]) => [name, short(file)])),
  ]);
  return { ...Object.fromEntries(rows), skipped: skipped.map(({ file, reason }) => `${short(file)}: ${reason}`) };
}

test("one exercise shows its input, what was expected and what came back", () => {
  const folder = folderOf({ "3-byte-order.ts": "export const readCount = ([a, b]) => a * 256 + b;" });
  const stdout = expect.stringMatching(/given +readCount\(\[2, 1\]\)\s+expected +258\s+got +513\s+Hint: The low/);
  expect(npmRun(`-- 3 --dir "${folder}"`)).toMatchObject({ status: 1, stdout });
});

test("all checks the project's own twelve", () => {
  expect(npmRun("all").stdout).toMatch(/^. 1-protocol.*12-crowd.*\d+ of 12 solved/s);
});

test.for([
  ["", "from 1 to 12"],
  ["13", 'no exercise "13"'],
  ["all nowhere", "There is no folder"],
  ["all maps", "is named like an exercise"],
])("the command says what to do when given %j", ([rest, advice]) => {
  expect(npmRun(rest)).toMatchObject({ status: 2, stderr: expect.stringContaining(advice) });
});

test.for(["-- 3 --dir @ --json", "3 @ --json", "3 -- --json --dir=@"])("flags work as %s", (rest) => {
  const folder = folderOf({ "3-byte-order.ts": solution("3-byte-order") });
  const { status, stdout } = npmRun(rest.replace("@", `"${folder}"`));
  expect(JSON.parse(stdout).students).toMatchObject([{ solved: 1, results: [{ status: "solved" }] }]);
  expect(status).toBe(0);
});

test("a folder is found from where the command was typed", () => {
  expect(npmRun("3 solutions", "exercises").status).toBe(0);
});

test("a class is shown as a table, with the reason for each failure", () => {
  const folder = folderOf({ "ada/3.ts": solution("3-byte-order"), "bo/3.ts": "", "cy/work.zip": "" });
  const { status, stdout } = npmRun(`3 "${folder}"`);
  expect(stdout).toMatch(/ada +✓ +1\nbo +✗ +0\ncy +- +0\n.*bo, 3-byte-order: .*does not export.*unpack it first/s);
  expect(status).toBe(1);
});

test("a loop, a crash or a syntax error costs only its own file", () => {
  const folder = folderOf({
    "ada/2-framing.ts": "export function takeFrames() { for (;;); }",
    "ada/3-byte-order.ts": Buffer.from(`\uFEFF${solution("3-byte-order")}`, "utf16le"),
    "bo/2-framing.ts": "export function takeFrames() { process.exit(0); }",
    "bo/3-byte-order.ts": `process.stdout.write("noise");\n${solution("3-byte-order")}`,
    "cy/2-framing.ts": "export function takeFrames( {",
    "cy/3-byte-order.ts": "for (const all = []; ; ) all.push(new Array(1e6).fill(1));",
    "di/11-hits.ts": `import { distance } from "../shared/world/point.ts";\n${solution("11-hits").replace(/Math\.hypot\(.*\) </, "distance(targetAt, attack.from) <")}`,
  });
  const { students } = JSON.parse(npmRun(`-- all --dir "${folder}" --json`).stdout);
  const outcomes = students.map(({ results }) =>
    results.filter(({ file }) => file).map(({ status, failure }) => failure?.problem ?? status),
  );
  expect(outcomes).toEqual([
    [expect.stringContaining("never finished"), "solved"],
    [expect.stringContaining("crashed"), "solved"],
    [expect.stringContaining("SyntaxError"), expect.stringMatching(/crashed|never finished/)],
    ["solved"],
  ]);
});

test.for([
  "2-framing.ts",
  "02_Framing (1).TS",
  "2-framing.ts.txt",
  "Copy of 2-framing.ts",
  "2-framing-final.js",
  "framing.ts",
  "exercise2.ts",
  "2.ts",
  "exercises/2-framing.ts",
])("%s is one student's exercise 2", (path) => {
  expect(foundIn([path])).toEqual({ ".": { "2-framing": path }, skipped: [] });
});

test("a class is read as it was handed in", () => {
  const found = foundIn([
    "ada/wirewalk/package.json",
    "ada/wirewalk/shared/wire/byte-array.ts",
    "ada/wirewalk/exercises/12-crowd.ts",
    "ada/wirewalk/exercises/solutions/2-framing.ts",
    "bo/2-framing.ts",
    "bo/2-framing (1).ts",
    "cy/work.zip",
    "di_4417_exercise 11.ts",
    "__MACOSX/bo/._2-framing.ts",
  ]);
  expect(found).toEqual({
    "ada/wirewalk": { "12-crowd": "ada/wirewalk/exercises/12-crowd.ts" },
    bo: { "2-framing": "bo/2-framing (1).ts" },
    cy: {},
    di_4417: { "11-hits": "di_4417_exercise 11.ts" },
    skipped: ["cy/work.zip: unpack it first", "bo/2-framing.ts: 2-framing (1).ts is newer"],
  });
});
