/**
 * A port that stays ours even while nothing listens on it: before a student's relay has started, and while the check
 * refuses a client. Port 0 cannot give that, because the system hands such a port to the next socket that asks.
 */
import { randomInt } from "node:crypto";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer } from "node:net";
import { LOOPBACK, type Trial } from "./trial.ts";

/** Linux, Windows and macOS all choose their own ports from above this range. */
const FIRST_PORT = 20_000;
const LAST_PORT = 32_000;
const MAX_TRIES = 100;

export async function reservePort(): Promise<{ port: number; release(): void }> {
  for (let tries = 1; ; tries++) {
    const port = randomInt(FIRST_PORT, LAST_PORT);
    // A UDP socket with the same number shows every other check that the port is taken, and leaves it free for TCP.
    const marker = createSocket("udp4").unref();
    try {
      await once(marker.bind(port, LOOPBACK), "listening");
      const probe = createServer().listen(port, LOOPBACK);
      await once(probe, "listening");
      await once(probe.close(), "close");
      return { port, release: () => marker.close() };
    } catch (error) {
      marker.close();
      if (tries === MAX_TRIES) throw error;
    }
  }
}

/** The port is released when the trial stops its program. */
export async function reservePortFor(trial: Trial): Promise<number> {
  const { port, release } = await reservePort();
  trial.afterwards(release);
  return port;
}
