/** The brawl's panels: the scores, the latest news, a hint, and the countdowns. */
import { useEffect, useState } from "preact/hooks";
import type { GameState } from "wirewalk/game-client";
import { Portrait } from "wirewalk/ui/portrait";
import type { Fight } from "./fight.ts";
import { POINTS_TO_WIN } from "./messages.ts";

const MAX_SCORE_ROWS = 8;
const COUNTDOWN_STEP_MS = 200;

interface Props {
  state: GameState;
  fight: Fight;
  nowMs(): number;
}

export function Scoreboard({ state: { me, players }, fight }: Props) {
  const ranked = players.sort((a, b) => fight.pointsOf(b) - fight.pointsOf(a) || Number(a.id) - Number(b.id));
  const shown = ranked.filter((player, rank) => rank < MAX_SCORE_ROWS || player === me);
  return (
    <section class="scoreboard panel">
      <h2>First to {POINTS_TO_WIN}</h2>
      <ol aria-label="Scores">
        {shown.map((player) => (
          <li key={player.id} aria-current={player === me}>
            <Portrait hero={player.hero} />
            <bdi>{player.name}</bdi> <b>{fight.pointsOf(player)}</b>
          </li>
        ))}
      </ol>
    </section>
  );
}

/** How to attack, until you have. Then how to beat the monster, while you fight it or after it has beaten you. */
export function Advice({ fight }: Props) {
  if (fight.target?.kind === "monster" || fight.lostToMonster) {
    return <p class="advice">Grump stops before each bite. Strike once, step away, and strike again.</p>;
  }
  if (fight.hasAttacked) return null;
  return <p class="advice">Click or tap someone to attack. A player is worth 1 point, and the monster 3.</p>;
}

export function Banner({ state, fight, nowMs }: Props) {
  const { winner } = fight;
  if (winner) {
    return (
      <div class="brawl-banner won">
        <p role="status">{winner.id === state.myId ? "You win!" : [<bdi key="name">{winner.name}</bdi>, " wins!"]}</p>
        <Countdown label="Next round in" untilMs={winner.nextRoundAtMs} nowMs={nowMs} />
      </div>
    );
  }
  if (fight.backAtMs === undefined) return null;
  return (
    <div class="brawl-banner down">
      <p role="status">You are down</p>
      <Countdown label="Back in" untilMs={fight.backAtMs} nowMs={nowMs} />
    </div>
  );
}

/** The relay sends a time on its clock, and not a number of seconds, so a late message still counts down right. */
function Countdown({ label, untilMs, nowMs }: { label: string; untilMs: number; nowMs(): number }) {
  const [, setSteps] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setSteps((steps) => steps + 1), COUNTDOWN_STEP_MS);
    return () => clearInterval(timer);
  }, []);
  return <p role="timer">{`${label} ${Math.max(1, Math.ceil((untilMs - nowMs()) / 1000))}`}</p>;
}
