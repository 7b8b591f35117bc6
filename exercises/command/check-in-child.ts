import { fork } from "node:child_process";
import type { Job } from "../checker/check.ts";
import type { Report } from "../checker/report.ts";
import { supervise } from "../checker/supervise.ts";

/** An endless loop that fills an array ends here, before it takes the machine's memory. */
const MAX_HEAP_MB = 512;
const START_LIMIT_MS = 60_000;

export function checkInChild(job: Job): Promise<Report> {
  return supervise(START_LIMIT_MS, (onProgress, onCrash) => {
    const child = fork(new URL("child.ts", import.meta.url), {
      execArgv: [...process.execArgv, `--max-old-space-size=${MAX_HEAP_MB}`],
      stdio: ["ignore", "ignore", "ignore", "ipc"],
    });
    child.on("message", onProgress);
    child.on("error", (error) => onCrash(error.message));
    child.on("close", (code, signal) => onCrash(`the process ended with ${signal ?? `code ${code}`}`));
    child.send(job);
    return () => child.kill("SIGKILL");
  });
}
