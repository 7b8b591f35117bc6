import { type Frame, linkCodec } from "../../shared/wire/codec.ts";
import type { Player } from "./room-api.ts";

/**
 * One message that the game is handling. A client counts on one answer to each Say: its echo, or an
 * Error that starts with "Say:". So if the handler throws, the Error must not be a second answer.
 */
export class Request {
  readonly #player: Player;
  readonly #name: string;
  readonly #sent: Frame[] = [];

  constructor(player: Player, name: string) {
    this.#player = player;
    this.#name = name;
  }

  onSent(frame: Frame): void {
    this.#sent.push(frame);
  }

  /** What the sender is told if the handler throws. */
  failure(): Frame {
    return gameError(this.#sent.some((frame) => this.#isAnswer(frame)) ? "" : `${this.#name}: `);
  }

  #isAnswer({ name, text }: Frame): boolean {
    const [, id, errorText] = text.split(";");
    if (name === "Error") return errorText?.startsWith(`${this.#name}: `) ?? false;
    return name === this.#name && id === this.#player.id;
  }
}

/** It does not say what went wrong, because an error's text may hold what players should not see. */
export function gameError(prefix = ""): Frame {
  const text = `${prefix}the game's code threw an error, which the relay has printed`;
  return linkCodec.toClient("Error", { code: "game-error", text });
}
