/** Click or tap to walk, and hold to steer. The other buttons, the wheel and two fingers move the camera. */
import { distance, type Point } from "../../shared/world/point.ts";
import type { GameClient } from "../game/game-client.ts";
import type { Pixel } from "./camera-rig.ts";

/** A press that lasts this long is steering. Before that, a second finger may still make it a pinch. */
const HOLD_MS = 300;
/** Half a cell: a pointer that has moved less than this over the ground needs no new Move. */
const STEER_STEP = 0.5;
const DRAG_PIXELS = 8;
const LEFT_BUTTON_BIT = 1;

export interface PointerEvents {
  /** The place that the player means by this pixel. */
  placeAt(pixel: Pixel): Point | undefined;
  onPress(): void;
  /** Returns true if something else has used the click, which then does not walk. */
  takeClick(pixel: Pixel): boolean;
  onWalk(to: Point): void;
}

interface Press {
  start: Pixel;
  pixel: Pixel;
  startMs: number;
  sent?: Point;
}

export class Pointer {
  readonly #game: GameClient;
  readonly #events: PointerEvents;
  #press: Press | undefined;

  constructor(canvas: HTMLCanvasElement, game: GameClient, events: PointerEvents) {
    this.#game = game;
    this.#events = events;
    canvas.addEventListener("pointerdown", (event) => this.#onDown(event));
    canvas.addEventListener("pointermove", (event) => this.#onMove(event));
    canvas.addEventListener("pointerup", (event) => this.#onUp(event));
    canvas.addEventListener("pointercancel", () => this.#release());
    addEventListener("blur", () => this.#release());
  }

  /** Call it every animation frame: the ground moves under a still pointer as the camera follows. True while held. */
  steer(): boolean {
    const press = this.#press;
    if (!press) return false;
    const at = performance.now() - press.startMs >= HOLD_MS && this.#events.placeAt(press.pixel);
    if (at && (!press.sent || distance(at, press.sent) >= STEER_STEP)) {
      press.sent = at;
      this.#game.steerTo(at);
    }
    return true;
  }

  #onDown(event: PointerEvent): void {
    // Ctrl and the left button are a Mac's right click.
    const isWalking = event.isPrimary && event.button === 0 && !event.ctrlKey;
    this.#press = isWalking ? { start: event, pixel: event, startMs: performance.now() } : undefined;
    if (this.#press && event.pointerType !== "touch") this.#click(this.#press);
    this.#events.onPress();
  }

  #onMove(event: PointerEvent): void {
    // While another button is held, releasing the left one is reported as a move, not as `pointerup`.
    if (!(event.buttons & LEFT_BUTTON_BIT)) this.#onUp(event);
    if (this.#press) this.#press.pixel = event;
    const at = event.pointerType !== "touch" && event.buttons <= LEFT_BUTTON_BIT && this.#events.placeAt(event);
    if (at) this.#game.aimAt(at);
  }

  /** A drag ends exactly where it was released. A tap counts only now, when it is known not to be a pinch. */
  #onUp(event: PointerEvent): void {
    const press = this.#press;
    if (!press) return;
    press.pixel = event;
    if (Math.hypot(event.x - press.start.x, event.y - press.start.y) > DRAG_PIXELS) this.#walk(press);
    else if (!press.sent) this.#click(press);
    this.#release();
  }

  #click(press: Press): void {
    if (this.#events.takeClick(press.pixel)) this.#release();
    else this.#walk(press);
  }

  #walk(press: Press): void {
    const at = this.#events.placeAt(press.pixel);
    if (!at) return;
    press.sent = at;
    this.#game.walkTo(at);
    this.#events.onWalk(at);
  }

  #release(): void {
    this.#press = undefined;
  }
}
