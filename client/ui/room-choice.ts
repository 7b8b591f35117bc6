import type { Random } from "../../shared/random.ts";
import type { RoomListing } from "../../shared/status.ts";
import { isPrivateRoom } from "../../shared/wire/address.ts";

export const QUICK_MATCH_LIMIT = 10;
const PLACES = ["meadow", "orchard", "harbour", "tower", "garden", "grove", "bridge", "lantern"];
/** 32 characters, so that each is exactly five random bits. Room names ignore case. */
const SECRET_ALPHABET = "abcdefghijklmnopqrstuvwxyz234567";
const SECRET_LENGTH = 20;

/** A room is listed while it holds away players, who are not counted. There is nobody to meet there. */
function worthJoining(rooms: RoomListing[], yours: string): RoomListing[] {
  return rooms.filter(({ name, players }) => players > 0 || name === yours);
}

/** The rooms whose names hold `text`: the one of exactly that name, and then the fullest first. */
export function findRooms(rooms: RoomListing[], text: string, yours: string): RoomListing[] {
  const exact = rooms.filter(({ name }) => name === text);
  if (isPrivateRoom(text)) return exact;
  const partial = worthJoining(rooms, yours).filter(({ name }) => name !== text && name.includes(text));
  return [...exact, ...partial.sort((a, b) => b.players - a.players)];
}

/** The fullest room that has other players and space. On a tie you stay. Undefined if there is none. */
export function quickMatch(rooms: RoomListing[], yours: string): string | undefined {
  const others = ({ name, players }: RoomListing): number => players - Number(name === yours);
  const withSpace = rooms.filter((room) => others(room) > 0 && others(room) < QUICK_MATCH_LIMIT);
  return withSpace.sort((a, b) => others(b) - others(a) || Number(b.name === yours) - Number(a.name === yours))[0]
    ?.name;
}

/** Easy to read out to a class, and not one of `rooms`. */
export function newRoomName(rooms: RoomListing[], random: Random): string {
  const name = `${PLACES[Math.floor(random() * PLACES.length)]}-${1000 + Math.floor(random() * 9000)}`;
  return rooms.some((room) => room.name === name) ? newRoomName(rooms, random) : name;
}

/** The dot keeps it out of every list, and 100 random bits keep it from being guessed. */
export function newPrivateRoomName(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(SECRET_LENGTH));
  return `.${Array.from(bytes, (byte) => SECRET_ALPHABET[byte % SECRET_ALPHABET.length]).join("")}`;
}
