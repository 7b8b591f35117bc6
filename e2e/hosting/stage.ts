/** Real parts for one test, all on loopback. Call `clearStage` after each test. */

import { once } from "node:events";
import { mkdtempSync, readFileSync, realpathSync } from "node:fs";
import { rm } from "node:fs/promises";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { encodeFrame, FrameDecoder } from "../../shared/wire/frames.ts";
import { freePort } from "../support/free-port.ts";
import { plainClient } from "../support/plain-client.ts";
import { start } from "../support/process.ts";
import { RELAY_BIN, whenListening } from "../support/relay-process.ts";

const undos = [];

export function afterwards(undo) {
  undos.push(undo);
}

export async function clearStage() {
  for (const undo of undos.splice(0).reverse()) await undo();
}

export function run(program, words, { stopWith = "SIGKILL", ...options } = {}) {
  const running = start(program, words, options);
  afterwards(() => running.stop(stopWith));
  return running;
}

/** Runs a program to its end, which must be a good one, and returns what it printed. */
export async function succeed(program, words, options?) {
  const running = run(program, words, options);
  if ((await running.exited) !== 0) throw new Error(`${program} ${words.join(" ")} failed: ${running.output()}`);
  return running.output();
}

export function wirewalk(words, options?) {
  return run(process.execPath, [RELAY_BIN, ...words], options);
}

export async function relayWith(...flags) {
  return whenListening(wirewalk(["--port", await freePort(), ...flags]));
}

export function scratchFolder() {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), "wirewalk-")));
  afterwards(() => rm(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** The first block of docs/hosting.md in that language. */
export function docsExample(language) {
  return readFileSync("docs/hosting.md", "utf8").split(`\`\`\`${language}\n`)[1].split("```")[0];
}

export async function getJson(relay, path) {
  return (await fetch(relay.url + path)).json();
}

/** A plain client that has been answered: it is in the room, or has been told why not. */
export async function player(relay, room?, options?) {
  const client = await plainClient(relay.url, room, options);
  afterwards(() => client.socket.terminate());
  client.send("Enter;me");
  await once(client.socket, "message");
  return client;
}

export async function rawSocket(port, options?) {
  const socket = connect({ port, host: "127.0.0.1", noDelay: true, ...options });
  afterwards(() => socket.destroy());
  const chunks = [];
  socket.on("data", (bytes) => chunks.push(bytes));
  const closed = new Promise((resolve) => socket.on("close", resolve));
  await once(socket, "connect");
  socket.on("error", () => {});

  function all(prefix = "") {
    const decoder = new FrameDecoder();
    decoder.push(Buffer.concat(chunks));
    const frames = [];
    for (let text = decoder.next(); text !== undefined; text = decoder.next()) frames.push(text);
    return frames.filter((text) => text.startsWith(prefix));
  }
  return {
    socket,
    closed,
    all,
    text: () => Buffer.concat(chunks).toString(),
    send: (...texts) => socket.write(Buffer.concat(texts.map(encodeFrame))),
  };
}

/** A Redis that keeps nothing, so one started again on the same port is empty. */
export async function startRedis(port?) {
  port ??= await freePort();
  const password = "open-sesame";
  const settings = ["--bind", "127.0.0.1", "--port", port, "--save", "", "--requirepass", password];
  const redis = run("redis-server", settings, { cwd: scratchFolder() });
  await redis.printed(/Ready to accept connections/);
  return { ...redis, port, password, url: `redis://:${password}@127.0.0.1:${port}` };
}

export async function clusterRelay(redis, ...flags) {
  const port = await freePort();
  const cluster = ["--redis", redis.url, "--public-url", `http://127.0.0.1:${port}`];
  return whenListening(wirewalk(["--port", port, ...cluster, ...flags]));
}
