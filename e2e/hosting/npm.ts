/** Runs whichever npm is on the PATH, as a user would. */
import { afterwards, run, succeed } from "./stage.ts";

// Under `npm test`, npm's own variable would point the inner npm back at this project.
export const NPM_ENV = { ...process.env, PORT: "0", npm_config_local_prefix: undefined };

export function npm(cwd, ...words) {
  return succeed("npm", words, { cwd, env: NPM_ENV });
}

export function npmInstall(cwd, ...words) {
  return npm(cwd, "install", "--prefer-offline", "--no-audit", "--no-fund", ...words);
}

/** npm and npx start a relay through a shell, so they get a process group, and are ended together. */
export function runWithChildren(program, words, cwd, env = {}) {
  const running = run(program, words, { cwd, env: { ...NPM_ENV, ...env }, detached: true });
  afterwards(() => running.child.exitCode ?? process.kill(-running.child.pid, "SIGKILL"));
  return running;
}
