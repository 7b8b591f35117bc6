/** A room at the relay: it passes its members' messages to the game, and carries what the game sends. */
import type { Cancel } from "../../shared/clock.ts";
import { checkFrame, type Frame, linkCodec, MessageError, unknownMessage } from "../../shared/wire/codec.ts";
import type { Refusal } from "../../shared/wire/link-messages.ts";
import { BroadcastGroup, MAX_GROUP_MEMBERS, type Recipient } from "./broadcast-group.ts";
import { checkDuration, checkPlayer } from "./game-checks.ts";
import { gameError, Request } from "./game-request.ts";
import { GameRunner } from "./game-runner.ts";
import type { AnyGame, Player, Room } from "./room-api.ts";
import type { Services } from "./services.ts";

const WINDOW_BYTES_PER_MEMBER = 256;
const MAX_KEEP_MS = 60 * 60 * 1000;

export interface Member extends Player, Recipient {
  queueWork(work: () => void): void;
  end(refusal?: Refusal): void;
}

interface Seat {
  readonly member: Member;
  readonly group: BroadcastGroup;
  /** A member who is dismissed as they join is "refused" until they have had their Welcome. */
  state: "present" | "refused" | "leaving";
}

export class LiveRoom implements Room {
  readonly name: string;
  readonly players = new Set<Player>();
  readonly #services: Services;
  readonly #onClosed: () => void;
  readonly #runner: GameRunner;
  readonly #seats = new Map<Player, Seat>();
  readonly #groups = new Set<BroadcastGroup>();
  /** Set while the `onJoin` hooks run. What is sent to the newcomer then goes into their snapshot. */
  #newcomer: { member: Member; snapshot: Frame[]; refusal?: string } | undefined;
  /** Set while a handler runs. */
  #request: Request | undefined;
  #keepWhenEmptyMs = 0;
  /** Set while the room is empty and kept. */
  #stopKeeping: Cancel | undefined;

  constructor(name: string, services: Services, onClosed: () => void) {
    this.name = name;
    this.#services = services;
    this.#onClosed = onClosed;
    this.#runner = new GameRunner(services);
    this.#runner.start(this);
  }

  /** Undefined if the game failed to start. Nobody may join such a room. */
  get game(): AnyGame | undefined {
    return this.#runner.game;
  }

  get size(): number {
    return this.players.size;
  }

  /** Passes one message to the game. */
  receive(player: Player, text: string): void {
    if (this.#seats.get(player)?.state !== "present") return;
    const message = this.#services.codec.parseToRelay(text);
    const handler = this.game?.handlers[message.name];
    if (message instanceof MessageError) this.#refuse(player, message);
    else if (handler) this.#handle(player, message.name, () => handler(player, message.fields as never));
    else if (linkCodec.deliveryOf(message.name) !== "link") this.#refuse(player, unknownMessage(message.name));
  }

  broadcast(frame: Frame, options?: { except: Player }): void {
    checkFrame(frame);
    this.#request?.onSent(frame);
    const except = options && this.#seats.get(options.except)?.member;
    for (const group of this.#groups) group.broadcast(frame, except);
    if (this.#newcomer && this.#newcomer.member !== options?.except) this.#newcomer.snapshot.push(frame);
  }

  sendTo(players: Iterable<Player>, frame: Frame): void {
    checkFrame(frame);
    this.#request?.onSent(frame);
    for (const player of players) {
      checkPlayer(player);
      const seat = this.#seats.get(player);
      if (seat) seat.group.sendTo(seat.member, frame);
      else if (player === this.#newcomer?.member) this.#newcomer.snapshot.push(frame);
    }
  }

  nowMs(): number {
    return this.#services.clock.gameMs();
  }

  random(): number {
    return this.#services.random();
  }

  after(delayMs: number, action: () => void): Cancel {
    return this.#runner.after(delayMs, action);
  }

  queueWork(player: Player, work: () => void): void {
    checkPlayer(player);
    const member = player === this.#newcomer?.member ? this.#newcomer.member : this.#seats.get(player)?.member;
    member?.queueWork(() => this.#runner.run(work, () => this.sendTo([player], gameError())));
  }

  keepWhenEmpty(durationMs: number): void {
    checkDuration("room.keepWhenEmpty", durationMs, MAX_KEEP_MS);
    this.#keepWhenEmptyMs = durationMs;
  }

  /** Returns the joining snapshot. It and the broadcasts that follow neither overlap nor leave a gap. */
  join(member: Member): Frame[] {
    this.#stopKeeping?.();
    this.#stopKeeping = undefined;
    this.players.add(member);
    this.#newcomer = { member, snapshot: [] };
    this.#runner.onJoin(member, this.#newcomer.snapshot);
    const { snapshot, refusal } = this.#newcomer;
    this.#newcomer = undefined;

    const group = this.#groupWithSpace();
    group.add(member);
    this.#seats.set(member, { member, group, state: refusal ? "refused" : "present" });
    if (refusal) this.#services.clock.soon(() => this.dismiss(member, refusal));
    return snapshot;
  }

  setAway(player: Player, away: boolean): void {
    if (this.#seats.has(player)) this.#runner.onAway(player, away);
  }

  dismiss(player: Player, reason?: string): void {
    checkPlayer(player);
    // Without a reason, a page would join again at once, and be dismissed again.
    if (player === this.#newcomer?.member) this.#newcomer.refusal = reason || "the game did not let you in";
    const seat = this.#seats.get(player);
    if (!seat || seat.state === "leaving") return;
    seat.state = "leaving";
    this.#runner.onLeave(player);
    this.#seats.delete(player);
    this.players.delete(player);
    seat.group.remove(seat.member);
    if (seat.group.members.size === 0) this.#groups.delete(seat.group);
    seat.member.end(reason ? { code: "refused", text: String(reason) } : undefined);
    if (this.players.size === 0) this.#onEmpty(player.address);
  }

  flush(): void {
    for (const group of this.#groups) group.flush();
  }

  /** Ends every member's session, with a reason, and closes the room. */
  close(refusal: Refusal): void {
    this.#keepWhenEmptyMs = 0;
    if (this.players.size === 0) this.#shut();
    this.flush();
    for (const { member } of this.#seats.values()) member.end(refusal);
  }

  /** Coalescing still leaves a frame for each member. So in a crowd, a small window would save nothing. */
  readonly extraWindowBytes = (): number => this.size * WINDOW_BYTES_PER_MEMBER;

  readonly shortenQueue = (frames: readonly Frame[]): readonly Frame[] => this.#runner.onLongQueue(frames);

  #handle(player: Player, name: string, handler: () => void): void {
    const request = new Request(player, name);
    this.#request = request;
    this.#runner.run(handler, () => this.sendTo([player], request.failure()));
    this.#request = undefined;
  }

  #refuse(player: Player, { code, message }: MessageError): void {
    this.sendTo([player], linkCodec.toClient("Error", { code, text: message }));
  }

  #groupWithSpace(): BroadcastGroup {
    const withSpace = [...this.#groups].find(({ members }) => members.size < MAX_GROUP_MEMBERS);
    const group = withSpace ?? new BroadcastGroup(this.#services, this);
    this.#groups.add(group);
    return group;
  }

  #onEmpty(address: string): void {
    const { clock, emptyRooms } = this.#services;
    const durationMs = this.#keepWhenEmptyMs;
    if (durationMs <= 0) this.#shut();
    else this.#stopKeeping ??= emptyRooms.keep(clock, { durationMs, address, close: () => this.#shut() });
  }

  #shut(): void {
    this.#stopKeeping?.();
    this.#runner.stop();
    this.#onClosed();
  }
}
