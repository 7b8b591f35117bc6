/** Clients with the bugs that a class writes. None of them may cost an honest player anything. */
import { encodeFrame } from "../../shared/wire/frames.ts";
import type { Host } from "./host.ts";

/** A socket that ignores what it is sent. One that does not read lets it pile up at the relay. */
function connect(host: Host, stream: Uint8Array, { reads = true } = {}) {
  let buffered = 0;
  const transport = {
    address: "127.0.0.1",
    bufferedBytes: () => buffered,
    close() {},
    write(packet, onWritten) {
      if (!reads) buffered += packet.size;
      onWritten?.();
    },
  };
  const connection = host.relay.core.connect(transport, "lobby");
  host.asUnruly(() => connection.receive(stream));
  return connection;
}

const times = (count: number, text: (n: number) => string) => Array.from({ length: count }, (_, n) => text(n));

const framed = (...texts: string[]) => Buffer.concat(texts.map(encodeFrame));

const FAR_MOVES = framed(...times(450, (n) => `Move;me;${n % 2 ? 28 : -28};0;27`));
const LONG_PINGS = framed("Hello", ...times(300, () => `Ping;${"1".repeat(4000)}`));

export const UNRULY = {
  reconnectLoop(host: Host) {
    for (let n = 0; n < 40; n++) connect(host, framed("Hello", "Enter;me")).closed();
  },
  enterAndLeave(host: Host) {
    for (let n = 0; n < 40; n++) connect(host, framed("Enter;me", "Move;me;1;0;1", "Leave;me")).closed();
  },
  routesToPlan(host: Host) {
    connect(host, FAR_MOVES);
  },
  chatLoop(host: Host) {
    const says = times(10, (n) => `Say;me;${host.unrulyConnections}.${n} ${"😀".repeat(400)}`);
    connect(host, framed(...says)).closed();
  },
  neverReads(host: Host) {
    // Together they are over the memory budget, and each alone is under its own limit.
    for (let n = 0; n < 4; n++) connect(host, LONG_PINGS, { reads: false });
  },
  garbage(host: Host) {
    connect(host, framed("Hello", "Enter;me")).receive(Uint8Array.of(2, 0, 0xff, 0xfe));
  },
};
