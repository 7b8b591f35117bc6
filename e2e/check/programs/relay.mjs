/** A relay with sessions. Its first argument names its mistakes, and the legal habits that it has. */
import { createHash, randomBytes, randomUUID } from "node:crypto";
import { createServer } from "node:net";
import { format } from "node:util";

const [mistakes, port] = process.argv.slice(2);
const has = (mistake) => mistakes.split(",").includes(mistake);
const isLink = (text) => /^(Hello|Welcome|Ack|Ping|Pong|Close)\b/.test(text);
const players = new Set();
/** Players who have left, and frames that every newcomer wrongly gets. */
const [gone, kept] = [[], []];
let [lastId, firstInLine] = [0, undefined];

const encodingOf = (text) => (text.includes("\uFFFD") ? "latin1" : "utf8");

function write(player, text) {
  const body = Buffer.from(text.replaceAll("\uFFFD", has("passes-bad-utf8") ? "\xff" : "?"), encodingOf(text));
  const count = has("counts-characters") ? text.length : body.length;
  const prefix = has("big-endian") ? [count >> 8, count & 0xff] : [count & 0xff, count >> 8];
  player.socket.write(Buffer.concat([Buffer.from(prefix), body]));
  if (has("forgets-slow-reader") && player.socket.writableLength > 500_000) players.delete(player);
  // What a blocking write does once the kernel's buffers are full.
  if (has("blocking-writes") && player.socket.writableLength > 500_000) {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  }
}

function send(player, text) {
  const isDroppable = has("finds-tilde-anywhere") ? text.includes("~") : text.startsWith("~");
  if (!isDroppable || has("keeps-droppable")) player.sent.push(text);
  write(player, text);
}

function broadcast(from, text) {
  const [name] = text.split(";");
  for (const player of players) {
    if (player === from ? has("skips-sender") : has("echoes-only") || has(`hides-${name}`)) continue;
    if (!player.enter && has("joins-at-enter")) continue;
    const isLate = (has("sender-first") && player !== from) || (has("late-moves") && name === "Move");
    if (isLate) setTimeout(() => send(player, text), has("late-moves") ? 500 : 20);
    else send(player, text);
  }
}

function newId() {
  if (has("same-id")) return 1;
  if (has("id-from-size")) return players.size + 1;
  if (!has("reuses-ids")) return ++lastId;
  return [1, 2, 3, 4, 5, 6, 7, 8, 9].find((id) => ![...players].some((player) => player.id === id));
}

function newToken(id) {
  if (has("same-token")) return "secret";
  if (has("counted-token")) return `t${id}`;
  if (has("clock-token")) return `session-of-player-${id}-at-${Date.now()}`;
  if (has("short-token")) return randomBytes(12).toString("hex");
  return has("seeded-token") ? createHash("md5").update(String(id)).digest("hex") : randomUUID();
}

function sendSnapshot(to) {
  for (const { enter, moves, socket } of players) {
    if (socket.destroyed && has("hides-the-away")) continue;
    const known = [enter, ...(has("keeps-every-move") ? moves : moves.slice(-1))].filter(Boolean);
    if (has("move-before-enter")) known.reverse();
    if (has("forgets-names")) known[0] &&= known[0].replace(/[^;]*$/, "");
    for (const text of known) has("snapshot-to-all") ? broadcast(to, text) : send(to, text);
  }
  for (const text of kept) send(to, text);
}

function greet(socket, text) {
  const [name, token, count] = text.split(";");
  const among = has("never-resumes") ? [] : [...players, ...(has("keeps-dead-token") ? gone : [])];
  const known = name === "Hello" && among.find((player) => player.token === token);
  if (known && count > known.sent.length && !has("trusts-hello")) {
    if (has("bad-hello-ends-session")) known.socket.destroy();
    return void socket.destroy();
  }
  const player = known || { id: newId(), token: "", received: 0, acknowledged: 0, skew: 0, sent: [], moves: [] };
  [player.socket, player.heardAt] = [socket, Date.now()];
  if (name === "Hello" && has("adopts-token")) player.token ||= token;
  if ((name === "Hello" && !has("plain")) || has("token-for-all")) player.token ||= newToken(player.id);
  if (has("resets-count")) player.received = 0;
  if (!has("no-welcome")) write(player, `Welcome;${player.id};${player.token};${player.received};0`);
  if (known && !has("never-resends")) {
    const from = has("resends-from-ack") ? player.acknowledged : Number(count) + player.skew;
    for (const old of player.sent.slice(from)) if (old) write(player, old);
    if (has("forgets-once-resent")) player.sent.fill("");
  }
  if (has("snapshot-to-all")) players.add(player);
  if (known ? has("snapshot-again") : !has("no-snapshot")) sendSnapshot(player);
  players.add(player);
  if (has("announces-at-once") && name !== "Enter") broadcast(player, `Enter;${player.id}`);
  return player;
}

function leave(player) {
  const isNews = players.has(player) || has("leaves-twice");
  if (has("no-leave-echo")) players.delete(player);
  if (isNews && (player.enter || has("leaves-unentered"))) broadcast(player, `Leave;${player.id}`);
  if (players.delete(player) && has("keeps-ghosts")) kept.push(player.enter);
  gone.push(player);
  if (!has("stays-open")) player.socket.end();
}

function handleLink(player, name, field) {
  if (name === "Ping" && !has("no-pong")) (has("keeps-pong") ? send : write)(player, `Pong;${field};0`);
  if (name === "Hello" && player.received > 0 && has("obeys-late-hello")) write(player, "Welcome;9;;0;0");
  if (name !== "Ack") return;
  if (field > player.sent.length && !has("trusts-ack")) return leave(player);
  if (has("trusts-old-ack")) player.skew += Math.max(0, player.acknowledged - field);
  player.acknowledged = Math.max(player.acknowledged, Number(field));
}

function echoOf(player, text) {
  const [name, id, ...fields] = text.split(";");
  const isTrusted = has("keeps-id") || (has("trusts-numeric-id") && /^\d+$/.test(id));
  if (has("replaces-me")) return text.replace("me", player.id);
  if (has("replaces-every-id")) return text.replaceAll(id, player.id);
  if (has("trims") && name === "Say") fields.push(fields.pop().trimEnd());
  if (has("trusts-fields") && name === "Move") fields[0].trim();
  if (has(`zeroes-${name}`)) fields.splice(0, 3, 0, 0, 0);
  if (has("rounds") && name === "Move") fields[0] = Math.round(fields[0]);
  if (has("reformats") && name !== "Say" && fields[1]) fields[1] = "0.00";
  if (has("drops-route") && name === "Move") fields.splice(3);
  if (has("first-field-only") && name === "Say") fields.splice(1);
  if (has("shows-token") && name === "Enter" && player.token) kept.push(`Token;${player.token}`);
  const echo = [name, isTrusted ? id : player.id, ...fields].join(";");
  return has("formats-chat") ? format(echo, "x").replace(/ x$/, "") : echo;
}

function handle(player, text) {
  const [name, field] = text.split(";");
  const isKnown = /^(Enter|Move|Say|Leave|~Aim)$/.test(name);
  const isCounted = isLink(text) ? has("counts-link") : name !== "~Aim" || has("counts-droppable");
  if (isLink(text)) handleLink(player, name, field);
  if (isCounted && (isKnown || !has("skips-unknown"))) player.received++;
  if (!isKnown && !isLink(text) && has("closes-at-unknown")) player.socket.destroy();
  if (!isKnown || has(`ignores-${name}`) || (name === "Leave" && player.token && has("session-never-leaves"))) return;
  if (name === "Leave") return leave(player);
  if (has(`wants-long-${name}`) && text.split(";").length < 5) return;
  const echo = echoOf(player, text);
  if (name === "Enter") player.enter = echo;
  if (name === "Move" && !(player.moves.length > 0 && has("keeps-first-move"))) player.moves.push(echo);
  if (name === "Say" && has("replays-chat")) kept.push(echo);
  if (name === "Enter" && has("floods-acks")) player.socket.write("\x05\x00Ack;0".repeat(100_000));
  if (name === "Enter" && has("echoes-twice")) send(player, echo);
  if (has("welcomes-each-frame") && name !== "Enter") write(player, `Welcome;${player.id};;0;0`);
  broadcast(player, echo);
}

function serve(socket) {
  let [player, buffer, hasFailed] = [undefined, Buffer.alloc(0), false];
  if (firstInLine && has("waits-for-first-frame")) return;
  firstInLine = socket;
  socket.on("data", (bytes) => {
    if (firstInLine === socket) firstInLine = undefined;
    if (player && player.socket !== socket && !has("reads-old-connection")) return;
    if (player && !(has("deaf-to-acks") && bytes.includes("Ack;"))) player.heardAt = Date.now();
    buffer = has("forgets-the-rest") ? bytes : Buffer.concat([buffer, bytes]);
    while (buffer.length >= 2) {
      const end = has("one-frame-a-read")
        ? buffer.length
        : 2 + (has("reads-big-endian") ? buffer.readUInt16BE() : buffer.readUInt16LE());
      hasFailed =
        end <= (has("wants-two-bytes") ? 3 : 2) || (end > (has("low-limit") ? 4096 : 4098) && !has("no-limit"));
      if (hasFailed) return socket.destroy();
      if (buffer.length < end) return;
      const text = new TextDecoder("utf-8", { fatal: has("trusts-utf8") }).decode(buffer.subarray(2, end));
      buffer = buffer.subarray(end);
      player ??= greet(socket, text);
      if (player) handle(player, text);
    }
  });
  if (!has("trusts-sockets")) socket.on("error", () => {});
  socket.on("close", () => {
    if (!player || has("ignores-drops") || (hasFailed && has("no-leave-after-error"))) return;
    if (buffer.length > 2 && has("sends-half-frame")) handle(player, `Say;me;${buffer.subarray(9)}`);
    if (player.socket !== socket && has("old-close-ends-new")) player.socket.destroy();
    if (!player.token || has("drop-ends-session")) leave(player);
  });
}

const server = createServer({ noDelay: true }, serve).listen(Number(port), "127.0.0.1");
if (has("one-client")) server.once("connection", () => server.close());
setInterval(() => {
  for (const player of players) {
    const isWatched = player.token ? !has("trusts-silence") : has("times-out-plain");
    if (isWatched && Date.now() - player.heardAt > (has("impatient") ? 2500 : 6000)) {
      player.socket.destroy();
      if (has("timeout-ends-session")) leave(player);
    }
    const isDue = Date.now() - (player.toldAt ?? 0) >= (has("slow") ? 1800 : 200);
    if (!player.token || !isDue || (has("late-acks") && process.uptime() < 60)) continue;
    if (!has("no-heartbeat") || player.told !== player.received) write(player, `Ack;${player.received}`);
    [player.told, player.toldAt] = [player.received, Date.now()];
  }
}, 100);
