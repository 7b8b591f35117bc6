import { expect, test } from "vitest";
import { toyRoom } from "../../e2e/support/toy-game.ts";
import { linkCodec } from "../../shared/wire/codec.ts";
import { hex } from "../../shared/wire/hex.ts";
import { PacketPool } from "./packet-pool.ts";

const { frameOf } = linkCodec;
const frames = [frameOf("A"), frameOf("~B")];

test("a packet goes back only when its last holder lets go", () => {
  const pool = new PacketPool({ initial: 1 });
  const packet = pool.pack(frames);
  packet.retain();
  packet.release();
  expect([pool.inUse, hex(packet.bytes)]).toEqual([1, "01 00 41 02 00 7e 42"]);
  packet.release();
  expect([pool.inUse, pool.idle]).toEqual([0, 1]);
});

test("a stale packet fails loudly, even once its memory is in use again", () => {
  const pool = new PacketPool({ initial: 1 });
  const stale = pool.pack(frames);
  stale.release();
  pool.pack(frames);
  for (const misuse of [stale.release, () => stale.retain(), () => stale.bytes]) {
    expect(misuse).toThrow("after its last release");
  }
});

test("hits and misses are counted, and idle buffers are bounded in number", () => {
  const pool = new PacketPool({ initial: 2, max: 3 });
  for (const packet of Array.from({ length: 5 }, () => pool.pack(frames))) packet.release();
  expect([pool.hits, pool.misses, pool.idle]).toEqual([2, 3, 3]);
});

test("large buffers are bounded in bytes, and not lent to small packets", () => {
  const pool = new PacketPool({ initial: 0 });
  const large = [frameOf("x".repeat(60_000))];
  for (const packet of Array.from({ length: 40 }, () => pool.pack(large))) packet.release();
  expect(pool.idle).toBe(32);
  expect(pool.pack(frames).bytes.buffer.byteLength).toBe(256);
});

test("a broadcast is one buffer, held until the last socket has sent it", () => {
  const { clock, relay, rawClient } = toyRoom();
  const { pool } = relay.writer;
  const [, slow, slower] = [rawClient("Hello"), rawClient("Ack;0"), rawClient("Ack;0")];
  clock.advance(10);
  for (const { relaySide } of [slow, slower]) relaySide.setStalled(true);
  slow.send("Shout;hi");
  const inUse = [slow, slower].map(({ relaySide }) => {
    clock.advance(10);
    relaySide.setStalled(false);
    return pool.inUse;
  });
  clock.advance(10);
  expect([...inUse, pool.inUse]).toEqual([1, 1, 0]);
});
