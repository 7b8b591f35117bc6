import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, test } from "vitest";
import { encodeFrame } from "../../shared/wire/frames.ts";
import { mustSkip, skipUnlessCi } from "../support/programs.ts";
import { clearStage, player, rawSocket, relayWith, run, scratchFolder, succeed } from "./stage.ts";

afterAll(clearStage);

const runClient = (relay, options) =>
  succeed("python3", ["examples/python/client.py", "127.0.0.1", relay.tcpPort], options);

test.concurrent("the Python client walks, talks and leaves, and reads a long frame", async ({ expect, task, skip }) => {
  skip(mustSkip(task.name, "python3"));
  const map = join(scratchFolder(), "map.txt");
  writeFileSync(map, `${".".repeat(256)}\n`.repeat(256));
  const relay = await relayWith("--tcp-port", 0, "--map", map);
  const tab = await player(relay);
  const printed = await runClient(relay);

  const walk = ["Enter;2;0;0;0;1;Python", expect.stringMatching(/^Move;2;4;0;-2.5;/), "Say;2;Grüße", "Leave;2"];
  await expect.poll(() => tab.frames.slice(-4)).toEqual(walk);
  const got = [...printed.matchAll(/^got +(.*)$/gm)].map(([, text]) => text);
  expect(got[1]).toMatch(/^World;lobby;256;256;\.+$/);
  expect(got.slice(-4)).toEqual(walk);
});

test.concurrent("the Python client prints any text on a GBK or cp1252 console", async ({ expect, task, skip }) => {
  skip(mustSkip(task.name, "python3"));
  const relay = await relayWith("--tcp-port", 0);
  const other = await rawSocket(relay.tcpPort);
  other.send("Enter;me;0;0;0;0;李😀");
  await expect.poll(() => other.all("Enter")).toHaveLength(1);
  const runOn = (encoding) => runClient(relay, { env: { ...process.env, PYTHONIOENCODING: encoding } });
  const [gbk, cp1252] = await Promise.all(["gbk", "cp1252"].map(runOn));
  expect(gbk).toContain("\\xdfe");
  expect(cp1252).toContain("\\u674e\\U0001f600");
});

test.concurrent("the docs' tshark command shows the Python client's frames, and the relay's FIN", async ({
  expect,
  task,
  skip,
}) => {
  skip(mustSkip(task.name, "python3", "tshark"));
  const mayCapture = process.platform === "linux" && process.getuid() === 0;
  skip(!mayCapture && skipUnlessCi(task.name, "be root on Linux, since it captures packets"));
  const relay = await relayWith("--tcp-port", 0);
  const [, command] = /^tshark (.+)$/m.exec(readFileSync("docs/hosting.md", "utf8"));
  const words = command.match(/"[^"]+"|\S+/g).map((word) => word.replaceAll('"', "").replace("8888", relay.tcpPort));
  expect(words).toContain(`tcp port ${relay.tcpPort}`);
  const tshark = run("tshark", words, { stopWith: "SIGINT" });
  // It says that it is capturing a little before it is, so knock until a packet shows.
  const knock = () => rawSocket(relay.tcpPort).then(tshark.output);
  await expect.poll(knock, { interval: 200 }).toMatch(/^\d+\t/m);

  await runClient(relay);
  for (const text of ["Move;me;4;0;-2.5", "Say;me;Grüße", "Leave;1"]) {
    await expect.poll(tshark.output).toContain(Buffer.from(encodeFrame(text)).toString("hex"));
  }
  await expect.poll(tshark.output).toMatch(new RegExp(`^${relay.tcpPort}\\t\\S*F\\t`, "m"));
});
