/** The test room: the real relay and real clients on a virtual clock, with no sockets and no waiting. */
import { GameClient, type GameWith } from "../../client/game/game-client.ts";
import { type NetEvents, NetManager } from "../../client/net/net-manager.ts";
import type { RelayOptions } from "../../relay/core/services.ts";
import { createBaseGame } from "../../relay/game/base-game.ts";
import type { Game, Room } from "../../relay/game/game-api.ts";
import { seededRandom } from "../../shared/random.ts";
import { ByteArray } from "../../shared/wire/byte-array.ts";
import { FrameDecoder, writeFrame } from "../../shared/wire/frames.ts";
import type { MessageTable, NoRows } from "../../shared/wire/table.ts";
import { COURTYARD } from "../../shared/world/courtyard.ts";
import type { WorldMap } from "../../shared/world/map.ts";
import { FaultyLink } from "../network/faulty-link.ts";
import { LOCAL_URL, LocalRelay } from "../network/local-relay.ts";
import { VirtualClock } from "../network/virtual-clock.ts";

const TIME_TO_ENTER_MS = 100;

/** `messages`, `map` and `createGame` are as for `createRelay`. */
export interface LocalRoomOptions<Rows> extends Partial<Omit<RelayOptions, "messages" | "createGame">> {
  messages?: Rows;
  map?: WorldMap;
  createGame?: (room: Room, map: WorldMap) => Game<NoInfer<Rows>>;
}

/** Nothing happens until `clock.advance(ms)` is called. */
export function localRoom<Rows extends MessageTable = NoRows>(options: LocalRoomOptions<Rows> = {}) {
  const { messages, map = COURTYARD, createGame = createBaseGame } = options;
  const clock = new VirtualClock();
  const random = seededRandom(1);
  const relay = new LocalRelay({ clock, random, ...options, createGame: (room) => createGame(room, map) });
  // A test may replace `relay`, as when a relay restarts.
  const room = { clock, relay, rawClient, netManager, newcomer, player };

  /** Sends exactly the texts it is given, and keeps every frame and every read. */
  function rawClient(...firstTexts: string[]): RawClient {
    const url = firstTexts[0]?.startsWith("ws:") ? firstTexts.shift() : undefined;
    const client = new RawClient(room.relay, url);
    client.send(...firstTexts);
    return client;
  }

  function netManager(): { link: FaultyLink; net: NetManager<Rows> } {
    const link = new FaultyLink((url, events) => room.relay.dial(url, events), clock, random);
    return { link, net: new NetManager({ dial: link.dial, messages, clock, random }) };
  }

  /**
   * A whole client: all that a tab has, except the picture. A reloaded tab has the same `key`.
   * It joins when the clock next runs, so a listener that is added before that misses nothing.
   */
  function newcomer(name = "ann", hero = 0, key?: string) {
    const { link, net } = netManager();
    net.onQueued = () => net.update();
    const game = new GameClient(net, { name, hero }, key) as GameWith<Rows>;
    const heard = recordMessages(net);
    game.join(LOCAL_URL);
    return { link, net, game, state: game.state, shared: game.shared, heard };
  }

  /** A newcomer who has entered: this runs the clock for 100 ms. `heard` also has what they were told meanwhile. */
  function player(name?: string, hero?: number, key?: string) {
    const client = newcomer(name, hero, key);
    clock.advance(TIME_TO_ENTER_MS);
    return client;
  }

  return room;
}

/** Returns a function that gives the fields of every message of one name that the client has had, oldest first. */
function recordMessages<Rows extends MessageTable>(net: NetManager<Rows>) {
  const log: { name: PropertyKey; fields: unknown }[] = [];
  for (const name of net.codec.rows.keys()) net.addListener(name as never, (fields) => log.push({ name, fields }));
  return <N extends keyof NetEvents<Rows>>(wanted: N) =>
    log.filter(({ name }) => name === wanted).map(({ fields }) => fields as NetEvents<Rows>[N]);
}

export class RawClient {
  readonly frames: string[] = [];
  /** The size of each read, in bytes. */
  readonly reads: number[] = [];
  readonly socket;
  readonly relaySide;
  closed = false;

  constructor(relay: LocalRelay, url = LOCAL_URL) {
    const decoder = new FrameDecoder();
    this.socket = relay.dial(url, {
      onOpen() {},
      onBytes: (bytes) => {
        this.reads.push(bytes.length);
        decoder.push(bytes);
        for (let text = decoder.next(); text !== undefined; text = decoder.next()) this.frames.push(text);
      },
      onClose: () => {
        this.closed = true;
      },
    });
    this.relaySide = [...relay.sockets].at(-1);
  }

  /** All in one write. */
  readonly send = (...texts: string[]): void => {
    const buffer = new ByteArray();
    for (const text of texts) writeFrame(buffer, text);
    this.socket.send(buffer.readBytes(buffer.length));
  };

  /** The frames received so far that begin with `prefix`. */
  readonly all = (prefix: string): string[] => this.frames.filter((text) => text.startsWith(prefix));
}
