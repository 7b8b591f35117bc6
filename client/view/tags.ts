/** Chooses which walkers get a name tag, and keeps each tag above its walker. */
import { render } from "preact";
import { distance } from "../../shared/world/point.ts";
import type { Walker } from "../game/walker.ts";
import type { Avatars } from "./avatars.ts";
import type { CameraRig, Pixel } from "./camera-rig.ts";
import type { Figure } from "./figure.ts";
import type { ViewHooks } from "./hooks.ts";
import { Tag } from "./tag.ts";
import "./tags.css";

const MAX_TAGS = 32;
/** In a crowd, tags are fewer, and chosen again only this often. */
const MAX_TAGS_IN_CROWD = 12;
const CHOOSE_EVERY_MS = 400;
const BUBBLE_MS = 5000;
const BUBBLE_MS_PER_CHARACTER = 20;

export class Tags {
  readonly element = Object.assign(document.createElement("div"), { className: "tags", translate: false });
  readonly #shown = new Map<Figure, Tag>();
  readonly #hooks: ViewHooks[];
  #chosenAtMs = -Infinity;

  constructor(hooks: ViewHooks[]) {
    this.element.setAttribute("aria-hidden", "true");
    this.#hooks = hooks.filter(({ nameTag }) => nameTag);
  }

  /** Returns when the tags will next change by themselves. */
  show(avatars: Avatars, rig: CameraRig, nowMs: number, isAtRest: boolean): number {
    const isCrowd = avatars.figures.size > MAX_TAGS;
    if (!isCrowd || isAtRest || Math.abs(nowMs - this.#chosenAtMs) >= CHOOSE_EVERY_MS) {
      this.#chosenAtMs = nowMs;
      this.#keepOnly(this.#choose(avatars, rig, nowMs));
    }
    let expiresMs = Infinity;
    for (const [figure, tag] of this.#shown) {
      const silentAtMs = silentFromMs(figure);
      if (silentAtMs > nowMs) expiresMs = Math.min(expiresMs, silentAtMs);
      tag.write(figure, figure === avatars.mine, silentAtMs > nowMs);
      if (this.#hooks.length > 0)
        render(
          this.#hooks.map((hooks) => hooks.nameTag?.(figure.walker)),
          tag.extras,
        );
      tag.place(rig.project(figure, figure.height + 0.15), rig.size.x);
    }
    return expiresMs;
  }

  /** The walkers whose tags are under a viewport pixel. A tag takes no events itself, so a click on it can still walk. */
  walkersAt(pixel: Pixel): Walker[] {
    return [...this.#shown].filter(([, tag]) => tag.covers(pixel)).map(([figure]) => figure.walker);
  }

  /** You, then whoever is speaking, then the nearest. A walker that has a tag is favoured, so that tags do not flicker. */
  #choose({ figures, mine }: Avatars, rig: CameraRig, nowMs: number): Figure[] {
    const seen = [...figures.values()].filter((figure) => figure.isSeen);
    if (seen.length <= MAX_TAGS) return seen;
    const rank = (figure: Figure): number => {
      if (figure === mine) return -Infinity;
      const bonus = (silentFromMs(figure) > nowMs ? 1000 : 0) + (this.#shown.has(figure) ? 6 : 0);
      return distance(figure, mine ?? rig.focus) - bonus;
    };
    const ranked = seen.map((figure) => ({ figure, rank: rank(figure) })).sort((a, b) => a.rank - b.rank);
    return ranked.slice(0, MAX_TAGS_IN_CROWD).map(({ figure }) => figure);
  }

  #keepOnly(chosen: Figure[]): void {
    for (const [figure, tag] of this.#shown) {
      if (chosen.includes(figure)) continue;
      render(null, tag.extras);
      tag.element.remove();
      this.#shown.delete(figure);
    }
    for (const figure of chosen) if (!this.#shown.has(figure)) this.#shown.set(figure, new Tag(this.element));
  }
}

function silentFromMs({ walker: { said } }: Figure): number {
  return said ? said.timeMs + BUBBLE_MS + said.text.length * BUBBLE_MS_PER_CHARACTER : -Infinity;
}
