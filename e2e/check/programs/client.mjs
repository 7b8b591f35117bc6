/** A client with sessions. Its first argument names its mistakes, and the legal habits that it has. */
import { writeSync } from "node:fs";
import { connect } from "node:net";
import { format } from "node:util";

const [mistakes, host, port] = process.argv.slice(2);
const has = (mistake) => mistakes.split(",").includes(mistake);
const LINK = "(Hello|Welcome|Ack|Ping|Pong|Close)";
const isLink = (text) => new RegExp(has("matches-start-of-name") ? `^${LINK}` : `^${LINK}\\b`).test(text);
const hasSession = !has("plain");
let sent = [];
let [token, received, acknowledged, isWelcomed, heardAt] = ["", 0, 0, !hasSession, Date.now()];
let [socket, buffer, unflushed, openedAt] = [undefined, Buffer.alloc(0), "", 0];
let [told, toldAt, lineCount, skew, lastPrinted] = [0, 0, 0, 0, ""];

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

function print(frame) {
  if (has("drops-equal-frames") && frame === lastPrinted) return;
  lastPrinted = frame;
  const text = has("prints-with-printf") ? format(frame, "x").replace(/ x$/, "") : frame;
  if (has("never-flushes")) unflushed += `${text}\n`;
  else process.stdout.write(`${has("labels") ? "got: " : ""}${text}\n`, has("prints-latin1") ? "latin1" : "utf8");
}

function onWelcome(newToken, count) {
  if (token && newToken !== token) {
    if (has("stops-when-forgotten")) process.exit(1);
    if (has("starts-over")) {
      [token, received, acknowledged, sent] = ["", 0, 0, []];
      return socket.destroy();
    }
    if (!has("ignores-new-token")) received = 0;
    if (!has("keeps-old-messages")) [acknowledged, sent] = [0, ["Enter;me"]];
  }
  if (!(token && has("keeps-old-token"))) token = newToken;
  isWelcomed = true;
  if (count > 0 && has("never-resends")) return;
  for (const message of sent.slice(has("resends-from-ack") ? acknowledged : count + skew)) if (message) write(message);
  if (count > 0 && has("forgets-once-resent")) sent.fill("");
}

function handle(text) {
  const [name, ...fields] = text.split(";");
  if (name === "Welcome" && hasSession) onWelcome(fields[1], Number(fields[2]));
  if (name === "Ack" && has("trusts-old-ack")) skew += Math.max(0, acknowledged - fields[0]);
  if (name === "Ack") acknowledged = Number(fields[0]);
  if (name === "Close" && (fields[0] === "refused" ? !has("retries-refusal") : has("stops-at-close"))) process.exit(1);
  if (name === "Close" && has("counts-close")) received++;
  if ((name === "Error" && has("stops-at-error")) || (name === "Wave" && has("stops-at-unknown"))) process.exit(1);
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
    if (buffer.length < (has("short-long-prefix") ? Math.min(start, 5) : start)) return;
    const end = start + (start === 6 ? buffer.readUInt32LE(2) : short);
    if (end > 500_000 && has("small-buffer")) throw new Error("too long");
    if (buffer.length < end) return;
    handle(buffer.subarray(start, end).toString());
    buffer = buffer.subarray(end);
  }
}

function open() {
  socket = connect({ host, port: Number(port), noDelay: true }).on("error", ({ code }) => {
    if (code === "ECONNREFUSED" && has("stops-when-refused")) process.exit(1);
  });
  heardAt = openedAt = Date.now();
  if (!has("never-reads")) socket.on("data", read);
  if (!has("keeps-half-frame")) buffer = Buffer.alloc(0);
  if (has("resets-count")) received = 0;
  if (!hasSession) return;
  write(token && !has("forgets-token") ? `Hello;${token};${received}` : "Hello");
  if (token && has("does-not-wait")) sent.slice(acknowledged).forEach(write);
  socket.on("close", () => {
    if (!isWelcomed && has("tries-once")) process.exit(1);
    isWelcomed = false;
    if (!has("never-reconnects")) setTimeout(open, has("slow") ? 2000 : 50);
  });
}

if (has("crashes")) throw new Error("no such luck");
if (has("floods")) while (true) writeSync(1, "still here\n".repeat(1000));
if (has("build-tool")) console.log("Client.cs(9,5): warning CS0168: The variable 'e' is declared but never used");
setTimeout(open, has("build-tool") ? 1000 : 0);

function onLine(typed) {
  if (typed.length < 2 && has("wants-two-bytes")) return;
  if (has("never-sends") || (has("stops-early") && ++lineCount > 390)) return;
  let line = has("trims") ? typed.trim() : typed;
  if (has("short-lines")) line = line.slice(0, 4095);
  if (has("escapes")) line = JSON.stringify(line).slice(1, -1);
  if (has("drops-empty-fields")) line = line.split(";").filter(Boolean).join(";");
  const isDroppable = has("finds-tilde-anywhere") ? line.includes("~") : line.startsWith("~");
  if (isLink(line) ? has("keeps-ping") : !isDroppable || has("keeps-droppable")) sent.push(line);
  if (isWelcomed) write(line);
}

let input = "";
function readInput(text) {
  const lines = (input + text).split("\n");
  // poll() followed by one fgets() leaves the other lines in the C library's buffer.
  const whole = lines.splice(0, has("one-line-a-read") ? 1 : lines.length - 1);
  input = lines.join("\n");
  whole.forEach(onLine);
}
setTimeout(() => process.stdin.setEncoding("utf8").on("data", readInput), has("build-tool") ? 1000 : 0);
process.stdin.on("end", () => process.stdout.write(unflushed, () => process.exit()));

setInterval(() => {
  if (!hasSession || !socket) return;
  const silentMs = Date.now() - (has("times-the-connection") ? openedAt : heardAt);
  const isWatching = !has("trusts-silence") && (isWelcomed || !has("waits-for-ever"));
  if (isWatching && silentMs > (has("impatient") && token ? 2000 : 6000)) socket.destroy();
  const isDue = Date.now() - toldAt >= (has("slow") ? 2300 : 200);
  if (!isWelcomed || !isDue || (has("late-acks") && process.uptime() < 60)) return;
  if (!has("no-heartbeat") || told !== received) write(`Ack;${has("acks-the-news") ? received - told : received}`);
  [told, toldAt] = [received, Date.now()];
}, 100);
