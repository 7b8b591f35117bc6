/** A recording as one text file, for a student to attach to a question. */
import type { Faults } from "../network/faults.ts";
import { isDeflated } from "./read-log.ts";
import { type FrameRecord, type Note, type Recording, readsSpanned, timedFates } from "./recorder.ts";

/** Enough for any chat line. A whole map would make the file hard to read. */
const MAX_CHARACTERS = 1000;

const LEGEND = `Times are seconds since the inspector was opened. Bytes include the length prefix.
> is sent, < is received, and * is an event. Session tokens are masked.`;

/** `facts` become the lines at the top. `token` is also masked where no message should hold it, as in a chat line. */
export function formatTrace({ frames, notes }: Recording, facts: Record<string, string>, token?: string): string {
  const entries = [
    ...frames.map((frame) => ({ key: frame.key, line: frameLine(frame, token) })),
    ...notes.map((note) => ({ key: note.key, line: noteLine(note) })),
  ];
  return [
    ...Object.entries(facts).map(([name, value]) => `${name.padEnd(9)} ${value}`),
    "",
    LEGEND,
    "",
    columns("Time", "Packet", "Bytes", "  Frame"),
    ...entries.sort((a, b) => a.key - b.key).map(({ line }) => line),
    "",
  ].join("\n");
}

export function describeFaults(faults: Faults): string {
  const active = Object.entries(faults).filter(([, value]) => value);
  return active.map(([name, value]) => `${name}=${value}`).join(" ") || "none";
}

function noteLine({ atMs, text }: Note): string {
  return columns(seconds(atMs), "", "", `* ${printable(text)}`);
}

function frameLine(frame: FrameRecord, token: string | undefined): string {
  const { atMs, direction, masked, packet, size } = frame;
  const [arrow, carrier] = direction === "toRelay" ? [">", "write"] : ["<", "read"];
  const text = printable(token ? masked.replaceAll(token, "••••") : masked);
  const details = timedFates(frame).map(({ fate, afterMs }) => `${fate} +${afterMs} ms`);
  if (readsSpanned(frame) > 1) details.push(`in ${readsSpanned(frame)} reads`);
  if (packet && isDeflated(packet)) details.push(`read deflated from ${packet.size} to ${packet.wireBytes} bytes`);
  const line = details.length > 0 ? `${arrow} ${text}   [${details.join(", ")}]` : `${arrow} ${text}`;
  return columns(seconds(atMs), packet ? `${carrier} ${packet.number}` : "", String(size), line);
}

/** Another player's text must not start a line of its own, or control the terminal that shows the file. */
function printable(text: string): string {
  const cut = text.length > MAX_CHARACTERS ? `${text.slice(0, MAX_CHARACTERS)}…` : text;
  return cut.replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, (each) => `\\u{${each.charCodeAt(0).toString(16)}}`);
}

function columns(time: string, packet: string, bytes: string, rest: string): string {
  return `${time.padStart(8)}  ${packet.padEnd(11)} ${bytes.padStart(5)}  ${rest}`;
}

function seconds(ms: number): string {
  return (ms / 1000).toFixed(3);
}
