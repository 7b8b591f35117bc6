/** What the relay prints: lines for a person on a terminal, and JSON for anything else. */
import type { AddressInfo } from "node:net";
import { type LogFn, type Logger, levels, pino } from "pino";
import type { RunningRelay } from "../create-relay.ts";
import { isLoopback } from "../http/urls.ts";
import { Output } from "./output.ts";
import { Repeats } from "./repeats.ts";

export type LogFormat = "pretty" | "json";

/** Characters that could move a terminal's cursor, change its colours, or reverse the text. */
const CONTROLS = /(?!\n)[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;
const LOOPBACK_NOTE = "Only this machine can connect. To let others in, use npm run class, or set HOST to 0.0.0.0";

function escapeControls(text: string): string {
  return text.replace(CONTROLS, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Call `flush` before the process exits. */
export async function createLog(format: LogFormat): Promise<{ log: Logger; flush(): Promise<void> }> {
  const output = new Output();
  const repeats = new Repeats();
  const render = format === "json" ? escapeControls : await prettyRenderer();

  /** Warnings and errors are of one kind if they have the same message and `code`. */
  function logMethod(this: Logger, args: Parameters<LogFn>, print: LogFn, level: number): void {
    const [fields, message] = args as [{ code?: string }, string];
    const summarize = (count: number): void => print.call(this, { ...fields, repeats: count }, message);
    const isInfo = levels.labels[level] === "info";
    if (isInfo || repeats.shouldPrint(`${message} ${fields.code}`, summarize)) print.apply(this, args);
  }

  const log = pino({ base: undefined, hooks: { logMethod } }, { write: (line) => output.write(render(line)) });
  output.onDropped = (lines) => log.warn({ lines }, "dropped log lines while the output was not being read");
  return {
    log,
    flush() {
      repeats.flush();
      return output.flush();
    },
  };
}

async function prettyRenderer(): Promise<(line: string) => string> {
  const { prettyFactory } = await import("pino-pretty");
  const pretty = prettyFactory({ singleLine: true, translateTime: "SYS:HH:MM:ss.l" });
  return (line) => pretty(JSON.parse(line, (_, value) => (typeof value === "string" ? escapeControls(value) : value)));
}

export async function announce(
  { url, lanUrls, tcpPort, server, notes }: RunningRelay,
  log: Logger,
  format: LogFormat,
): Promise<void> {
  const headline = `Wirewalk is at ${url}`;
  const note = isLoopback((server.address() as AddressInfo).address) ? LOOPBACK_NOTE : undefined;
  if (format === "json") {
    log.info({ url, lanUrls, tcpPort, note }, headline);
    for (const line of notes) log.info(line);
    return;
  }
  const lines = [headline, `Watch it run at ${url}monitor`, ...notes];
  if (tcpPort !== undefined) lines.push(`Raw TCP is on port ${tcpPort}`);
  if (note) lines.push(note);
  if (lanUrls[0]) {
    const { renderANSI } = await import("uqr");
    lines.push(`On your network: ${lanUrls.join(" or ")}`, "", renderANSI(lanUrls[0], { border: 2 }));
  }
  console.log(lines.join("\n"));
}
