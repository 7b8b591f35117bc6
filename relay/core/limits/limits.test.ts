/** One buggy client costs only itself. */
import { expect, test } from "vitest";
import { frameOf, tokenOf, toyRoom } from "../../../e2e/support/toy-game.ts";
import { LOCAL_URL } from "../../../lab/network/local-relay.ts";
import { budgetForHeap } from "./heap.ts";

/** A session that was there for `stayMs` and then dropped. */
function held({ clock, rawClient }, stayMs, ...texts) {
  const client = rawClient(...texts, "Hello");
  clock.advance(stayMs);
  client.send("Ack;0");
  client.socket.close();
  clock.advance(1);
  return client;
}

const isKept = ({ relay }, client) => relay.core.peers.byToken.has(tokenOf(client));

test("a reconnect loop leaves at most 100 held sessions, and an honest one outlasts them", () => {
  const toy = toyRoom();
  const honest = held(toy, 2000);
  for (let n = 0; n < 1000; n++) held(toy, 1);
  expect([toy.relay.core.peers.all.size, isKept(toy, honest)]).toEqual([100, true]);
});

test("a crowd that drops just after it joined keeps every session", () => {
  const toy = toyRoom();
  const crowd = Array.from({ length: 300 }, () => toy.rawClient("Hello"));
  toy.clock.advance(10);
  for (const client of crowd) client.socket.close();
  toy.clock.advance(5000);
  expect(crowd.every((client) => isKept(toy, client))).toBe(true);
});

test("on a full relay, the held session that was connected for the shortest time gives way", () => {
  const toy = toyRoom({ maxClients: 3 });
  const sessions = [held(toy, 4000), held(toy, 1000), held(toy, 3000)];
  const newcomer = toy.rawClient("Hello");
  toy.clock.advance(10);
  expect([newcomer, ...sessions].map((client) => isKept(toy, client))).toEqual([true, true, false, true]);
});

test("past the memory budget, those who hold the most go, and the total comes back under it", () => {
  const memoryBytes = 8 * 1024 * 1024;
  const refusals = new Set();
  const snapshot = () => Array.from({ length: 100 }, () => frameOf("x".repeat(2000)));
  const toy = toyRoom({ memoryBytes, snapshot, events: { onRefusal: ({ text }) => refusals.add(text.split(".")[0]) } });
  const honest = held(toy, 4000);
  for (let n = 0; n < 90; n++) held(toy, 1, `${LOCAL_URL}?room=${n}`);
  toy.clock.advance(2000);
  expect([...refusals]).toEqual(["the relay is over its memory budget of 8 MiB"]);
  expect(toy.relay.core.memoryBytes).toBeLessThanOrEqual(memoryBytes);
  expect(toy.relay.core.memoryBytes).toBeGreaterThan(memoryBytes / 2);
  expect(isKept(toy, honest)).toBe(true);
});

test("closing a client that does not read leaves the budget's sum correct for everyone else", () => {
  const toy = toyRoom({ memoryBytes: 1 });
  const stalled = toy.rawClient("Hello");
  stalled.relaySide.bufferedBytes = () => 5 * 1024 * 1024;
  held(toy, 10, `${LOCAL_URL}?room=other`);
  toy.clock.advance(1000);
  expect([toy.relay.core.peers.all.size, toy.relay.core.memoryBytes]).toEqual([1, 0]);
});

test("a closed client leaves at once: its slow work is dropped, and its other messages are not", () => {
  const { clock, relay, rawClient, log } = toyRoom();
  const other = rawClient("Ack;0");
  rawClient(...Array(300).fill("Think;5"), "Shout;last words").socket.close();
  clock.advance(10);
  expect([log, relay.core.rooms.get("lobby").size]).toEqual([["left 2"], 1]);
  expect(other.frames.slice(1)).toEqual(["Shout;2;last words"]);
});

test("slow work is shared fairly, and held sessions take little of the time", () => {
  const { clock, rawClient } = toyRoom();
  const flood = Array(300).fill("Think;5");
  for (let n = 0; n < 50; n++) rawClient("Hello", ...flood).socket.close();
  rawClient(...flood);
  clock.advance(100);
  const honest = rawClient(`${LOCAL_URL}?room=other`, "Think;5", "Think;5");
  clock.advance(40);
  expect(honest.all("Think;")).toHaveLength(2);
});

test("a player who resumes does not wait behind the slow work of held sessions", () => {
  const { clock, rawClient } = toyRoom();
  const first = rawClient("Hello");
  clock.advance(10);
  for (let n = 0; n < 90; n++) rawClient("Hello", ...Array(100).fill("Think;5")).socket.close();
  first.send("Think;1", "Think;2", "Think;3");
  first.socket.close();
  clock.advance(50);
  const back = rawClient(`Hello;${tokenOf(first)};0`, "Shout;back");
  clock.advance(100);
  expect(back.all("Shout;")).toEqual(["Shout;1;back"]);
});

test("what a session said before it dropped is still handled, in order", () => {
  const { clock, rawClient, log } = toyRoom();
  const other = rawClient("Ack;0");
  rawClient("Hello", "Think;5", "Think;6", "Shout;after", "Quit").socket.close();
  clock.advance(200);
  expect([other.frames.slice(1), log.at(-1)]).toEqual([["Think;2;5", "Think;2;6", "Shout;2;after"], "left 2"]);
});

test("a session on a slow line stays within 3 s of a flood of large coalesced frames", () => {
  const toy = toyRoom();
  const { net, link } = toy.netManager();
  let [lateMs, heard] = [0, 0];
  net.watcher = {
    onFrameIn(text) {
      if (!/^(Pose|Shout);/.test(text)) return;
      lateMs = Math.max(lateMs, toy.clock.nowMs() - Number(text.split(";")[2]));
      if (text.startsWith("Shout")) heard++;
    },
  };
  link.set({ bytesPerSecond: 32_000, latencyMs: 20 });
  net.connect(LOCAL_URL);
  const flooder = toy.rawClient("Ack;0");
  toy.clock.advance(200);
  for (let step = 0; step < 3000; step++) {
    flooder.send(step % 50 ? `Pose;${toy.clock.nowMs()};${"0".repeat(2400)}` : `Shout;${toy.clock.nowMs()}`);
    toy.clock.advance(20);
  }
  toy.clock.advance(4000);
  expect([heard, toy.relay.core.services.traffic.resumes]).toEqual([60, 0]);
  expect(lateMs).toBeLessThan(3000);
});

test("the relay's own pause costs nobody their connection, their grace or their rate", () => {
  const toy = toyRoom();
  const away = held(toy, 1000);
  const [plain, session] = [toy.rawClient("Ack;0"), toy.rawClient("Hello")];
  toy.clock.advance(10);
  toy.clock.spend(120_000);
  plain.send(...Array(1200).fill("Pose;a"));
  toy.clock.advance(2000);
  expect([plain.closed, session.closed, isKept(toy, away)]).toEqual([false, false, true]);
  plain.send("Ping;1");
  toy.clock.advance(0);
  expect(Number(plain.all("Pong;")[0].split(";")[2])).toBe(toy.clock.nowMs());
});

test("a game is told when an outage began, for as long as messages may be late because of it", () => {
  const starts = [];
  const { clock, rawClient } = toyRoom({ onShout: ({ player }) => starts.push(player.outageStartMs) });
  const plain = rawClient("Ack;0");
  const first = rawClient("Hello");
  clock.advance(1000);
  first.send("Shout;live");
  first.socket.close();
  clock.advance(20_000);
  const back = rawClient(`Hello;${tokenOf(first)};0`, "Shout;late");
  plain.send("Shout;only idle");
  for (let second = 0; second < 12; second++) {
    back.send("Ack;0");
    clock.advance(1000);
  }
  back.send("Shout;live again");
  clock.advance(0);
  expect(starts).toEqual([undefined, 1000, undefined, undefined]);
});

const from = (address) => `${LOCAL_URL}?from=${address}`;

test("a client that sends 50 frames a second outlasts a stall of 9 s, in however many reads they then arrive", () => {
  const { clock, rawClient } = toyRoom();
  const client = rawClient("Ack;0");
  const sendSteadily = () => {
    for (let n = 0; n < 500; n++, clock.advance(20)) client.send("Pose;a");
  };
  sendSteadily();
  clock.advance(9000);
  for (let n = 0; n < 450; n++) client.send("Pose;a");
  client.send("Shout;after");
  sendSteadily();
  expect([client.closed, client.all("Shout;")]).toEqual([false, ["Shout;1;after"]]);
});

test("short silences do not add up to a larger burst", () => {
  const { clock, rawClient } = toyRoom();
  const client = rawClient("Ack;0");
  for (let n = 0; n < 100; n++, clock.advance(1000)) client.send("Pose;a");
  client.send(...Array(461).fill("Pose;a"));
  clock.advance(1);
  expect(client.all("Close;too-fast;")).toHaveLength(1);
});

test.each([
  ["plain clients", "Pose;a"],
  ["sessions that have gone silent", "Hello"],
])("a loop that keeps %s connected gives way to another machine, and evicts nobody", (_, first) => {
  const toy = toyRoom({ maxClients: 10 });
  const away = held(toy, 1000, from("class"));
  const loop = Array.from({ length: 20 }, () => toy.rawClient(from("loop"), first));
  toy.clock.advance(3000);
  const newcomer = toy.rawClient(from("class"), "Hello");
  toy.clock.advance(10);
  expect([isKept(toy, away), isKept(toy, newcomer)]).toEqual([true, true]);
  expect(loop.filter((client) => client.all("Close;full;").length === 0)).toHaveLength(8);
});

test.each([
  ["sessions that keep up, for another machine", "Hello", "other"],
  ["plain clients, for their own address", "Pose;a", "class"],
])("on a full relay these do not give way: %s", (_, first, newcomerAddress) => {
  const { clock, rawClient } = toyRoom({ maxClients: 5 });
  const present = Array.from({ length: 5 }, () => rawClient(from("class"), first));
  clock.advance(1000);
  const newcomer = rawClient(from(newcomerAddress), "Hello");
  clock.advance(10);
  expect([present.some(({ closed }) => closed), newcomer.all("Close;full;").length]).toEqual([false, 1]);
});

test("a loop of sessions that each last 3 s gives way first, and leaves 100 when it stops", () => {
  const toy = toyRoom();
  const startSessions = (count) => {
    for (let n = 0; n < count; n++, toy.clock.advance(15)) {
      const client = toy.rawClient(from("loop"), "Hello");
      toy.clock.after(3000, () => client.socket.close(client.send("Ack;0")));
    }
  };
  startSessions(400);
  const honest = held(toy, 2000, from("class"));
  startSessions(400);
  toy.clock.advance(4000);
  expect([toy.relay.core.peers.held.size, isKept(toy, honest)]).toEqual([100, true]);
});

test("one newcomer costs a crowd that has just dropped one session, not all that are over the limit", () => {
  const toy = toyRoom();
  const crowd = Array.from({ length: 300 }, () => toy.rawClient("Hello"));
  toy.clock.advance(10);
  for (const client of crowd) client.socket.close();
  toy.rawClient("Hello");
  toy.clock.advance(1000);
  expect(crowd.filter((client) => isKept(toy, client)).length).toBe(299);
});

test("past the memory budget, the address that holds the most gives way, and in it the player who holds the most", () => {
  const toy = toyRoom({ memoryBytes: 1_000_000 });
  const holding = (address, bytes) => {
    const client = toy.rawClient(from(address), "Pose;a");
    client.relaySide.bufferedBytes = () => bytes;
    return client;
  };
  const old = [holding("alone", 400_000), holding("loop", 200_000), holding("loop", 300_000)];
  toy.clock.advance(60_900);
  const young = [holding("class", 6000), holding("loop", 150_000)];
  toy.clock.advance(200);
  expect([...old, ...young].map(({ closed }) => closed)).toEqual([false, false, true, false, false]);
});

test.each([
  ["Node 24, 64 MiB of old space", 64 + 192, 16],
  ["Node 24, 512 MiB", 512 + 192, 128],
  ["Node 20, 64 MiB", 64 + 48, 7],
])("the memory budget is at most a quarter of the old space: %s", (_, limitMib, budgetMib) => {
  expect(budgetForHeap(limitMib * 2 ** 20)).toBe(budgetMib * 2 ** 20);
});

test("a session on a link of 800 bytes a second catches up once the room is quiet", () => {
  const toy = toyRoom();
  const { net, link } = toy.netManager();
  const heard = [];
  net.watcher = { onFrameIn: (text) => text.startsWith("Shout;") && heard.push(text) };
  link.set({ bytesPerSecond: 800, latencyMs: 20 });
  net.connect(LOCAL_URL);
  const talker = toy.rawClient("Ack;0");
  toy.clock.advance(500);
  talker.send(...Array.from({ length: 200 }, (_, n) => `Shout;${n} ${"x".repeat(400)}`));
  toy.clock.advance(130_000);
  expect([heard, net.phase.kind]).toEqual([talker.all("Shout;"), "online"]);
  expect(heard).toHaveLength(200);
  // The first packets are too large for this link. After those, the pieces are small enough.
  expect(toy.relay.core.services.traffic.resumes).toBe(1);
});

test("a player's queued work runs first in, first out, and ahead of their next message", () => {
  const done = [];
  const onShout = ({ room, player, text }) => {
    for (const n of [1, 2, 3]) room.queueWork(player, () => done.push(text + n));
  };
  const { clock, rawClient } = toyRoom({ onShout });
  rawClient("Shout;a", "Shout;b");
  clock.advance(10);
  expect(done).toEqual(["a1", "a2", "a3", "b1", "b2", "b3"]);
});
