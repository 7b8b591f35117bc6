/** A client with sessions that makes the mistakes named in its first argument, and is otherwise right. */
import { writeSync } from "node:fs";
import { connect } from "node:net";
import { createInterface } from "node:readline";

const [mistakes, host, port] = process.argv.slice(2);
const has = (mistake) => mistakes.split(",").includes(mistake);
const isLink = (text) => /^(Hello|Welcome|Ack|Ping|Pong|Close)\b/.test(text);
const hasSession = !has("plain");
const sent = [];
let [token, received, acknowledged, isWelcomed, heardAt] = ["", 0, 0, !hasSession, Date.now()];
let [socket, buffer, unflushed] = [undefined, Buffer.alloc(0), ""];

function write(text) {
  const body = Buffer.from(has("keeps-line-break") ? `${text}\n` : text);
  const count = has("counts-characters") ? text.length : body.length + (has("counts-prefix") ? 2 : 0);
  let prefix = [count & 0xff, has("no-high-byte") ? 0 : count >> 8];
  if (has("big-endian")) prefix.reverse();
  if (has("one-byte")) prefix = [count];
  if (has("no-prefix")) prefix = [];
  if (has("drops-when-full") && socket.writableLength > 0) return;
  socket.write(Buffer.concat([Buffer.from(prefix), body]));
}

function print(text) {
  if (has("never-flushes")) unflushed += `${text}\n`;
  else process.stdout.write(`${has("labels") ? "got: " : ""}${text}\n`, has("prints-latin1") ? "latin1" : "utf8");
}

function handle(text) {
  const [name, ...fields] = text.split(";");
  if (name === "Welcome" && hasSession) {
    [token, isWelcomed] = [fields[1], true];
    const isResume = fields[2] !== "0";
    if (isResume && has("never-resends")) return;
    for (const message of sent.slice(has("resends-from-ack") ? acknowledged : Number(fields[2]))) write(message);
  }
  if (name === "Ack") acknowledged = Number(fields[0]);
  const isCounted = isLink(text) ? has("counts-link") : !text.startsWith("~") || has("counts-droppable");
  if (isCounted && !(has("skips-unknown") && name === "Wave")) received++;
  if (!isLink(text)) print(text);
}

function read(bytes) {
  heardAt = Date.now();
  if (has("one-frame-a-read")) return handle(bytes.subarray(2).toString());
  buffer = has("forgets-the-rest") ? bytes : Buffer.concat([buffer, bytes]);
  while (buffer.length >= (has("assumes-whole-prefix") ? 1 : 2)) {
    const short = has("reads-low-byte") ? buffer[0] : buffer.readUInt16LE();
    const start = short === 0 && !has("no-long-form") ? 6 : 2;
    if (buffer.length < start) return;
    const end = start + (start === 6 ? buffer.readUInt32LE(2) : short);
    if (buffer.length < end) return;
    handle(buffer.subarray(start, end).toString());
    buffer = buffer.subarray(end);
  }
}

function open() {
  socket = connect({ host, port: Number(port), noDelay: true }).on("error", () => {});
  heardAt = Date.now();
  if (!has("never-reads")) socket.on("data", read);
  if (!has("keeps-half-frame")) buffer = Buffer.alloc(0);
  if (has("resets-count")) received = 0;
  if (!hasSession) return;
  write(token && !has("forgets-token") ? `Hello;${token};${received}` : "Hello");
  if (token && has("does-not-wait")) sent.slice(acknowledged).forEach(write);
  socket.on("close", () => {
    isWelcomed = false;
    if (!has("never-reconnects")) open();
  });
}

if (has("crashes")) throw new Error("no such luck");
if (has("floods")) while (true) writeSync(1, "still here\n".repeat(1000));
open();
const lines = createInterface({ input: process.stdin });
lines.on("line", (line) => {
  if (has("never-sends")) return;
  if (!line.startsWith("~") || has("keeps-droppable")) sent.push(line);
  if (isWelcomed) write(line);
});
lines.on("close", () => process.stdout.write(unflushed, () => process.exit()));

let told = 0;
setInterval(() => {
  if (!hasSession || !isWelcomed) return;
  if (!has("no-heartbeat") || told !== received) write(`Ack;${received}`);
  told = received;
  if (Date.now() - heardAt > (has("impatient") ? 400 : 6000) && !has("trusts-silence")) socket.destroy();
}, 200);
