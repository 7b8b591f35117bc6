import { useState } from "preact/hooks";
import { isPrivateRoom } from "../../shared/wire/address.ts";
import type { GameClient } from "../game/game-client.ts";
import type { Walker } from "../game/walker.ts";
import type { Settings } from "../page/settings.ts";
import { lookOf, type ViewHooks } from "../view/hooks.ts";
import { Icon } from "./icon.tsx";
import { Portrait } from "./portrait.tsx";
import { Status } from "./status.tsx";
import { useChanges } from "./use-changes.ts";
import "./roster.css";

/** Enough for a class. A longer list would be slow to render and of little use. */
const MAX_LISTED = 50;

interface RosterProps {
  game: GameClient;
  settings: Settings;
  hooks: ViewHooks[];
  onEdit(): void;
}

/** The room's name, the state of the connection, and the list of players. */
export function Roster({ game, settings, hooks, onEdit }: RosterProps) {
  const { state } = game;
  useChanges(state, "walkers");
  const [isOpen, setOpen] = useState(!settings.isEmbedded && innerWidth > 700 && innerHeight > 420);
  const { me, players } = state;
  const others = players.filter((player) => player !== me);
  const unlisted = others.length - MAX_LISTED;
  const portraitOf = (player: Walker) => <Portrait hero={player.hero} color={lookOf(player, hooks)?.color} />;

  return (
    <section class="roster panel" aria-label={settings.isEmbedded ? `${settings.profile.name}'s room` : "Room"}>
      <header>
        <div>
          <h1 dir="auto" translate={false}>
            {settings.isEmbedded ? me?.name : settings.room}
          </h1>
          <Status game={game} />
        </div>
        <button
          type="button"
          class="button quiet"
          aria-label={`Players: ${players.length}`}
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          <Icon name="people" />
          {players.length}
        </button>
      </header>
      {isPrivateRoom(settings.room) && !settings.isEmbedded && <p class="private muted">Private: in no list</p>}
      {isOpen && me && (
        <ul aria-label="Players">
          <li>
            {portraitOf(me)}
            <bdi>{me.name}</bdi>
            <button type="button" class="text-button" aria-label="You · edit your name and hero" onClick={onEdit}>
              <span class="you">you · </span>edit
            </button>
          </li>
          {others.slice(0, MAX_LISTED).map((player) => (
            <li key={player.id} class={player.away ? "away" : undefined}>
              {portraitOf(player)}
              <bdi>{player.name}</bdi>
              {player.away && <small>away</small>}
            </li>
          ))}
          {unlisted > 0 && <li class="muted">and {unlisted} more</li>}
        </ul>
      )}
    </section>
  );
}
