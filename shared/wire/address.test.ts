import fc from "fast-check";
import { expect, test } from "vitest";
import { canonicalRoomName, roomOf, socketUrl } from "./address.ts";

test.each([
  ["http://host:81", undefined, "ws://host:81/ws?room=lobby"],
  ["https://host/game/", "a b&c", "wss://host/game/ws?room=a%20b%26c"],
  ["wss://host/game/ws?room=x", undefined, "wss://host/game/ws?room=x"],
  ["ws://host/news", "y", "ws://host/news/ws?room=y"],
])("%s with room %s is %s", (relay, room, expected) => {
  expect(socketUrl(relay, room)).toBe(expected);
});

test.each([
  ["lobby ", "lobby"],
  ["5B", "5b"],
  ["CAFE\u0301", "caf\u00e9"],
  [" back\u00a0\t row\n", "back row"],
  ["a\x1b[2J\x00\u202e\u200bb", "a[2jb"],
  ["\ufeff .Secret", ".secret"],
  ["", "lobby"],
  [" \u200d\u3164", "lobby"],
  ["👩\u200d🚀❤\ufe0f", "👩\u200d🚀❤"],
  ["Ann’s", "ann's"],
  ["６Ｃ", "6c"],
  ["．secret", ".secret"],
  ["。秘密", ".秘密"],
  ["ｶﾞ", "ガ"],
  ["می\u200cروم", "می\u200cروم"],
  ["五班；…", "五班；…"],
])("a URL that asks for %j is in the room %j", (typed, expected) => {
  expect(roomOf(new URL(socketUrl("ws://host", typed)))).toBe(expected);
});

test("a canonical name stays as it is, so the page and every relay agree", () => {
  const awkward = fc.constantFrom(..."İẞΣÅJＡ｡ｶﾞ’\ufe0f \t\u0301\u030c\u0307\u200b\u200d\x1b");
  const names = fc.string({ unit: fc.oneof(awkward, fc.string({ unit: "binary", maxLength: 1 })) });
  fc.assert(
    fc.property(names.map(canonicalRoomName), (name) => canonicalRoomName(name) === name),
    { seed: 1, numRuns: 2000 },
  );
});
