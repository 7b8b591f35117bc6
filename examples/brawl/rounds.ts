/** Points, the winner, and the pause before the next round. */
import type { Room, Walker, Walkers } from "wirewalk/game-api";
import type { Frame } from "wirewalk/wire/codec";
import type { Fighter } from "./fighters.ts";
import { toClient } from "./messages.ts";

const PAUSE_MS = 8000;

interface RoundOptions {
  pointsToWin: number;
  fighterOf(walker: Walker): Fighter;
  onNewRound(): void;
}

export function createRounds(room: Room, walkers: Walkers, { pointsToWin, fighterOf, onNewRound }: RoundOptions) {
  let round = 1;
  /** Set during the pause, and kept for whoever joins then. */
  let winnerFrame: Frame | undefined;

  /** A player who was not here when a round began still holds the points of an earlier one. */
  function pointsOf(walker: Walker): number {
    const fighter = fighterOf(walker);
    return fighter.round === round ? fighter.points : 0;
  }

  function scoreFrame(walker: Walker): Frame {
    return toClient("Score", { id: walker.id, points: pointsOf(walker) });
  }

  function addPoints(walker: Walker, points: number): void {
    Object.assign(fighterOf(walker), { points: pointsOf(walker) + points, round });
    room.broadcast(scoreFrame(walker));
    if (pointsOf(walker) < pointsToWin) return;
    winnerFrame = toClient("Winner", { id: walker.id, nextRoundAtMs: room.nowMs() + PAUSE_MS, name: walker.name });
    room.broadcast(winnerFrame);
    room.after(PAUSE_MS, beginRound);
  }

  function beginRound(): void {
    round++;
    winnerFrame = undefined;
    room.broadcast(toClient("NewRound", {}));
    for (const walker of walkers.byPlayer.values()) room.broadcast(scoreFrame(walker));
    onNewRound();
  }

  return {
    addPoints,
    scoreFrame,
    isPaused: (): boolean => winnerFrame !== undefined,
    onJoin: (): Frame[] => (winnerFrame ? [winnerFrame] : []),
  };
}
