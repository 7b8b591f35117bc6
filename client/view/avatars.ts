import { Color, Group } from "three";
import { HEROES } from "../../shared/world/heroes.ts";
import type { GameState } from "../game/state.ts";
import { HERO_MATERIAL, SEEN_THROUGH_WALLS } from "./avatar-materials.ts";
import type { CameraRig } from "./camera-rig.ts";
import { easingOver, Figure, MODEL_SCALE } from "./figure.ts";
import { coarseHeroModel, heroModel } from "./hero-models.ts";
import { lookOf, type ViewHooks } from "./hooks.ts";
import { Instances } from "./instances.ts";
import { type OwnModel, piecesOf } from "./own-model.ts";

/** Each stays on the graphics card for as long as the page is open. */
const MAX_OWN_MODELS = 1024;
const NO_TINT = new Color("white");

/** Every walker in the room, in a draw call or two for each hero, and one for each piece of a game's own model. */
export class Avatars {
  readonly group = new Group();
  /** One for each walker that the relay lets you see, by id. */
  figures = new Map<string, Figure>();
  mine: Figure | undefined;
  readonly #heroes = HEROES.map((hero) => {
    const fine = heroModel(hero);
    return {
      outline: new Instances(fine.clone(), SEEN_THROUGH_WALLS, 1),
      fine: new Instances(fine, HERO_MATERIAL, 2),
      coarse: new Instances(coarseHeroModel(hero), HERO_MATERIAL, 2),
    };
  });
  readonly #allInstances = this.#heroes.flatMap((hero) => Object.values(hero));
  readonly #ownModels = new Map<OwnModel, Drawable>();

  constructor() {
    this.group.add(...this.#allInstances.map(({ mesh }) => mesh));
  }

  /** Call it when walkers have come or gone, or have been hidden or shown. */
  setWalkers({ walkers, me }: GameState, nowMs: number): void {
    for (const [id, { walker }] of this.figures) {
      if (walkers.get(id) !== walker || walker.isHidden) this.figures.delete(id);
    }
    for (const [id, walker] of walkers) {
      if (!this.figures.has(id) && !walker.isHidden) this.figures.set(id, new Figure(walker, nowMs));
    }
    this.mine = me && this.figures.get(me.id);
  }

  chooseLooks(hooks: ViewHooks[]): void {
    if (hooks.length === 0) return;
    for (const figure of this.figures.values()) {
      figure.look = lookOf(figure.walker, hooks);
      figure.modelHeight = figure.look?.model && this.#drawableOf(figure.look.model).height;
    }
  }

  /** Returns whether anyone is still moving. */
  advance(nowMs: number, elapsedMs: number): boolean {
    const easing = easingOver(elapsedMs);
    let isMoving = false;
    for (const figure of this.figures.values()) isMoving = figure.advance(nowMs, easing) || isMoving;
    return isMoving;
  }

  /** Up to `maxFine` walkers in the picture are drawn in full. In a larger crowd, only you are. */
  show(rig: CameraRig, maxFine: number): void {
    let seen = 0;
    for (const figure of this.figures.values()) {
      figure.isSeen = !figure.look?.isHidden && rig.sees(figure, Math.max(1.5, figure.modelHeight ?? 0));
      if (figure.isSeen) seen++;
    }
    for (const figure of this.figures.values()) {
      const hero = this.#heroes[figure.walker.hero];
      if (!hero || !figure.isSeen) continue;
      // The outline waits until the walker is fully grown, so the first picture has one shader fewer to compile.
      const hasOutline = figure === this.mine && figure.size === 1;
      if (figure.look?.model) {
        const { solids, outlines } = this.#drawableOf(figure.look.model);
        // A game's own model keeps its colours unless it has a team.
        const tint = figure.look.color === undefined ? NO_TINT : figure.color;
        for (const piece of hasOutline ? [...outlines, ...solids] : solids) pose(piece, figure, tint);
      } else {
        if (hasOutline) pose(hero.outline, figure);
        pose(seen <= maxFine || figure === this.mine ? hero.fine : hero.coarse, figure);
      }
    }
    for (const instances of this.#allInstances) instances.commit();
  }

  #drawableOf(model: OwnModel): Drawable {
    const known = this.#ownModels.get(model);
    if (known) return known;
    if (this.#ownModels.size === MAX_OWN_MODELS) {
      throw new RangeError(`lookOf has given over ${MAX_OWN_MODELS} different models: make each once, outside lookOf`);
    }
    const pieces = piecesOf(model);
    const solids = pieces.map(({ geometry, material }) => new Instances(geometry, material, 2));
    const outlines = pieces.map(({ geometry }) => new Instances(geometry.clone(), SEEN_THROUGH_WALLS, 1));
    const height = Math.max(0, ...pieces.map(({ geometry }) => geometry.boundingBox?.max.y ?? 0));
    for (const instances of [...solids, ...outlines]) {
      this.#allInstances.push(instances);
      this.group.add(instances.mesh);
    }
    const drawable = { solids, outlines, height };
    this.#ownModels.set(model, drawable);
    return drawable;
  }
}

/** A game's own model, ready to be drawn. */
interface Drawable {
  solids: Instances[];
  outlines: Instances[];
  height: number;
}

function pose(instances: Instances, figure: Figure, tint = figure.color): void {
  const { x, z, heading, size, cycle, stride, fade, fall } = figure;
  instances.add(x, z, heading, size * MODEL_SCALE, cycle, stride, fade, fall);
  instances.tint(tint);
}
