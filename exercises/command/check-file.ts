import { fork } from "node:child_process";
import { readFile, stat } from "node:fs/promises";
import type { ExerciseName } from "../checker/names.ts";
import type { Report } from "../checker/report.ts";
import { supervise } from "../checker/supervise.ts";

const MAX_FILE_BYTES = 1024 * 1024;
/** An endless loop that fills an array ends here, before it takes the machine's memory. */
const MAX_HEAP_MB = 512;

export async function checkFile(name: ExerciseName, path: string): Promise<Report> {
  let source: string;
  try {
    source = await readText(path);
  } catch (error) {
    const hint = "Save the answer as a plain text file.";
    return { passed: [], failure: { title: "Reading the file", problem: (error as Error).message, hint } };
  }
  return supervise(60_000, (onProgress, onCrash) => {
    const child = fork(new URL("child.ts", import.meta.url), {
      execArgv: [...process.execArgv, `--max-old-space-size=${MAX_HEAP_MB}`],
      stdio: ["ignore", "ignore", "ignore", "ipc"],
    });
    child.on("message", onProgress);
    child.on("error", (error) => onCrash(error.message));
    child.on("close", (code, signal) => onCrash(`the process ended with ${signal ?? `code ${code}`}`));
    child.send({ name, source });
    return () => child.kill("SIGKILL");
  });
}

/** Notepad and PowerShell may save UTF-16, which begins with the bytes FF FE. */
async function readText(path: string): Promise<string> {
  if ((await stat(path)).size > MAX_FILE_BYTES) throw new Error(`it is larger than ${MAX_FILE_BYTES} bytes`);
  const bytes = await readFile(path);
  return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8").decode(bytes);
}
