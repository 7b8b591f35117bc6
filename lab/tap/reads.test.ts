import { expect, test } from "vitest";
import { encodeFrame } from "../../shared/wire/frames.ts";
import { ReadDecoder, showRead } from "./reads.ts";

const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));

function printed(bytes, bytesARead = bytes.length) {
  const decoder = new ReadDecoder(4096);
  const lines = [];
  for (let at = 0; at < bytes.length; at += bytesARead) {
    lines.push(...showRead(decoder.read(bytes.subarray(at, at + bytesARead))));
  }
  return lines;
}

test("a read shows its hex, the frames that it completed, and what is left over", () => {
  expect(printed(join(encodeFrame("Say;é"), encodeFrame("Ack;1")), 11)).toEqual([
    "hex    06 00 53 61 79 3b c3 a9 05 00 41",
    "frame  Say;é",
    "left   3 bytes",
    "hex    63 6b 3b 31",
    "frame  Ack;1",
  ]);
});

test.each([1, 3, 10, 1000])("no byte of a token is shown, in reads of %i", (bytesARead) => {
  const token = "Z".repeat(22);
  const texts = [`Hello;${token};4`, `Welcome;12;${token};0;0`, `PlayerKey;${token}`];
  const streams = texts.flatMap((text) => [encodeFrame(text), join([text.length, 0, 0, 0], text), join(text)]);
  for (const stream of streams) {
    const shown = printed(stream, bytesARead).join("\n");
    expect(shown).not.toMatch(/5a|Z/);
    expect(
      shown
        .match(/hex .*|^ {7}.*/gm)
        .join()
        .match(/••/g),
    ).toHaveLength(22);
  }
});

test("a chat line cannot control the terminal, and a long frame is cut", () => {
  expect(printed(encodeFrame("Say;\x1b[2J\n")).at(-1)).toBe("frame  Say;\\u{1b}[2J\\u{a}");
  expect(printed(encodeFrame("World;".padEnd(4000, "#"))).slice(4)).toEqual([
    "       … and 3906 bytes more",
    `frame  ${"World;".padEnd(120, "#")}…`,
  ]);
});

test("a count that broke only the next frame is named once", () => {
  const errors = printed(join([10, 0], "Say;me;你好吗"), 1).filter((line) => line.startsWith("error"));
  expect(errors).toEqual([expect.stringMatching(/It starts 0a 00 53.*counts characters/)]);
});
