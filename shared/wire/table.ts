/** A message table says what each message holds. A message's text is `Name;field;field…`, in the table's order. */
import type { Field } from "./fields.ts";

export type Delivery =
  /** Arrives once and in order, whatever happens to the link. */
  | "reliable"
  /** Reliable, but while it waits at the relay, a newer one with the same name and id replaces it. */
  | "coalesced"
  /** Dropped when the link is busy or down. Its name starts with `~`, so any client can tell. */
  | "droppable"
  /** About the link itself. It never waits and is never resent. */
  | "link";

/** Both ends count these frames, and the counts do the work of sequence numbers. */
export function isCounted(delivery: Delivery): boolean {
  return delivery === "reliable" || delivery === "coalesced";
}

export type Direction = "toRelay" | "toClient";
export type Row = { delivery: Delivery } & { [D in Direction]?: Record<string, Field<unknown>> };
export type MessageTable = Record<string, Row>;
/** The table of a game that adds no message of its own. */
export type NoRows = Record<never, Row>;

// The types below are read from a table, so the table is the only place that lists a message's fields.

type ValueOf<F> = F extends { read(parts: string[]): infer T } ? T : never;
type ValuesOf<L> = { [K in keyof L as undefined extends ValueOf<L[K]> ? never : K]: ValueOf<L[K]> } & {
  [K in keyof L as undefined extends ValueOf<L[K]> ? K : never]?: ValueOf<L[K]>;
};

/** Message name → its fields, for the messages of `Table` that go in direction `D`. */
export type Messages<Table, D extends Direction> = {
  [N in keyof Table as D extends keyof Table[N] ? N : never]: ValuesOf<Table[N][D & keyof Table[N]]>;
};

/** One parsed message out of `Messages`. Checking `name` narrows `fields`. */
export type Message<Fields> = { [N in keyof Fields]: { name: N; fields: Fields[N] } }[keyof Fields];
