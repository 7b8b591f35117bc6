/** A student's first commands, in a fresh clone. The workflow runs this file on Windows and macOS too. */
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test } from "vitest";
import { whenListening } from "../support/relay-process.ts";
import { npm, runWithChildren } from "./npm.ts";
import { copyOfSource, quickToBuild } from "./project-copy.ts";
import { clearStage, player, scratchFolder } from "./stage.ts";

afterEach(clearStage);

test("every npm script installs the missing packages before it needs one", () => {
  const { scripts } = JSON.parse(readFileSync("package.json", "utf8"));
  const installsFirst = (script) => {
    const first = script.split(" && ").find((command) => !/^(cd|npm install) /.test(command));
    return first.startsWith("npm run ")
      ? installsFirst(scripts[first.split(" ")[2]])
      : first.startsWith("node build.js");
  };
  expect(Object.keys(scripts).filter((name) => !installsFirst(scripts[name]))).toEqual([]);
});

test("start, check and new work under a Chinese user name", { timeout: 300_000 }, async () => {
  const home = join(scratchFolder(), "张伟 Zhang");
  const clone = quickToBuild(copyOfSource(join(home, "wirewalk")));

  const relay = await whenListening(runWithChildren("npm", ["start"], clone, { npm_config_prefer_offline: "true" }));
  expect(relay.output().match(/Building Wirewalk/g)).toHaveLength(1);
  expect(await (await fetch(relay.url)).text()).toContain("<title>Wirewalk</title>");
  expect((await player(relay)).all("Welcome;")).toHaveLength(1);

  // Paths start from the student's own folder, and a new file there does not build Wirewalk again.
  const mine = join(clone, "mine");
  mkdirSync(mine);
  copyFileSync("maps/maze.txt", join(mine, "map.txt"));
  const wirewalk = (words) => ["run", "--silent", "wirewalk", "--", ...words.split(" ")];
  const realRelay = ["npm", ...wirewalk("--map map.txt --port 0 --tcp-port")];
  const printed = await npm(mine, ...wirewalk("check relay --up-to 1 --json --"), ...realRelay);
  expect(JSON.parse(printed)).toMatchObject({ passed: 1 });

  await npm(mine, "run", "new", "--", "../../我的游戏");
  const game = join(home, "我的游戏");
  expect(readdirSync(join(game, "vendor"))).toEqual([expect.stringMatching(/^wirewalk-.+\.tgz$/)]);
  expect(existsSync(join(game, "relay/main.ts"))).toBe(true);
});
