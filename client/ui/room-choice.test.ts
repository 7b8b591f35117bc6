import { expect, test } from "vitest";
import { isPrivateRoom, roomNameProblem, roomOf } from "../../shared/wire/address.ts";
import { findRooms, newPrivateRoomName, quickMatch } from "./room-choice.ts";

const listOf = (sizes) => Object.entries(sizes).map(([name, players]) => ({ name, players }));
const match = (sizes) => quickMatch(listOf(sizes), "yours");

test("a search finds the exact name first, then the fullest, and a private name is never part of another", () => {
  const rooms = listOf({ "orchard-1": 1, "orchard-12": 5, "orchard-3": 0, "v1.2": 1 });
  const find = (text) => findRooms(rooms, text, "yours").map(({ name }) => name);
  expect(find("orch")).toEqual(["orchard-12", "orchard-1"]);
  expect(find("orchard-1")).toEqual(["orchard-1", "orchard-12"]);
  expect(find("orchard-3")).toEqual(["orchard-3"]);
  expect(find(".2")).toEqual([]);
});

test("picks the fullest room with fewer than ten", () => {
  expect(match({ full: 10, nearly: 9, quiet: 2, yours: 1 })).toBe("nearly");
  expect(match({ full: 10, yours: 11 })).toBeUndefined();
});

test("you do not count toward your own room", () => {
  expect(match({ yours: 1, other: 1 })).toBe("other");
  expect(match({ yours: 10, other: 8 })).toBe("yours");
});

test("never sends you to a room where everyone is away, or to one no better than yours", () => {
  expect(match({ deserted: 0, yours: 1 })).toBeUndefined();
  expect(match({ deserted: 0, yours: 11 })).toBeUndefined();
  expect(match({ other: 2, yours: 3 })).toBe("yours");
});

test("a private room's name is valid, canonical and never the same twice", () => {
  const names = Array.from({ length: 100 }, newPrivateRoomName);
  expect(new Set(names).size).toBe(100);
  for (const name of names) {
    expect(name).toMatch(/^\.[a-z2-7]{20}$/);
    expect([isPrivateRoom(name), roomNameProblem(name)]).toEqual([true, undefined]);
    expect(roomOf(new URL(`http://a.test/?room=${name}`))).toBe(name);
  }
});
