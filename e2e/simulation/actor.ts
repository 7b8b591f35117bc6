import assert from "node:assert/strict";
import { GameClient } from "../../client/game/game-client.ts";
import { MAX_PENDING_MESSAGES, NetManager } from "../../client/net/net-manager.ts";
import type { Dial } from "../../client/net/socket.ts";
import { FaultyLink } from "../../lab/network/faulty-link.ts";
import { LOCAL_URL } from "../../lab/network/local-relay.ts";
import type { Clock } from "../../shared/clock.ts";
import type { Random } from "../../shared/random.ts";
import type { ReliableSession } from "../../shared/reliability/session.ts";
import { checkBounds } from "./host.ts";

/** A real GameClient and NetManager behind a faulty link, and a record of what they said and heard. */
export class Actor {
  readonly name: string;
  readonly link: FaultyLink;
  readonly net: NetManager;
  readonly game: GameClient;
  /** What `say` accepted, by the `connect` that it came after: order holds only within one. */
  readonly said = new Map<ReliableSession, string[]>();
  readonly handedBack = new Set<string>();
  /** By session token, in order. */
  readonly heard = new Map<string, string[]>();
  token = "";
  #present = new Set<string>();
  #sayCount = 0;

  constructor(name: string, dial: Dial, clock: Clock, random: Random) {
    this.name = name;
    this.link = new FaultyLink(dial, clock, random);
    this.net = new NetManager({ dial: this.link.dial, clock, random });
    this.game = new GameClient(this.net, { name, hero: Math.floor(random() * 4) });
    this.net.onQueued = () => this.net.update();
    this.net.watcher = {
      onPacketOut: () => this.#checkBounds(),
      onFate: (frames, fate) => {
        if (fate === "handed back") for (const { text } of frames) this.handedBack.add(text.replace("Say;me;", ""));
      },
    };
    this.#listen();
    this.join();
  }

  join(): void {
    this.game.join(LOCAL_URL);
    this.#noteSession();
  }

  changeHero(hero: number): void {
    this.game.changeProfile({ name: this.name, hero });
    this.#noteSession();
  }

  say(padding = ""): void {
    const text = `${this.name}#${this.#sayCount++};é😀${padding}`;
    if (this.game.say(text)) this.said.get(this.net.session).push(text);
  }

  #noteSession(): void {
    if (!this.said.has(this.net.session)) this.said.set(this.net.session, []);
  }

  #listen(): void {
    const { net } = this;
    net.addListener("Welcome", ({ token }) => {
      if (token === this.token) return;
      this.token = token;
      this.heard.set(token, []);
      this.#present = new Set();
    });
    net.addListener("Enter", ({ id }) => {
      assert(!this.#present.has(id), `${this.name} saw ${id} enter twice`);
      this.#present.add(id);
    });
    net.addListener("Leave", ({ id }) => assert(this.#present.delete(id), `${this.name} saw absent ${id} leave`));
    net.addListener("Move", ({ id }) => assert(this.#present.has(id), `${this.name} saw absent ${id} move`));
    net.addListener("Say", ({ text }) => this.heard.get(this.token).push(text));
  }

  #checkBounds(): void {
    const { pending } = this.net.session;
    checkBounds(this.net.session);
    // Leave is always let in.
    assert(pending <= MAX_PENDING_MESSAGES + 1, `${pending} messages pending`);
  }
}
