import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join as joinPath, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { mustSkip, mustSkipOnWindows } from "../support/programs.ts";
import { whenListening } from "../support/relay-process.ts";
import { expect, namesIn } from "../support/tabs.ts";
import { replaceIn } from "../tutorial/steps.ts";
import { test } from "./browser.ts";
import { NPM_ENV, npmInstall, runWithChildren } from "./npm.ts";
import { projectCopy } from "./project-copy.ts";
import { player, scratchFolder, succeed } from "./stage.ts";

const { version } = JSON.parse(readFileSync("package.json", "utf8"));

test.setTimeout(300_000);
test.beforeEach(() => {
  test.skip(mustSkipOnWindows(test.info().title));
});

/** The first program goes before this. This then joins its game with the package's own client. */
const CONSUMER = `
import { dialWith } from "wirewalk/socket";
import { NetManager } from "wirewalk/net-manager";
import { toRelay } from "wirewalk/wire/codec";
declare const WebSocket: Parameters<typeof dialWith>[0];

const net = new NetManager({ dial: dialWith(WebSocket) });
net.onQueued = () => net.update();
net.addListener("Say", async ({ text }) => {
  console.log(toRelay("Say", { text }).text);
  await net.close();
  await relay.stop();
});
net.connect(relay.url);
net.send("Say", { text: "quietly" });
// @ts-expect-error A Say has a text, and the types must know it.
export const wrong = () => net.send("Say", { words: "" });
`;

/** Ends the second program, and checks that its own rows are typed at both ends. */
const DOG_CHECKS = `
net.addListener("Move", () => net.close().then(relay.stop));
// @ts-expect-error A Whistle has no such field.
export const wrongField = () => net.send("Whistle", { loudness: 2 });
// @ts-expect-error Only the relay sends a Bark.
export const wrongWay = () => net.send("Bark", { id: "1", times: 2 });
// @ts-expect-error This game has no handler for Whistle.
export const noHandler = () => createRelay({ messages, createGame });
`;

/** The build uses none of these, and they are half of an install. first-steps.test.ts installs every package. */
const TEST_TOOLS = /^ {4}"(@biomejs\/biome|@playwright\/test|axe-core|puppeteer-core|@types\/three)": "\^.*\n/gm;

/** npm clones the project, builds it, packs it as `npm pack` does, and installs that tarball. */
async function installedFromGit() {
  const [project, cwd] = [projectCopy(), scratchFolder()];
  replaceIn(joinPath(project, "package.json"), TEST_TOOLS);
  const settings = ["user.name=Test", "user.email=test@example.com", "commit.gpgsign=false"].flatMap((s) => ["-c", s]);
  for (const words of [["init"], ["add", "--all"], [...settings, "commit", "--message", "Copy"]]) {
    await succeed("git", words, { cwd: project });
  }
  await npmInstall(cwd, "--prefix", cwd, "--allow-git=all", `git+${pathToFileURL(project)}`);
  return cwd;
}

/** `--no` keeps npx from looking for the name on the registry. */
const NPX_WIREWALK = ["--no", "--", "wirewalk"];

async function expectNpxToServe(cwd, join) {
  const flags = ["--port", 0, "--map", "node_modules/wirewalk/maps/maze.txt"];
  const relay = await whenListening(runWithChildren("npx", [...NPX_WIREWALK, ...flags], cwd));
  const page = await join(relay.url, "Ann");
  await player(relay);
  await expect.poll(() => namesIn(page)).toEqual(["Ann", "Walker 2"]);
  expect(await (await fetch(`${relay.url}metrics`)).text()).toContain("wirewalk_players 2");
  await page.close();
}

test("from a git URL, npx wirewalk serves the game, and the parts import with types", async ({ join }, { title }) => {
  test.skip(mustSkip(title, "git"));
  const cwd = await installedFromGit();
  const heavy = ["vite", "three", "preact", "typescript"];
  expect(heavy.filter((name) => existsSync(joinPath(cwd, "node_modules", name)))).toEqual([]);
  await expectNpxToServe(cwd, join);

  const page = readFileSync("e2e/tutorial/released/programs.md", "utf8").replaceAll("8080", "0");
  const [shouting, dog] = [...page.matchAll(/```ts\n(.+?)```/gs)].map(([, listing]) => listing);
  writeFileSync(joinPath(cwd, "shouting.mts"), shouting + CONSUMER);
  writeFileSync(joinPath(cwd, "dog.mts"), dog + DOG_CHECKS);
  cpSync("node_modules/@types/ws", joinPath(cwd, "node_modules/@types/ws"), { recursive: true });
  const checks = ["--strict", "--module", "nodenext", "--types", "node", "--typeRoots", resolve("node_modules/@types")];
  await succeed(resolve("node_modules/.bin/tsc"), [...checks, "shouting.mts", "dog.mts"], { cwd });
  const outputOf = (file) => succeed(process.execPath, ["--experimental-websocket", file], { cwd });
  expect(await outputOf("shouting.mjs")).toContain("Say;me;QUIETLY");
  expect(await outputOf("dog.mjs")).toContain("npc1: woof woof\nnpc1 runs to 3,4");

  // These commands copy files that are not in dist/.
  const wirewalk = (words) =>
    succeed(joinPath(cwd, "node_modules/.bin/wirewalk"), words.split(" "), { cwd, env: NPM_ENV });
  await Promise.all(["check starter csharp cs --solution", "check starter python py", "new game"].map(wirewalk));
  expect(readdirSync(joinPath(cwd, "game/vendor"))).toEqual([`wirewalk-${version}.tgz`]);
  expect(readdirSync(joinPath(cwd, "game"))).toEqual(expect.arrayContaining(readdirSync("examples/template")));
});
