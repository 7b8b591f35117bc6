import { clamp } from "../../shared/world/point.ts";
import type { Pixel } from "./camera-rig.ts";
import type { Figure } from "./figure.ts";

const EDGE_GAP_PIXELS = 4;
/** The closest that a bubble's tail comes to the bubble's side. */
const TAIL_INSET_PIXELS = 18;

/** A name and a speech bubble. They are HTML, so they are sharp in any script. */
export class Tag {
  readonly element: HTMLElement;
  /** What modules add. */
  readonly extras: HTMLElement;
  readonly #bubble: HTMLElement;
  readonly #words: HTMLElement;
  readonly #name: HTMLElement;
  #written = "";
  /** Set while there is a bubble. It is measured once, because measuring makes the browser lay out the page. */
  #size: { bubbleWidth: number; height: number } | undefined;

  constructor(parent: HTMLElement) {
    const add = (to: HTMLElement, className: string) =>
      to.appendChild(Object.assign(document.createElement("div"), { className, dir: "auto" }));
    this.element = add(parent, "tag");
    this.#bubble = add(this.element, "bubble");
    this.#words = add(this.#bubble, "words");
    this.#name = add(this.element, "name");
    this.extras = add(this.element, "extras");
  }

  write({ walker: { name, away, said }, cssColor, look }: Figure, isMine: boolean, isSpeaking: boolean): void {
    const words = isSpeaking ? (said?.text ?? "") : "";
    const content = `${cssColor} ${away} ${name}\n${words}`;
    if (content === this.#written) return;
    this.#written = content;
    this.#name.textContent = name;
    this.#words.textContent = words;
    this.element.style.setProperty("--hero", cssColor);
    this.element.classList.toggle("mine", isMine);
    this.element.classList.toggle("in-team", look?.color !== undefined);
    this.element.classList.toggle("away", away);
    this.element.classList.toggle("speaking", words !== "");
    this.#size = words ? { bubbleWidth: this.#bubble.offsetWidth, height: this.element.offsetHeight } : undefined;
  }

  /** Whether a viewport pixel is on the name or on what modules have added below it. */
  covers({ x, y }: Pixel): boolean {
    return [this.#name, ...this.extras.children].some((part) => {
      const { left, right, top, bottom } = part.getBoundingClientRect();
      return x >= left && x <= right && y >= top && y <= bottom;
    });
  }

  /** Puts the tag's bottom centre at a pixel. Near an edge a bubble slides inward, and its tail stays in place. */
  place({ x, y }: Pixel, stageWidth: number): void {
    if (this.#size) {
      const clampX = (margin: number) => clamp(x, EDGE_GAP_PIXELS + margin, stageWidth - EDGE_GAP_PIXELS - margin);
      const half = this.#size.bubbleWidth / 2;
      const centre = clampX(half);
      x = clampX(Math.min(half, TAIL_INSET_PIXELS));
      y = Math.max(y, EDGE_GAP_PIXELS + this.#size.height);
      this.#bubble.style.setProperty("--slide", `${Math.round(centre - x)}px`);
    }
    this.element.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px)`;
  }
}
