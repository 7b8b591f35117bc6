import { copyFileSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { freePort } from "../support/free-port.ts";
import { whenListening } from "../support/relay-process.ts";
import { replaceIn } from "../tutorial/steps.ts";
import { run, scratchFolder } from "./stage.ts";

const LEFT_OUT = [".git", "node_modules", "dist", "test-results"];

/** Like a fresh clone, but with the changes that are not committed. On Windows, `cpSync` can fail on a user's name. */
export function copyOfSource(to, from = ".") {
  mkdirSync(to, { recursive: true });
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    if (LEFT_OUT.includes(entry.name)) continue;
    if (entry.isDirectory()) copyOfSource(join(to, entry.name), join(from, entry.name));
    else copyFileSync(join(from, entry.name), join(to, entry.name));
  }
  return to;
}

/** Brotli takes most of a build's time. The tests of dist/ use a build that has it. */
export function quickToBuild(folder) {
  replaceIn(join(folder, "vite.config.ts"), /, "brotliCompress"/);
  return folder;
}

/** The source with its packages, where a test can build or edit it without disturbing the others. */
export function projectCopy() {
  const folder = quickToBuild(copyOfSource(scratchFolder()));
  symlinkSync(resolve("node_modules"), join(folder, "node_modules"), "junction");
  return folder;
}

/** `npm run dev` in a copy of the project, as on a first run: Vite's cache is empty. */
export async function startDev(cwd) {
  // The usual cache is in node_modules, which the copy shares.
  replaceIn(join(cwd, "vite.config.ts"), /defineConfig\(\{/, '$& cacheDir: ".cache/node_modules",');
  // The script's own words, without npm and a shell in between, so that a signal reaches it.
  const { scripts } = JSON.parse(readFileSync("package.json", "utf8"));
  const words = scripts.dev.replace(/^.*\btsx/, "node_modules/tsx/dist/cli.mjs").split(" ");
  return whenListening(run(process.execPath, [...words, "--port", await freePort()], { cwd, stopWith: "SIGTERM" }));
}
