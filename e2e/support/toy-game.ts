import { Codec } from "../../shared/wire/codec.ts";
import { ignoredId, text, word } from "../../shared/wire/fields.ts";
import { localRoom } from "./local-room.ts";

const row = (delivery) => ({ delivery, toRelay: { text: text() }, toClient: { id: word, text: text() } });
const messages = {
  Shout: row("reliable"),
  Pose: row("coalesced"),
  Think: row("reliable"),
  Quit: { delivery: "reliable", toRelay: { id: ignoredId } },
};
export const { toClient, frameOf } = new Codec(messages);

/** The relay's core with a game that has no rules, so that the core's tests do not depend on Wirewalk's. */
export function toyRoom({ onShout, snapshot = () => [], ...options } = {}) {
  const log = [];
  const createGame = (room) => {
    const players = [];
    const echo = (name) => (player, fields) => room.broadcast(toClient(name, { id: player.id, text: fields.text }));
    const hooks = {
      onJoin: (player) => players.push(player) && snapshot(),
      onAway: ({ id }, away) => log.push(`${away ? "away" : "back"} ${id}`),
      onLeave: ({ id }) => log.push(`left ${id}`),
    };
    const handlers = {
      Shout: onShout ? (player, { text }) => onShout({ room, players, player, text }) : echo("Shout"),
      Pose: echo("Pose"),
      /** Slow work, which takes as many milliseconds as the text says. */
      Think: (player, fields) =>
        room.queueWork(player, () => {
          toy.clock.spend(Number(fields.text));
          echo("Think")(player, fields);
        }),
      Quit: (player) => room.dismiss(player),
    };
    return { modules: [hooks], handlers };
  };
  const toy = Object.assign(localRoom({ messages, createGame, ...options }), { log });
  return toy;
}

export const tokenOf = (client) => client.frames[0].split(";")[2];
