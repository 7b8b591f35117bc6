/** Totals for a whole crowd of bots. */
import { createHistogram } from "node:perf_hooks";
import type { GameClient } from "../../client/game/game-client.ts";

export class Score {
  joined = 0;
  movesSent = 0;
  reconnects = 0;
  corrections = 0;
  /** In microseconds. A histogram stays the same size however long the bots run. */
  readonly #echoDelays = createHistogram();

  /** From sending a Move to hearing it back. Undefined until one has come back. */
  echoDelayMs(percentile: number): number | undefined {
    return this.#echoDelays.count > 0 ? this.#echoDelays.percentile(percentile) / 1000 : undefined;
  }

  follow({ net, state }: GameClient): void {
    let hasJoined = false;
    /** A Move's `t` comes back unchanged and never falls, so it says which Moves an echo answers. */
    let unanswered: { t: number; sentAtMs: number }[] = [];

    net.watcher = {
      onFate: ([frame], fate) => {
        if (frame?.name !== "Move" || fate !== "queued") return;
        const [, , , , , t] = frame.text.split(";");
        unanswered.push({ t: Number(t), sentAtMs: net.clock.nowMs() });
        this.movesSent++;
      },
    };
    net.addListener("Move", ({ id, t }) => {
      if (id !== state.myId) return;
      const sent = unanswered.find((move) => move.t === t);
      if (sent) this.#echoDelays.record(Math.ceil((net.clock.nowMs() - sent.sentAtMs) * 1000) || 1);
      unanswered = unanswered.filter((move) => move.t > t);
    });
    net.addListener("sessionLost", () => {
      unanswered = [];
    });
    net.addListener("Welcome", () => {
      if (hasJoined) this.reconnects++;
      else this.joined++;
      hasJoined = true;
    });
    net.addListener("Error", ({ code }) => {
      if (code === "corrected") this.corrections++;
    });
  }
}
