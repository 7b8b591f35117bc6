import type { Clock } from "../../shared/clock.ts";
import type { ReliableSession } from "../../shared/reliability/session.ts";
import type { Writable } from "../../shared/wire/connection.ts";

/** A client that did not say Hello sends no acks. So a finished write counts as one, and the same window applies. */
export function ackedWhenWritten(connection: Writable, session: ReliableSession, clock: Clock): Writable {
  return {
    write(bytes, onWritten) {
      const { sent } = session.unacked;
      connection.write(bytes, () => {
        onWritten?.();
        session.unacked.acknowledge(sent, clock.nowMs());
        // Not at once, because this may be running inside a flush.
        if (session.queue.length > 0) clock.soon(() => session.flush());
      });
    },
  };
}
