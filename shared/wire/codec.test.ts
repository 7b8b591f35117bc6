import { expect, test } from "vitest";
import { Codec } from "./codec.ts";
import { count, number, optional, position, route, text, word } from "./fields.ts";

const codec = new Codec({
  Note: { delivery: "reliable", toRelay: { text: text(5) } },
  Ready: { delivery: "coalesced", toRelay: { id: word }, toClient: { id: word } },
  Score: { delivery: "coalesced", toClient: { id: word, points: count } },
});

test("a codec knows its table and the link messages, and nothing else", () => {
  expect(codec.parseToRelay("Note;a;b")).toEqual({ name: "Note", fields: { text: "a;b" } });
  expect(codec.parseToRelay("Ack;3")).toEqual({ name: "Ack", fields: { received: 3 } });
  for (const unknown of ["Move;me;1;0;1", "Score;1;2"])
    expect(codec.parseToRelay(unknown).code).toBe("unknown-message");
});

test("the coalescing key is the name and the whole first field, and only on the way to a client", () => {
  const frames = [
    codec.toClient("Ready", { id: "12" }),
    codec.toClient("Ready", { id: "13" }),
    codec.toClient("Score", { id: "12", points: 4 }),
    codec.toRelay("Ready", { id: "12" }),
  ];
  expect(frames.map((frame) => frame.coalescingKey)).toEqual(["Ready;12", "Ready;13", "Score;12", undefined]);
});

test.each([
  ["Wave", "droppable"],
  ["~Wave", "reliable"],
  ["Wave", "link"],
])("a row called %s cannot be %s, since a client without it would count differently", (name, delivery) => {
  expect(() => new Codec({ [name]: { delivery } })).toThrow(`not ${delivery}`);
});

test.each([
  [count, 119.5, "is 119.5, not a whole number from 0 up"],
  [count, -1, "is -1, not a whole number from 0 up"],
  [number, "3", 'is "3", not a number'],
  [number, undefined, "is undefined, not a number"],
  [word, "a;b", 'is "a;b", and only a text() field may hold ";"'],
  [word, undefined, "is undefined, not a string"],
  [word, { id: "1" }, "is { id }, not a string"],
  [text(), null, "is null, not a string"],
  [text(2), "abc", "is longer than 2 characters"],
  [position, undefined, "cannot be undefined"],
  [position, { x: 1, y: 2 }, "is undefined, not a number"],
  [route(), [], "is missing"],
  [route(1), Array(3).fill({ x: 0, z: 0 }), "has more than 1 corners"],
  [optional(count), 0.5, "is 0.5, not a whole number from 0 up"],
])("a value that no client could read is not encoded, and its field is named: case %#", (field, value, problem) => {
  const { toClient } = new Codec({ Left: { delivery: "reliable", toClient: { seconds: field } } });
  expect(() => toClient("Left", { seconds: value })).toThrow(`Left's "seconds" ${problem}`);
});

test("a number as a word, and a count with a floating-point error, are readable and so are encoded", () => {
  expect(codec.toClient("Score", { id: 7, points: 0.1 * 3 * 10 }).text).toBe("Score;7;3");
});

test.each([
  [{ note: text(), id: word }, '"note" reads to the end'],
  [{ note: optional(text()), id: optional(word) }, '"note" reads to the end'],
  [{ path: route(), id: word }, '"path" reads to the end'],
  [{ note: text }, '"note" is a function, not a field'],
])("a table that could not be read back is refused: case %#", (fields, problem) => {
  for (const direction of ["toRelay", "toClient"])
    expect(() => new Codec({ Note: { delivery: "reliable", [direction]: fields } })).toThrow(`Note's ${problem}`);
});
