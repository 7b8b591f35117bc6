/** The messages that every game has. A codec adds them to the table that it is given. */
import { count, number, optional, text, word } from "./fields.ts";
import type { MessageTable } from "./table.ts";

export const LINK_MESSAGES = {
  Hello: { delivery: "link", toRelay: { token: optional(word), received: optional(count) } },
  Welcome: { delivery: "link", toClient: { id: word, token: word, received: count, now: number } },
  Ack: { delivery: "link", toRelay: { received: count }, toClient: { received: count } },
  Ping: { delivery: "link", toRelay: { echo: word } },
  Pong: { delivery: "link", toClient: { echo: word, now: number } },
  Close: { delivery: "link", toClient: { code: word, text: text() } },
} as const satisfies MessageTable;

export const BUILT_IN_MESSAGES = {
  ...LINK_MESSAGES,
  /** The answer to a message that was refused. It keeps its place among the game's messages, so it is reliable. */
  Error: { delivery: "reliable", toClient: { code: word, text: text() } },
} as const satisfies MessageTable;

export type LinkName = keyof typeof LINK_MESSAGES;

export type CloseCode =
  | "bad-frame"
  | "bad-ack"
  | "too-fast"
  | "timeout"
  | "replaced"
  | "overflow"
  | "full"
  | "bad-room"
  | "refused"
  | "moved"
  | "unavailable"
  | "shutdown";

/** What a `Close` says. */
export interface Refusal {
  code: CloseCode;
  text: string;
}
