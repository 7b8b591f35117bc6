/** What a player is told when the game throws. It has no details, because those may hold what players should not see. */
import { type Frame, linkCodec } from "../../shared/wire/codec.ts";
import type { Player } from "./room-api.ts";

export function gameError(prefix = ""): Frame {
  const text = `${prefix}the game's code threw an error, which the relay has printed`;
  return linkCodec.toClient("Error", { code: "game-error", text });
}

/**
 * A client counts on one answer to each Say: its echo, or an Error that starts with "Say:".
 * So the Error starts with the message's name only if the handler has `sent` no answer.
 */
export function handlerError(player: Player, messageName: string, sent: Frame[]): Frame {
  const prefix = `${messageName}: `;
  const isAnswer = ({ name, text }: Frame): boolean => {
    const [, id, errorText] = text.split(";");
    return name === "Error" ? Boolean(errorText?.startsWith(prefix)) : name === messageName && id === player.id;
  };
  return gameError(sent.some(isAnswer) ? "" : prefix);
}
