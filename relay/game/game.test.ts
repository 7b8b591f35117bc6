import fc from "fast-check";
import { expect, test } from "vitest";
import { localRoom } from "../../e2e/support/local-room.ts";
import { COURTYARD } from "../../shared/world/courtyard.ts";
import { createBaseGame } from "./base-game.ts";

/** What a client at the origin hears back for these messages, sent when the relay's clock reads 5000. */
function answersTo(...texts) {
  const { clock, rawClient } = localRoom();
  const client = rawClient("Enter;me;0;0;0");
  clock.advance(5000);
  client.frames.length = 0;
  client.send(...texts);
  clock.advance(10);
  return client.frames;
}

test("a good route is passed on as it is, with the real id", () => {
  expect(answersTo("Move;99;4.5;7;-2;2000;0,0;3.5,-0.5")).toEqual(["Move;1;4.5;0;-2;2000;0,0;3.5,-0.5"]);
});

test("a Move with no route is planned silently, from now or from a previous t that is later", () => {
  expect(answersTo("Move;me;1;0;1")).toEqual(["Move;1;1;0;1;5000;0,0"]);
  expect(answersTo("Move;me;1;0;1;5200;0,0", "Move;me;2;0;2")[1]).toBe("Move;1;2;0;2;5200;0,0");
});

test.each([
  [["Move;me;1;0;1;1999;0,0"], "too far back", "Move;1;1;0;1;2000;0,0"],
  [["Move;me;1;0;1;5251;0,0"], "ahead", "Move;1;1;0;1;5000;0,0"],
  [["Move;me;1;0;1;4000;0,0", "Move;me;2;0;2;3999;0,0"], "before", "Move;1;2;0;2;4000;0,0"],
  [["Move;me;1;0;1;4000;0.6,0"], "you were at 0,0", "Move;1;1;0;1;4000;0,0"],
  [["Move;me;1;0;1;4000;0,0;1e13,0"], "leg 1", "Move;1;1;0;1;4000;0,0"],
  [["Move;me;40;0;0.5;4000;0,0"], "leg 1", "Move;1;30.65;0;0.5;4000;0,0"],
])("%j is corrected: %s", (texts, cause, move) => {
  const [error, corrected] = answersTo(...texts).slice(-2);
  expect(error).toMatch(new RegExp(`^Error;corrected;.*${cause}`));
  expect(corrected.slice(0, move.length)).toBe(move);
});

test("small hops do not add up", () => {
  const hops = [0.3, 0.6].map((x) => `Move;me;${x};0;0;5000;${x},0`);
  expect(answersTo(...hops).map((text) => text.split(";")[0])).toEqual(["Move", "Error", "Move"]);
});

test("a second Enter changes nothing, and an aim is clamped to the map", () => {
  expect(answersTo("Enter;me;3;0;3;1;bo", "~Aim;me;99;0;-99")).toEqual(["~Aim;1;32;0;-32"]);
});

test("nobody hears of a connection that never entered, and one inside a wall enters beside it", () => {
  const { clock, rawClient } = localRoom();
  const watcher = rawClient("Enter;me;-31.5;0;0.5;2;");
  rawClient("Hello").socket.close();
  rawClient("Ping;1", "Leave;me");
  clock.advance(70_000);
  expect(watcher.frames.slice(2)).toEqual(["Enter;1;-30.65;0;0.5;2;Walker 1"]);
});

test("the relay never corrects an honest client", () => {
  const coordinate = fc.double({ min: -36, max: 36, noNaN: true });
  const clicks = fc.array(fc.tuple(fc.record({ x: coordinate, z: coordinate }), fc.nat(1500)), { minLength: 20 });
  const property = fc.property(fc.nat(3), fc.nat(400), clicks, (hero, jitterMs, clicks) => {
    const { clock, player } = localRoom();
    const { game, net, link } = player("ann", hero);
    const heard = [];
    net.addListener("Error", ({ text }) => heard.push(text));
    net.addListener("Move", () => heard.push("Move"));
    link.set({ jitterMs });
    for (const [point, waitMs] of clicks) {
      game.walkTo(point);
      clock.advance(waitMs);
    }
    clock.advance(2000);
    expect(heard).toEqual(clicks.map(() => "Move"));
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test("a walk starts no earlier than its walker entered, apart from the error in a new client's clock", () => {
  const { clock, rawClient } = localRoom();
  clock.advance(10_000);
  const [cheat, honest] = [-999_999, 9400].map((t) => rawClient("Enter;me;0;0;0", `Move;me;4;0;0;${t};0,0`));
  clock.advance(100);
  expect(cheat.all("Error;")).toEqual(["Error;corrected;t is before you entered"]);
  expect([honest.all("Error;"), honest.all("Move;")]).toEqual([
    [],
    ["Move;1;4;0;0;10000;0,0", "Move;2;4;0;0;9400;0,0"],
  ]);
});

test("clicks made during a 12 s outage are not corrected", () => {
  const { clock, player } = localRoom();
  const { game, net, link } = player();
  const heard = [];
  for (const name of ["Error", "Move"]) net.addListener(name, () => heard.push(name));
  link.set({ blackHoleUp: true, blackHoleDown: true });
  for (const x of [8, -8, 8]) {
    game.walkTo({ x, z: 0 });
    clock.advance(4000);
  }
  link.set({ blackHoleUp: false, blackHoleDown: false });
  clock.advance(15_000);
  expect(heard).toEqual(["Move", "Move", "Move"]);
});

test.each([
  [undefined, 20_000, 17_000],
  [8000, 20_000, 5000],
  [8000, 400, 19_600],
])("at 20 s, with an outage from %s and maxBackdateMs %i, a walk may start at %i", (outageStartMs, limit, earliest) => {
  const sent = [];
  let nowMs = 0;
  const player = { id: "1", outageStartMs };
  const room = {
    name: "",
    players: new Set([player]),
    nowMs: () => nowMs,
    broadcast: ({ text }) => sent.push(text),
    sendTo() {},
  };
  const { handlers } = createBaseGame(room, COURTYARD, { maxBackdateMs: limit });
  handlers.Enter(player, { at: { x: 0, z: 0 } });
  nowMs = 20_000;
  handlers.Move(player, { to: { x: 1, z: 0 }, t: earliest - 1, route: [{ x: 0, z: 0 }] });
  expect(sent.at(-1)).toBe(`Move;1;1;0;0;${earliest};0,0`);
});

test.each([
  ["\x1b[2J\x1b[1;31mred\x1b[0m", "red"],
  ["\x1b]0;title\x07a\x9b1mb\x00\x08\x7f\x1bc", "abc"],
  ["one\r\ntwo\tthree\u2028four", "one two three four"],
  ["\u202egnp.exe", "gnp.exe"],
  ...["👩🏽‍👩‍👧 ❤️ 1️⃣ 🏴󠁧󠁢󠁳󠁣󠁴󠁿", "می\u200cخواهم \u200fשלום!"].map((text) => [text, text]),
])("%j is passed on as %j, in chat and in a name", (text, cleaned) => {
  expect(answersTo(`Say;me;${text}`, `Profile;me;0;${text}`)).toEqual([`Say;1;${cleaned}`, `Profile;1;0;${cleaned}`]);
});

test.each(["", " ", "\u200b\u200d", "\u3164", "\u2800", "\ufe0f\u0301", "\x1b[0m"])("%j is no name", (name) => {
  const { clock, rawClient } = localRoom();
  const client = rawClient(`Enter;me;0;0;0;0;${name}`, "Profile;me;0;Ann", `Profile;me;0;${name}`);
  clock.advance(100);
  expect(client.frames.slice(2)).toEqual(["Enter;1;0;0;0;0;Walker 1", "Profile;1;0;Ann", "Profile;1;0;Ann"]);
});

test("no two players get the same numbered name, whichever comes first", () => {
  const { clock, rawClient } = localRoom();
  const first = rawClient("Enter;me;0;0;0;0;Walker 2");
  rawClient("Enter;me");
  rawClient("Enter;me;0;0;0;0;Walker 2");
  clock.advance(100);
  expect(first.all("Enter;").map((text) => text.split(";").at(-1))).toEqual(["Walker 2", "Walker 3", "Walker 4"]);
});
