import type { Frame } from "../../shared/game/codec.ts";

const PRESENCE = new Set(["Enter", "Move", "Place", "Away", "Speed", "Hide", "Leave"]);

const idIn = ({ text }: Frame): string | undefined => text.split(";", 2)[1];

/**
 * Shortens the send queue of a player who is far behind. They need not hear of someone who came,
 * only walked, and has already left. So a client that enters and leaves in a loop overflows nobody.
 */
export function withoutPassersBy(frames: readonly Frame[]): readonly Frame[] {
  const left = new Set(frames.filter(({ name }) => name === "Leave").map(idIn));
  if (left.size === 0) return frames;
  const entered = frames.filter(({ name }) => name === "Enter").map(idIn);
  const passersBy = new Set(entered.filter((id) => left.has(id)));
  for (const frame of frames) if (!PRESENCE.has(frame.name)) passersBy.delete(idIn(frame));
  // The last walk of anyone who has left is also useless, and it may be long.
  return frames.filter((frame) => !(frame.name === "Move" ? left : passersBy).has(idIn(frame)));
}
