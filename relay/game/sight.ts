/**
 * Who can see whom, which is also called interest management. Once a game sets a rule, every frame that shows
 * a place comes here in place of the room. A walker's owner gets it as it is. Any other player is told only
 * of places where the rule lets them see that walker, so a changed client has nothing to reveal.
 */
import { type Frame, MessageError, parseToClient, toClient } from "../../shared/game/codec.ts";
import { show } from "../../shared/wire/fields.ts";
import { type Point, roundPoint } from "../../shared/world/point.ts";
import { positionAt, type Walk } from "../../shared/world/walk.ts";
import type { Player, Room } from "../core/room-api.ts";
import type { Speeds } from "./speeds.ts";
import type { Walker } from "./walker.ts";
import type { Walkers } from "./walkers.ts";
import { WayAhead } from "./way-ahead.ts";

const LOOK_EVERY_MS = 100;
/** Enter and Spawn need a position. This is far off any map, so a client that ignores Hide draws nothing in view. */
const NOWHERE = { x: 0, z: 9999 };

export interface WalkerAt {
  readonly walker: Walker;
  readonly at: Point;
}

/** `target.at` is not always where the target is now: the rule is also asked about the places on its way. */
export type CanSee = (viewer: WalkerAt, target: WalkerAt) => boolean;

/** What one player has been told of a walker that they see. */
interface Shown {
  readonly walk: Walk;
  readonly speedFrame?: Frame;
  /** They know the walk up to this time. */
  readonly untilMs: number;
  /** Halfway there, so that the next piece arrives before this one ends. */
  readonly extendAtMs: number;
}

export class Sight {
  readonly #room: Room;
  readonly #walkers: Walkers;
  readonly #speeds: Speeds;
  #rule: CanSee | undefined;
  /** For each walker, the players who see it, apart from its owner. */
  readonly #watchers = new WeakMap<Walker, Map<Player, Shown>>();
  /** Those whose walk has changed since the last look, and those of them that were placed. */
  readonly #changed = new Set<Walker>();
  readonly #placed = new WeakSet<Walker>();

  constructor(room: Room, walkers: Walkers, speeds: Speeds) {
    this.#room = room;
    this.#walkers = walkers;
    this.#speeds = speeds;
  }

  /** The rule is asked about every pair ten times a second, so it may rest on anything that the game knows. */
  setRule(canSee: CanSee): void {
    if (typeof canSee !== "function") throw new TypeError(`a rule of sight is a function, not ${show(canSee)}`);
    if (!this.#rule) this.#start();
    this.#rule = canSee;
  }

  /** The players who can see the walker now, its owner too. Send them any message of yours that shows its place. */
  viewersOf(walker: Walker): Player[] {
    if (!this.#rule) return [...this.#room.players];
    const target = this.#locate(walker);
    return [...this.#viewers()].flatMap(([player, viewer]) => (this.#canSee(viewer, target) ? [player] : []));
  }

  /** A newcomer has no walker yet, and so sees nobody. */
  filterSnapshot(frames: Frame[]): Frame[] {
    return this.#rule ? frames.flatMap(withoutPlace) : frames;
  }

  onLeave(player: Player): void {
    if (this.#rule) for (const walker of this.#walkers.byId.values()) this.#watchersOf(walker).delete(player);
  }

  #start(): void {
    // Until now everybody was told everything.
    for (const walker of this.#walkers.byId.values()) {
      const everything = { walk: walker.walk, untilMs: Infinity, extendAtMs: Infinity };
      for (const player of this.#room.players) this.#watchersOf(walker).set(player, everything);
    }
    this.#walkers.setViewers({ broadcast: (frame) => this.#filter(frame) });
    const lookAtEveryone = (): void => {
      this.#room.after(LOOK_EVERY_MS, lookAtEveryone);
      this.#lookAt([...this.#walkers.byId.values()]);
    };
    this.#room.after(0, lookAtEveryone);
  }

  #filter(frame: Frame): void {
    const message = parseToClient(frame.text);
    if (message instanceof MessageError || !("id" in message.fields)) return;
    const walker = this.#walkers.byId.get(message.fields.id);
    if (!walker) return;
    if (message.name === "~Aim") this.#passOnAim(frame, { walker, at: message.fields.at });
    else this.#passOnChange(frame, walker);
  }

  /** An Enter, Spawn, Speed, Place or Move. */
  #passOnChange(frame: Frame, walker: Walker): void {
    const owner = walker.player;
    if (owner) this.#room.sendTo([owner], frame);
    for (const safe of withoutPlace(frame)) this.#room.broadcast(safe, owner && { except: owner });
    if (frame.name === "Place") this.#placed.add(walker);
    this.#lookSoonAt(walker);
  }

  /** People point where they are about to go, so the viewer must also be able to see the walker there. */
  #passOnAim(frame: Frame, aim: WalkerAt): void {
    const target = this.#locate(aim.walker);
    for (const [player, viewer] of this.#viewers()) {
      if (this.#canSee(viewer, target) && this.#canSee(viewer, aim)) this.#room.sendTo([player], frame);
    }
  }

  /** Not at once, because the game's code may move a walker in one line and hide it in the next. */
  #lookSoonAt(walker: Walker): void {
    if (this.#changed.size === 0) {
      this.#room.after(0, () => {
        const changed = [...this.#changed];
        this.#changed.clear();
        this.#lookAt(changed.filter((each) => this.#walkers.has(each)));
      });
    }
    this.#changed.add(walker);
  }

  #lookAt(targets: Walker[]): void {
    const viewers = this.#viewers();
    for (const walker of targets) this.#updateWatchers(this.#locate(walker), viewers);
  }

  #updateWatchers(target: WalkerAt, viewers: Map<Player, WalkerAt>): void {
    const { walker } = target;
    const { id, walk } = walker;
    const nowMs = this.#room.nowMs();
    const watchers = this.#watchersOf(walker);
    const wasPlaced = this.#placed.delete(walker);
    const speedFrame = this.#speeds.frameOf(walker);
    let wayAhead: WayAhead | undefined;

    for (const player of this.#room.players) {
      if (player === walker.player) continue;
      const viewer = viewers.get(player);
      if (!viewer || !this.#canSee(viewer, target)) {
        if (watchers.delete(player)) this.#room.sendTo([player], toClient("Hide", { id }));
        continue;
      }

      const shown = watchers.get(player);
      const knownUntilMs = shown?.walk === walk ? shown.untilMs : -Infinity;
      if (shown?.walk === walk && nowMs < shown.extendAtMs) continue;
      wayAhead ??= new WayAhead(walker, this.#walkers.nextStartMs(walker));
      const { frame, untilMs } = wayAhead.visiblePiece((at) => this.#canSee(viewer, { walker, at }));
      if (!shown || wasPlaced) this.#room.sendTo([player], toClient("Place", { id, at: target.at }));
      if (untilMs <= knownUntilMs) continue;
      if (speedFrame && speedFrame !== shown?.speedFrame) this.#room.sendTo([player], speedFrame);
      this.#room.sendTo([player], frame);
      watchers.set(player, { walk, speedFrame, untilMs, extendAtMs: (nowMs + untilMs) / 2 });
    }
  }

  #canSee(viewer: WalkerAt, target: WalkerAt): boolean {
    if (viewer.walker === target.walker) return true;
    const answer: unknown = this.#rule?.(viewer, target);
    // A promise would count as true, and show everyone.
    if (answer instanceof Promise) throw new TypeError("a rule of sight must answer at once, so it cannot be async");
    return Boolean(answer);
  }

  #viewers(): Map<Player, WalkerAt> {
    const viewers = new Map<Player, WalkerAt>();
    for (const [player, walker] of this.#walkers.byPlayer) viewers.set(player, this.#locate(walker));
    return viewers;
  }

  /** Rounded, so that the rule is asked about the very place that a frame would show. */
  #locate(walker: Walker): WalkerAt {
    return { walker, at: roundPoint(positionAt(walker.walk, this.#room.nowMs())) };
  }

  #watchersOf(walker: Walker): Map<Player, Shown> {
    const watchers = this.#watchers.get(walker) ?? new Map<Player, Shown>();
    this.#watchers.set(walker, watchers);
    return watchers;
  }
}

/** What anyone may be told in place of a frame about a walker: that it is in the room, but not where. */
function withoutPlace(frame: Frame): Frame[] {
  // A speed can give a place away too, as when mud slows a walker.
  if (["Move", "Place", "Speed"].includes(frame.name)) return [];
  const message = parseToClient(frame.text);
  if (message instanceof MessageError || (message.name !== "Enter" && message.name !== "Spawn")) return [frame];
  return [toClient(message.name, { ...message.fields, at: NOWHERE }), toClient("Hide", { id: message.fields.id })];
}
