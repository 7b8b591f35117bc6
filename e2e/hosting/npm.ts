/** Runs whichever npm is on the PATH, as a user would. */
import { spawnSync } from "node:child_process";
import { CERTIFICATES } from "../support/certificates.ts";
import { afterwards, run, succeed } from "./stage.ts";

// Under `npm test`, npm's own variable would point the inner npm back at this project.
export const NPM_ENV = { ...process.env, ...CERTIFICATES, PORT: "0", npm_config_local_prefix: undefined };

export function npm(cwd, ...words) {
  return succeed("npm", words, { cwd, env: NPM_ENV });
}

export function npmInstall(cwd, ...words) {
  return npm(cwd, "install", "--prefer-offline", "--no-audit", "--no-fund", ...words);
}

/** npm and npx start a relay through a shell, so all three must be ended together. */
export function runWithChildren(program, words, cwd, env = {}) {
  const isWindows = process.platform === "win32";
  const running = run(program, words, { cwd, env: { ...NPM_ENV, ...env }, detached: !isWindows });
  const { pid } = running.child;
  const killAll = () =>
    isWindows ? spawnSync("taskkill", ["/pid", `${pid}`, "/t", "/f"]) : process.kill(-pid, "SIGKILL");
  afterwards(() => running.child.exitCode ?? killAll());
  return running;
}
