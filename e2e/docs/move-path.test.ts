/** The architecture page's path of a Move, against the code's declarations and against what really runs. */
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { parse } from "@babel/parser";
import { beforeAll, expect, test } from "vitest";

const page = readFileSync("docs/architecture.md", "utf8");
const between = (start, end) => page.slice(page.indexOf(start), page.indexOf(end));
const quoted = (text) => [...text.matchAll(/`([^`]+)`/g)].map(([, inner]) => inner);
const functionsIn = (text) =>
  [...text.matchAll(/^\| (?:\d |○ )?\| `(\S+\.ts)` \| (`[^|]+`) \|/gm)].flatMap(([, file, names]) =>
    quoted(names).map((name) => ({ file, name })),
  );

const outline = between("## The path of a Move", "### Every file");
const trace = between("### Every file", "## Folders");
/** These ran before the Move. It runs a listener that they added, which has no name. */
const ADDS_A_LISTENER = ["feed", "addGameListeners"];

let ran = {};
beforeAll(() => {
  ran = JSON.parse(execFileSync(process.execPath, ["--import", "tsx", "e2e/docs/one-move.ts"], { timeout: 60_000 }));
});

function declaredIn(file) {
  const names = [];
  JSON.stringify(parse(readFileSync(file, "utf8"), { sourceType: "module", plugins: ["typescript"] }), (_, node) => {
    const isFunction =
      /Method$|^FunctionDeclaration$/.test(node?.type) || node?.value?.type === "ArrowFunctionExpression";
    if (isFunction) names.push(node.key?.type === "PrivateName" ? `#${node.key.id.name}` : (node.key ?? node.id).name);
    return node;
  });
  return names;
}

test("each function that the page names is declared in its file", () => {
  expect(functionsIn(outline)).toHaveLength(8);
  expect(functionsIn(outline + trace).filter(({ file, name }) => !declaredIn(file).includes(name))).toEqual([]);
});

test("the trace names exactly the files that one Move runs", () => {
  const files = new Set(quoted(trace).filter((text) => text.endsWith(".ts")));
  expect([...files].sort()).toEqual(Object.keys(ran).sort());
});

test("each function in the trace runs", () => {
  const didRun = ({ file, name }) => ran[file]?.includes(ADDS_A_LISTENER.includes(name) ? "" : name);
  expect(functionsIn(trace).length).toBeGreaterThan(30);
  expect(functionsIn(trace).filter((each) => !didRun(each))).toEqual([]);
});
