/** A relay with sessions that makes the mistakes named in its first argument, and is otherwise right. */
import { randomUUID } from "node:crypto";
import { createServer } from "node:net";

const [mistakes, port] = process.argv.slice(2);
const has = (mistake) => mistakes.split(",").includes(mistake);
const isLink = (text) => /^(Hello|Welcome|Ack|Ping|Pong|Close)\b/.test(text);
const players = new Set();
let lastId = 0;

function write(player, text) {
  const body = Buffer.from(text);
  const count = has("counts-characters") ? text.length : body.length;
  const prefix = has("big-endian") ? [count >> 8, count & 0xff] : [count & 0xff, count >> 8];
  player.socket.write(Buffer.concat([Buffer.from(prefix), body]));
  // What a blocking write does once the kernel's buffers are full.
  if (has("blocking-writes") && player.socket.writableLength > 500_000) {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  }
}

function send(player, text) {
  if (!text.startsWith("~")) player.sent.push(text);
  write(player, text);
}

function broadcast(from, text) {
  for (const player of players) {
    if (player === from ? has("skips-sender") : has("echoes-only")) continue;
    if (has("sender-first") && player !== from) setTimeout(() => send(player, text), 20);
    else send(player, text);
  }
}

function greet(socket, text) {
  const [name, token, count] = text.split(";");
  const known = name === "Hello" && !has("never-resumes") && [...players].find((player) => player.token === token);
  const player = known || { id: has("same-id") ? 1 : ++lastId, token: "", received: 0, acknowledged: 0, sent: [] };
  player.socket = socket;
  if (name === "Hello" && !has("plain")) player.token ||= has("same-token") ? "secret" : randomUUID();
  if (has("resets-count")) player.received = 0;
  if (!has("no-welcome")) write(player, `Welcome;${player.id};${player.token};${player.received};0`);
  if (known && !has("never-resends")) {
    for (const old of player.sent.slice(has("resends-from-ack") ? player.acknowledged : count)) write(player, old);
  }
  if (known ? has("snapshot-again") : !has("no-snapshot")) {
    for (const { enter, move } of players) for (const old of [enter, move]) if (old) send(player, old);
  }
  players.add(player);
  return player;
}

function leave(player) {
  if (players.delete(player) || has("leaves-twice")) broadcast(player, `Leave;${player.id}`);
}

function handle(player, text) {
  const [name, id, ...rest] = text.split(";");
  if (name === "Ack") player.acknowledged = Number(id);
  const isKnown = /^(Enter|Move|Say|Leave|~Aim)$/.test(name);
  const isCounted = isLink(text) ? has("counts-link") : name !== "~Aim" || has("counts-droppable");
  if (isCounted && (isKnown || !has("skips-unknown"))) player.received++;
  if (!isKnown) return;
  if (name === "Leave") return leave(player);
  if (has("trusts-fields") && name === "Move") rest[0].trim();
  let echo = [name, has("keeps-id") ? id : player.id, ...rest].join(";");
  if (has("replaces-me")) echo = text.replace("me", player.id);
  if (name === "Enter") player.enter = echo;
  if (name === "Move" && !(player.move && has("keeps-first-move"))) player.move = echo;
  broadcast(player, echo);
}

function serve(socket) {
  let [player, buffer] = [undefined, Buffer.alloc(0)];
  socket.on("data", (bytes) => {
    buffer = has("forgets-the-rest") ? bytes : Buffer.concat([buffer, bytes]);
    while (buffer.length >= 2) {
      const end = has("one-frame-a-read") ? buffer.length : 2 + buffer.readUInt16LE();
      if (end === 2 || (end > 4098 && !has("no-limit"))) return socket.destroy();
      if (buffer.length < end) return;
      const text = new TextDecoder("utf-8", { fatal: has("trusts-utf8") }).decode(buffer.subarray(2, end));
      buffer = buffer.subarray(end);
      player ??= greet(socket, text);
      handle(player, text);
    }
  });
  if (!has("trusts-sockets")) socket.on("error", () => {});
  socket.on("close", () => {
    if (!player || has("ignores-drops")) return;
    const isReplaced = player.socket !== socket;
    if (isReplaced && has("old-close-ends-new")) player.socket.destroy();
    if (!player.token || has("drop-ends-session")) leave(player);
  });
}

const server = createServer({ noDelay: true }, serve).listen(Number(port), "127.0.0.1");
if (has("one-client")) server.once("connection", () => server.close());
setInterval(() => {
  for (const player of players) {
    if (player.token && (!has("no-heartbeat") || player.told !== player.received)) {
      write(player, `Ack;${player.received}`);
    }
    player.told = player.received;
  }
}, 200);
