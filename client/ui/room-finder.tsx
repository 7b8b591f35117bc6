/** The list of rooms, and a box that searches it. Enter goes to the first room found, or else makes a new one. */
import { useEffect, useState } from "preact/hooks";
import type { RoomListing } from "../../shared/status.ts";
import { canonicalRoomName, isPrivateRoom, roomNameProblem } from "../../shared/wire/address.ts";
import { findRooms } from "./room-choice.ts";

const MAX_LISTED = 50;

interface RoomFinderProps {
  rooms: RoomListing[];
  isLoading: boolean;
  currentRoom: string;
  urlOf(room: string): string;
  goTo(room: string): void;
}

export function RoomFinder({ rooms, isLoading, currentRoom, urlOf, goTo }: RoomFinderProps) {
  const [typed, setTyped] = useState("");
  const [isSubmitted, setSubmitted] = useState(false);
  const wanted = typed.trim() && canonicalRoomName(typed);
  const problem = roomNameProblem(wanted);
  const isUsable = wanted !== "" && problem === undefined;
  const found = findRooms(rooms, wanted, currentRoom);
  const destination = found[0]?.name ?? wanted;

  // Until the list has come, a search cannot be told from a new name. So an early Enter waits for it.
  useEffect(() => {
    if (!isSubmitted || isLoading) return;
    setSubmitted(false);
    if (isUsable) goTo(destination);
  });

  function submit(event: Event): void {
    event.preventDefault();
    setSubmitted(true);
  }

  /** Each room is a link, so that Ctrl or Cmd can open it in another tab. */
  function follow(click: MouseEvent, room: string): void {
    if (click.ctrlKey || click.metaKey || click.shiftKey) return;
    click.preventDefault();
    goTo(room);
  }

  return (
    <>
      <form class="row" onSubmit={submit}>
        <input
          class="field"
          aria-label="Room name"
          aria-describedby="room-outcome"
          placeholder="Find or name a room"
          value={typed}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
        <button type="submit" class="button" disabled={!isUsable}>
          Go
        </button>
      </form>
      <p id="room-outcome" class={problem ? "problem" : "muted"} hidden={!wanted}>
        {problem ? `That name cannot be used: ${problem}.` : !isLoading && outcomeOf(destination, found.length > 0)}
      </p>
      <ul class="room-list">
        {found.slice(0, MAX_LISTED).map(({ name, players }) => (
          <li key={name}>
            <a
              class="button quiet"
              href={urlOf(name)}
              aria-current={name === currentRoom}
              onClick={(click) => follow(click, name)}
            >
              <bdi>{name}</bdi>
              <span class="muted">{players === 1 ? "1 player" : `${players} players`}</span>
            </a>
          </li>
        ))}
        {found.length > MAX_LISTED && <li class="muted">and {found.length - MAX_LISTED} more</li>}
      </ul>
      {isUsable && destination !== wanted && (
        <button type="button" class="button" onClick={() => goTo(wanted)}>
          Make a room named <bdi>{wanted}</bdi>
        </button>
      )}
    </>
  );
}

function outcomeOf(room: string, isListed: boolean): string {
  if (isPrivateRoom(room)) return "A name that starts with a dot is a private room. It is in no list.";
  return isListed ? `Enter joins “${room}”.` : "No room has that name. Enter makes it.";
}
