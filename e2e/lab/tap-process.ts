import { start } from "../support/process.ts";
import { RELAY_BIN } from "../support/relay-process.ts";

/** Runs the built tap on a free port, in front of a port of this machine. */
export async function startTap(relayPort: number, ...flags: (string | number)[]) {
  const tap = start(process.execPath, [RELAY_BIN, "tap", "--listen", 0, "--to", `127.0.0.1:${relayPort}`, ...flags]);
  const [, url = ""] = await tap.printed(/play at (\S+)\n/);
  return { ...tap, url, port: Number(new URL(url).port) };
}
