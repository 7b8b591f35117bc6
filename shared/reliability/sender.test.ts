import { expect, test } from "vitest";
import { TokenBucket } from "../token-bucket.ts";
import { Codec } from "../wire/codec.ts";
import { MAX_WINDOW_BYTES, MIN_WINDOW_BYTES } from "./flow-window.ts";
import { Packet, PIECE_BYTES } from "./packet.ts";
import { Sender } from "./sender.ts";

const { frameOf } = new Codec({ At: { delivery: "coalesced" } });

const bucket = (perSecond) => new TokenBucket({ perSecond, capacity: perSecond });

function setUp(options = {}) {
  const packets = [];
  const writes = [];
  const sender = new Sender((packet) => {
    packets.push(packet.frames.map(({ text }) => text));
    packet.writeTo({ write: (bytes) => writes.push(bytes.length) });
  }, options);
  sender.isConnected = true;
  const send = (...texts) => sender.send(new Packet(texts.map((text) => frameOf(text))), 0);
  return { sender, packets, writes, send };
}

test("a resend starts from the other end's count, even in the middle of a packet, and skips ~ frames", () => {
  const { sender, packets, send } = setUp();
  send("A", "~x", "B", "C");
  send("D");
  sender.acknowledge(2, 0);
  sender.acknowledge(1, 0);
  sender.resend(0);
  expect([packets.at(-1), sender.unacked.sent]).toEqual([["C", "D"], 4]);
});

test("past 256 packets frames wait, then leave together on the next ack", () => {
  const { sender, packets, send } = setUp();
  for (let n = 0; n < 259; n++) send(`N${n}`, "~x");
  expect(packets).toHaveLength(256);
  sender.acknowledge(1, 0);
  sender.sendQueued(0);
  expect(packets.slice(256)).toEqual([["N256", "N257", "N258"]]);
});

test("the window starts small, grows with quick acks up to its limit, and shrinks with slow ones", () => {
  const { sender, send } = setUp();
  const inFlightAfterAck = (nowMs, frames = Infinity) => {
    sender.acknowledge(Math.min(sender.unacked.sent, sender.unacked.acknowledged + frames), nowMs);
    while (!sender.isWindowFull) send("A".repeat(16_382));
    return sender.unacked.bytes;
  };
  const quick = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9].map((step) => inFlightAfterAck(step * 10));
  expect([quick[0], quick.at(-1)]).toEqual([MIN_WINDOW_BYTES, MAX_WINDOW_BYTES]);
  const slow = Array.from({ length: 90 }, (_, second) => inFlightAfterAck(1000 + second * 1000, 2));
  expect(slow.at(-1) / (2 * 16_384)).toBeCloseTo(2.5);
});

test("a waiting frame is replaced by a newer one with its key, and ~ frames do not wait", () => {
  const { sender, packets, send } = setUp();
  sender.isConnected = false;
  send("At;1;a", "Note;1", "~Look;1", "At;2;b", "At;1;c");
  sender.isConnected = true;
  sender.sendQueued(0);
  expect([packets, sender.queue.bytes]).toEqual([[["Note;1", "At;2;b", "At;1;c"]], 0]);
});

test("coalescing keeps a queue near the size of what still matters, and only a long one is shortened", () => {
  const { sender, send } = setUp({ shorten: (frames) => frames.filter(({ name }) => name !== "Old") });
  sender.isConnected = false;
  send("Old");
  for (let n = 0; n < 10_000; n++) send(`At;${n % 200};0`);
  expect(sender.queue.length).toBeLessThan(500);
  expect(sender.queue.coalesce()).toHaveLength(201);
  send("A".repeat(70_000));
  expect(sender.queue.coalesce().map(({ name }) => name)).not.toContain("Old");
});

test("a spent rate limit drops ~ frames and delays the rest", () => {
  const { sender, packets, send } = setUp({ byteRate: bucket(100) });
  send("A".repeat(98));
  send("~x", "B");
  expect(packets).toHaveLength(1);
  sender.sendQueued(100);
  expect(packets[1]).toEqual(["B"]);
});

test("a rate limit can count frames", () => {
  const { sender, packets, send } = setUp({ frameRate: bucket(2) });
  send("A", "B", "C");
  sender.sendQueued(500);
  expect(packets).toEqual([["A", "B"], ["C"]]);
});

test("a snapshot goes in small pieces and counts toward neither window nor rate", () => {
  const { sender, packets, writes, send } = setUp({ byteRate: bucket(100) });
  sender.sendSnapshot([frameOf("W".repeat(70_000)), ...Array(3000).fill(frameOf("E".repeat(1000)))], 0);
  send("live");
  expect([Math.max(...writes), packets.at(-1)]).toEqual([PIECE_BYTES, ["live"]]);
});
