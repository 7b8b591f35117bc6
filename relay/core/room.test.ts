import { expect, test } from "vitest";
import { frameOf, toyRoom } from "../../e2e/support/toy-game.ts";

const scripted = (onShout, options) => toyRoom({ onShout, ...options });

test("broadcasts, exclusions and chosen players keep their order, in one write each", () => {
  const { clock, rawClient } = scripted(({ room, players: [a, b] }) => {
    room.broadcast(frameOf("1"));
    room.sendTo([b], frameOf("2"));
    room.broadcast(frameOf("3"), { except: a });
    room.sendTo([a, b], frameOf("4"));
    room.broadcast(frameOf("5"));
  });
  const clients = [rawClient("Ack;0"), rawClient("Ack;0"), rawClient("Shout;go")];
  clock.advance(10);
  expect(clients.map(({ frames }) => frames.slice(1).join(""))).toEqual(["145", "12345", "135"]);
  expect(clients.map(({ reads }) => reads.length)).toEqual([2, 2, 2]);
});

test("a room's timers fire, and vanish with it", () => {
  const fired = [];
  const { clock, relay, rawClient } = scripted(({ room, text }) => room.after(Number(text), () => fired.push(text)));
  const client = rawClient("Shout;50", "Shout;500");
  clock.advance(100);
  client.socket.close();
  clock.advance(1000);
  expect([fired, relay.core.rooms.size]).toEqual([["50"], 0]);
});

test("slow work holds up its own player's messages, and nobody else's", () => {
  const handled = [];
  const { clock, rawClient } = scripted(({ room, player, text }) => {
    if (text.startsWith("slow")) room.queueWork(player, () => handled.push(text));
    else handled.push(text);
  });
  rawClient("Shout;slow 1", "Shout;slow 2", "Shout;last words");
  rawClient("Shout;other");
  clock.advance(10);
  expect(handled).toEqual(["other", "slow 1", "slow 2", "last words"]);
});

test("a handler that throws is reported, and the room goes on", () => {
  const errors = [];
  const events = { onGameError: (error) => errors.push(error.name) };
  const { clock, rawClient } = scripted(({ room, text }) => room.broadcast(frameOf(JSON.parse(text))), { events });
  const client = rawClient("Shout;{", 'Shout;"fine"');
  clock.advance(10);
  expect([errors, client.frames.at(-1)]).toEqual([["SyntaxError"], "fine"]);
});

test("joins between two flushes repeat nothing and miss nothing, in a room of several groups", () => {
  const said = [];
  const onShout = ({ room, player }) => {
    said.push(frameOf(`N;${player.id}`));
    room.broadcast(said.at(-1));
  };
  const { clock, rawClient } = toyRoom({ onShout, snapshot: () => said });
  const clients = Array.from({ length: 600 }, () => rawClient("Shout;hi"));
  clock.advance(200);
  for (const client of clients) expect(client.all("N;")).toEqual(said.map(({ text }) => text));
  expect(said).toHaveLength(600);
});

test("a hook that dismisses the last other player closes the room once, and can still reach the one leaving", () => {
  const log = [];
  const createGame = (room) => {
    const players = [];
    const duel = {
      onJoin: (player) => players.push(player) && [],
      onLeave(player) {
        room.sendTo([player], frameOf("Bye"));
        room.broadcast(frameOf(`Gone;${player.id}`), { except: player });
        for (const other of players) room.dismiss(other);
      },
    };
    const earlier = { onLeave: ({ id }) => log.push(`left ${id}`), onRoomClosed: () => log.push("closed") };
    return { modules: [earlier, duel], handlers: { Quit: (player) => room.dismiss(player) } };
  };
  const { clock, rawClient } = toyRoom({ createGame });
  const [other] = [rawClient("Ack;0"), rawClient("Quit")];
  clock.advance(10);
  expect([log, other.frames.slice(1)]).toEqual([
    ["left 1", "left 2", "closed"],
    ["Gone;2", "Bye"],
  ]);
});
