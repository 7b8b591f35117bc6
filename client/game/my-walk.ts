/**
 * Your own walker. It moves at once, because `goTo` starts the walk in the same moment that it sends the Move.
 * That is prediction. The relay sends each Move back to you too, and `onEcho` compares that echo with the prediction.
 *
 * Nearly always they agree, and nothing changes. If they do not, the relay is right. Your walker then takes the
 * relay's walk, and `changeWalk` makes it glide there in 0.2 to 0.8 s, so that you see no jump.
 */
import { firstSection } from "../../shared/game/long-route.ts";
import type { Frame } from "../../shared/wire/codec.ts";
import { heroAt } from "../../shared/world/heroes.ts";
import { type Point, samePoint } from "../../shared/world/point.ts";
import { awayFromWalls, nearestReachable } from "../../shared/world/reach.ts";
import { blockedLeg, planWalk, startingPlace } from "../../shared/world/route.ts";
import { positionAt, restOf, type Walk } from "../../shared/world/walk.ts";
import type { NetManager } from "../net/net-manager.ts";
import { Goal } from "./goal.ts";
import { Prediction } from "./prediction.ts";
import type { GameState } from "./state.ts";
import { changeWalk, placeWalker } from "./walker.ts";

export class MyWalk {
  readonly #net: NetManager;
  readonly #state: GameState;
  readonly #sendMove: (walk: Walk) => Frame | undefined;
  readonly #prediction = new Prediction();
  /** Where you want to end up. It matters only for a route that is too long for one Move, and after a lost session. */
  readonly #goal: Goal;
  #isEntering = false;

  constructor(net: NetManager, state: GameState, sendMove: (walk: Walk) => Frame | undefined) {
    this.#net = net;
    this.#state = state;
    this.#sendMove = sendMove;
    this.#goal = new Goal(net, (point) => this.goTo(point));
  }

  /** A click: plan a route, send it, and start to walk. */
  goTo(wanted: Point): void {
    const { map, me } = this.#state;
    if (!map || !me) return;
    const t = this.#nextStartMs(me.walk);
    // The player may have clicked on a wall, or behind one. They then go to the nearest place that they can reach.
    const region = map.regionAt(startingPlace(map, me.walk, t));
    const to = awayFromWalls(map, nearestReachable(map, wanted, region));

    const sent = this.#send(planWalk(map, me.walk, t, to));
    if (!sent) return;
    this.#prediction.sent(sent);
    this.#follow(sent);
  }

  /** The relay has sent a Move for your own walker. */
  onEcho(echo: Walk): void {
    const { map, me } = this.#state;
    if (!map || !me) return;
    const wasWaiting = this.#prediction.isWaiting;
    const corrected = this.#prediction.reconcile(map, echo, me.walk);
    if (!corrected) return;

    // We had asked for nothing, so it is the game that has stopped you or sent you somewhere.
    if (!wasWaiting) this.#goal.giveUpIfOverruled(corrected, me.walk);
    this.#follow(corrected);
  }

  #follow(walk: Walk): void {
    const { me } = this.#state;
    if (me) changeWalk(me, walk, this.#net.relayNowMs());
    this.#state.changed("motion");
    this.#goal.walkOnAfter(walk);
  }

  /** A walk must not start before the previous one, even if our estimate of the relay's clock has just gone back. */
  #nextStartMs(previous: Walk): number {
    return Math.max(Math.round(this.#net.relayNowMs()), previous.t);
  }

  // That was the plain case, and you may stop here. The rest is about very long routes, doors and lost sessions.

  /** Sends the Move, and returns the walk that it holds. That is the whole walk, unless it has too many corners. */
  #send(walk: Walk): Walk | undefined {
    // You are entering again after a lost session. The walk waits, since the relay may have a new clock and map.
    if (this.#isEntering) {
      this.#goal.point = walk.to;
      return undefined;
    }
    const section = firstSection(walk);
    if (!this.#sendMove(section)) return undefined;
    this.#goal.point = walk.to;
    return section;
  }

  /** The game has placed you somewhere else, so your earlier clicks no longer count. A Move from the relay follows. */
  onPlaced(): void {
    this.#prediction.clear();
    this.#goal.giveUp();
  }

  /** A cell may have closed across your walk. The relay finds another way for a walk that it knows whole. */
  onMapChanged(): void {
    const { map, me } = this.#state;
    if (!map || !me) return;
    const t = this.#nextStartMs(me.walk);
    if (blockedLeg(map, restOf(me.walk, t)) < 0) return;
    const goal = this.#goal.point;
    // The relay knows only this section of a long route, and not your goal.
    if (goal && !samePoint(goal, me.walk.to)) this.goTo(goal);
    // It has not answered this walk yet. Do not walk through the cell meanwhile.
    else if (this.#prediction.isWaiting) this.#follow(planWalk(map, me.walk, t, me.walk.to));
  }

  /** Stops your walker when a session ends. Returns its position, so that you can enter again there as `hero`. */
  halt(hero: number): Point | undefined {
    const { map, me } = this.#state;
    this.#goal.pause();
    this.#prediction.clear();
    if (!map || !me) return undefined;
    this.#isEntering = true;
    const at = nearestReachable(map, positionAt(me.walk, this.#net.relayNowMs()));
    me.unitsPerSecond = heroAt(hero).unitsPerSecond;
    me.gameSpeed = undefined;
    placeWalker(me, at);
    return at;
  }

  /** The relay has said where you entered. If you were on your way to a goal, you now walk on. */
  onEntered(standing: Walk): void {
    this.#isEntering = false;
    this.#follow(standing);
  }
}
