import { expect, test } from "vitest";
import { localRoom } from "../../lab/test-room/local-room.ts";
import { frameOf } from "../../shared/game/codec.ts";
import { createBaseGame } from "./base-game.ts";

const LONG_SAY = `Say;me;${"😀".repeat(500)}`;
const from = (address) => `ws://local/ws?from=${address}`;

/** A flooder at `address`, who stays, or else leaves or drops a session and comes back every 3 s. */
function flooder({ clock, rawClient }, { address, text, perTenth, habit }) {
  const connect = () => rawClient(from(address), ...(habit === "drops" ? ["Hello"] : []), "Enter;me");
  let client = connect();
  const flood = (tenth) => {
    if (habit !== "stays" && tenth % 30 === 0) {
      client.socket.close();
      client = connect();
    }
    client.send(...Array(perTenth).fill(text));
    clock.after(100, () => flood(tenth + 1));
  };
  flood(1);
}

function linesPassed(habit) {
  const room = localRoom();
  const listener = room.rawClient("Enter;me");
  flooder(room, { address: "10.0.0.9", text: LONG_SAY, perTenth: 1, habit });
  room.clock.advance(40_000);
  return listener.all("Say;").length;
}

test("a chat flooder gets no more by reconnecting", () => {
  const staying = linesPassed("stays");
  expect(staying).toBeGreaterThan(80);
  for (const habit of ["leaves", "drops"]) expect(linesPassed(habit)).toBeLessThanOrEqual(staying);
});

test.each([
  ["one who reconnects", ["10.0.0.9"], "leaves"],
  ["four on one machine", Array(4).fill("10.0.0.9"), "stays"],
  ["four on two machines", ["10.0.0.8", "10.0.0.9", "10.0.0.9", "10.0.0.9"], "stays"],
])("a newcomer's long line passes beside a flood from %s", (_, addresses, habit) => {
  const room = localRoom();
  for (const address of addresses) flooder(room, { address, text: LONG_SAY, perTenth: 1, habit });
  room.clock.advance(10_000);
  for (let n = 0; n < 5; n++) {
    const newcomer = room.rawClient(from(`10.0.1.${n}`), LONG_SAY);
    room.clock.advance(1300);
    expect(newcomer.all("Error;")).toEqual([]);
  }
});

test("a class behind one address has the whole of the room's bytes", () => {
  const { clock, rawClient } = localRoom();
  const pupils = Array.from({ length: 32 }, () => rawClient(LONG_SAY, LONG_SAY));
  clock.advance(100);
  expect([pupils[0].all("Say;").length, pupils.flatMap((pupil) => pupil.all("Error;"))]).toEqual([64, []]);
});

test("behind one address, a classmate's line passes beside a flooder who reconnects", () => {
  const room = localRoom();
  flooder(room, { address: "127.0.0.1", text: LONG_SAY, perTenth: 1, habit: "leaves" });
  room.clock.advance(20_000);
  const newcomer = room.rawClient("Enter;me");
  room.clock.advance(1100);
  newcomer.send(LONG_SAY);
  room.clock.advance(100);
  expect(newcomer.all("Error;")).toEqual([]);
});

/** For 12 s, honest players on their own machines aim five times a second. Counts the aims that are passed on. */
function aimsPassed(honestCount, flooderCount, habit) {
  const room = localRoom();
  const honest = Array.from({ length: honestCount }, (_, n) => room.rawClient(from(`10.0.1.${n}`), "Enter;me"));
  for (let n = 0; n < flooderCount; n++) flooder(room, { address: "10.0.0.9", text: AIM, perTenth: 2, habit });
  for (let round = 0; round < 60; round++) {
    for (const client of honest) client.send(AIM);
    room.clock.advance(200);
  }
  const ids = honest[0].all("~Aim;").map((text) => Number(text.split(";")[1]));
  return { honest: ids.filter((id) => id <= honestCount).length, flood: ids.filter((id) => id > honestCount).length };
}
const AIM = "~Aim;me;1;0;1";

test("an ~Aim flooder gets no more by reconnecting, and thins nobody else", () => {
  const [staying, leaving] = [aimsPassed(30, 1, "stays"), aimsPassed(30, 1, "leaves")];
  expect([staying.honest, leaving.honest]).toEqual([1800, 1800]);
  expect(leaving.flood).toBeLessThanOrEqual(staying.flood);
});

test("when the room's aims run out, the machine with the most gives way", () => {
  expect(aimsPassed(8, 30, "stays").honest).toBe(480);
});

test("quota.sendTo reaches only the chosen players, and is charged like a broadcast", () => {
  const whispering = (room, map) => {
    const game = createBaseGame(room, map);
    const second = () => [...room.players].slice(1, 2);
    game.handlers.Say = (player, { text }) => game.quota.sendTo(player, second(), frameOf(`Whisper;${text}`));
    return game;
  };
  const { clock, rawClient } = localRoom({ createGame: whispering });
  const [ann, bo, cy] = [rawClient("Ack;0"), rawClient("Ack;0"), rawClient(...Array(50).fill(LONG_SAY))];
  clock.advance(100);
  expect([ann, bo, cy].map((client) => client.all("Whisper;").length)).toEqual([0, 48, 0]);
  expect(cy.all("Error;over-quota;Whisper")).toHaveLength(2);
});
