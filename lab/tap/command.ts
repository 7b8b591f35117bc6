/** The `wirewalk tap` command's flags. The tap itself is loaded only if it runs. */
import { Command, InvalidArgumentError } from "commander";
import { wholeNumber } from "../../relay/cli/values.ts";
import type { RelayAddress } from "./bridge.ts";

const MAX_PORT = 65_535;
const MAX_DELAY_MS = 60_000;

interface Flags {
  listen: number;
  to: RelayAddress;
  split?: number;
  glue?: number;
  latency?: number;
  cutEvery?: number;
}

export function tapCommand(): Command {
  const delay = wholeNumber(0, MAX_DELAY_MS);
  return new Command("tap")
    .description("Stands between a TCP client and a relay, prints every read, and serves the game's page.")
    .requiredOption("--listen <port>", "for clients and the page; 0 picks a free one", wholeNumber(0, MAX_PORT))
    .requiredOption("--to <host:port>", "the relay's raw TCP port", relayAddress)
    .option("--split <bytes>", "pass on at most this many bytes at a time", wholeNumber(1, 65_536))
    .option("--glue <ms>", "pass bytes on only this often, all together", delay)
    .option("--latency <ms>", "delay each direction by this much", delay)
    .option("--cut-every <seconds>", "cut each connection when it is this old", seconds)
    .action(async ({ listen, to, split = 0, glue = 0, latency = 0, cutEvery }: Flags, command: Command) => {
      const { runTap } = await import("./tap.ts");
      const faults = { splitBytes: split, glueMs: glue, latencyMs: latency };
      await runTap({ port: listen, relay: to, faults, cutAfterMs: cutEvery && cutEvery * 1000 }).catch((error: Error) =>
        command.error(`error: ${error.message}`),
      );
    });
}

function relayAddress(text: string): RelayAddress {
  const url = URL.parse(`tcp://${text}`);
  if (url?.host !== text || !Number(url.port)) {
    throw new InvalidArgumentError("It must be a host and a port, such as 127.0.0.1:9000.");
  }
  return { host: url.hostname.replace(/^\[|\]$/g, ""), port: Number(url.port) };
}

function seconds(text: string): number {
  if (Number(text) >= 0.1 && Number(text) <= 86_400) return Number(text);
  throw new InvalidArgumentError("It must be a number from 0.1 to 86400.");
}
