import type { Cancel } from "../../shared/clock.ts";
import { type Frame, linkCodec, MessageError, unknownMessage } from "../../shared/wire/codec.ts";
import type { Refusal } from "../../shared/wire/link-messages.ts";
import { BroadcastGroup, MAX_GROUP_MEMBERS, type Recipient } from "./broadcast-group.ts";
import type { AnyGame, Hooks, Player, Room } from "./room-api.ts";
import type { Services } from "./services.ts";

const WINDOW_BYTES_PER_MEMBER = 256;

export interface Member extends Player, Recipient {
  queueWork(work: () => void): void;
  end(refusal?: Refusal): void;
}

/** A room while it has members: it runs their game, and carries what the game sends. */
export class LiveRoom implements Room {
  readonly name: string;
  /** Undefined if the game threw as it started. Nobody may join such a room. */
  readonly game: AnyGame | undefined;
  readonly #services: Services;
  readonly #onEmpty: () => void;
  readonly #members = new Map<Player, { member: Member; group: BroadcastGroup; isLeaving: boolean }>();
  readonly #groups = new Set<BroadcastGroup>();
  readonly #timers = new Set<Cancel>();

  constructor(name: string, services: Services, onEmpty: () => void) {
    this.name = name;
    this.#services = services;
    this.#onEmpty = onEmpty;
    this.game = this.#guard(() => services.createGame(this));
    if (!this.game) for (const stop of this.#timers) stop();
  }

  get size(): number {
    return this.#members.size;
  }

  /** Passes one message to the game. */
  receive(player: Player, text: string): void {
    if (!this.#members.has(player)) return;
    const message = this.#services.codec.parseToRelay(text);
    const handler = this.game?.handlers[message.name];
    if (message instanceof MessageError) this.#refuse(player, message);
    else if (handler) this.#guard(() => handler(player, message.fields as never));
    else if (linkCodec.deliveryOf(message.name) !== "link") this.#refuse(player, unknownMessage(message.name));
  }

  broadcast(frame: Frame, options?: { except: Player }): void {
    const except = options && this.#members.get(options.except)?.member;
    for (const group of this.#groups) group.broadcast(frame, except);
  }

  sendTo(players: Iterable<Player>, frame: Frame): void {
    for (const player of players) {
      const entry = this.#members.get(player);
      entry?.group.sendTo(entry.member, frame);
    }
  }

  nowMs(): number {
    return this.#services.clock.gameMs();
  }

  random(): number {
    return this.#services.random();
  }

  after(delayMs: number, action: () => void): Cancel {
    const stop = this.#services.clock.after(delayMs, () => {
      this.#timers.delete(stop);
      this.#guard(action);
    });
    this.#timers.add(stop);
    return () => {
      this.#timers.delete(stop);
      stop();
    };
  }

  queueWork(player: Player, work: () => void): void {
    this.#members.get(player)?.member.queueWork(() => this.#guard(work));
  }

  /** Returns the joining snapshot. It and the broadcasts that follow neither overlap nor leave a gap. */
  join(member: Member): Frame[] {
    let snapshot: Frame[] = [];
    this.#eachModule((module) => {
      snapshot = snapshot.concat(module.onJoin?.(member) ?? []);
    });
    const withSpace = [...this.#groups].find(({ members }) => members.size < MAX_GROUP_MEMBERS);
    const group = withSpace ?? new BroadcastGroup(this.#services, this);
    this.#groups.add(group);
    group.add(member);
    this.#members.set(member, { member, group, isLeaving: false });
    return snapshot;
  }

  setAway(player: Player, away: boolean): void {
    if (this.#members.has(player)) this.#eachModule((module) => module.onAway?.(player, away));
  }

  dismiss(player: Player): void {
    const entry = this.#members.get(player);
    if (!entry || entry.isLeaving) return;
    entry.isLeaving = true;
    this.#eachModule((module) => module.onLeave?.(player));
    this.#members.delete(player);
    entry.group.remove(entry.member);
    if (entry.group.members.size === 0) this.#groups.delete(entry.group);
    entry.member.end();
    if (this.#members.size > 0) return;
    this.#eachModule((module) => module.onRoomClosed?.());
    for (const stop of this.#timers) stop();
    this.#onEmpty();
  }

  flush(): void {
    for (const group of this.#groups) group.flush();
  }

  /** Ends every member's session, with a reason. */
  close(refusal: Refusal): void {
    this.flush();
    for (const { member } of this.#members.values()) member.end(refusal);
  }

  /** Coalescing still leaves a frame for each member. So in a crowd, a small window would save nothing. */
  readonly extraWindowBytes = (): number => this.size * WINDOW_BYTES_PER_MEMBER;

  readonly shortenQueue = (frames: readonly Frame[]): readonly Frame[] => {
    let kept = frames;
    this.#eachModule((module) => {
      kept = module.onLongQueue?.(kept) ?? kept;
    });
    return kept;
  };

  #refuse(player: Player, { code, message }: MessageError): void {
    this.sendTo([player], linkCodec.toClient("Error", { code, text: message }));
  }

  #eachModule(hook: (module: Hooks) => void): void {
    for (const module of this.game?.modules ?? []) this.#guard(() => hook(module));
  }

  /** All of the game's code runs in here, because a mistake in it must not stop the relay. */
  #guard<Result>(gameCode: () => Result): Result | undefined {
    try {
      return gameCode();
    } catch (error) {
      if (!this.#services.events.onGameError) throw error;
      this.#services.events.onGameError(error);
    }
  }
}
