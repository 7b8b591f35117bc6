/** What the brawl adds to the picture: the monster, a ring under your target, and a slash for each hit. */
import { Group, Mesh, MeshBasicMaterial, RingGeometry } from "three";
import type { NetManager } from "wirewalk/net-manager";
import type { GameState, ViewHooks } from "wirewalk/page";
import { ball, drum, model, type Part } from "wirewalk/view/model";
import type { Fight } from "./fight.ts";
import { type BrawlMessages, RANGE } from "./messages.ts";

const SLASH_MS = 260;

const MONSTER = model([
  [ball(0.8, 20).translate(0, 1.05, 0), "#b8407f"],
  [ball(0.3, 12).translate(0, 1.35, 0.58), "#ffffff"],
  [ball(0.13, 10).translate(0, 1.38, 0.82), "#2b1830"],
  [ball(0.42, 14).scale(1, 0.42, 0.6).translate(0, 0.85, 0.58), "#2b1830"],
  ...[-1, 1].flatMap((side): Part[] => [
    [
      drum(0.17, 0, 0.6, 0.7, 8)
        .rotateZ(side * 0.55)
        .translate(0, 1.05, 0),
      "#ffe9b8",
    ],
    [drum(0.08, 0, 0.24, 0.76, 6).translate(side * 0.2, 0, 0.8), "#ffffff"],
    [ball(0.27, 10).translate(side * 0.4, 0.2, 0.1), "#832a5e", [side * 0.7, 0.7]],
    [ball(0.22, 10).translate(side * 0.88, 0.8, 0.15), "#832a5e", [side * -0.9, 1.3]],
  ]),
]);

/** Part of a ring that lies flat, centred on +z. */
function arc(inner: number, outer: number, radians: number, color: string, y: number) {
  const shape = new RingGeometry(inner, outer, 40, 1, -(Math.PI + radians) / 2, radians).rotateX(-Math.PI / 2);
  return new Mesh(shape.translate(0, y, 0), new MeshBasicMaterial({ color, transparent: true, depthWrite: false }));
}

export function sceneHooks(net: NetManager<BrawlMessages>, state: GameState, fight: Fight): ViewHooks {
  const targetRing = arc(0.85, 1.02, 2 * Math.PI, "#e8402a", 0.04);
  const rangeRing = arc(RANGE - 0.06, RANGE, 2 * Math.PI, "#ffffff", 0.03);
  const object = new Group().add(targetRing, rangeRing);
  /** The latest hit of each attacker, while it is drawn. */
  const slashes = new Map<string, { mesh: ReturnType<typeof arc>; target: string; startMs: number }>();

  net.addListener("Hit", ({ id, target }) => {
    const mesh = slashes.get(id)?.mesh ?? arc(1.1, 1.9, 1.5, id === state.myId ? "#ffd23c" : "#ff5a3c", 0.9);
    slashes.set(id, { mesh, target, startMs: net.relayNowMs() });
    object.add(mesh);
  });

  return {
    object,
    lookOf: (walker) => ({ model: walker.kind === "monster" ? MONSTER : undefined, isLying: !fight.healthOf(walker) }),

    onAnimationFrame({ figures, nowMs }) {
      const [mine, theirs] = [figures.get(state.myId), figures.get(fight.target?.id ?? "")];
      targetRing.visible = rangeRing.visible = Boolean(mine && theirs);
      if (mine) rangeRing.position.set(mine.x, 0, mine.z);
      if (theirs) targetRing.position.set(theirs.x, 0, theirs.z);

      for (const [id, { mesh, target, startMs }] of slashes) {
        const [from, to] = [figures.get(id), figures.get(target)];
        const progress = (nowMs - startMs) / SLASH_MS;
        if (from && to && progress < 1) {
          from.heading = Math.atan2(to.x - from.x, to.z - from.z);
          mesh.position.set(from.x, 0, from.z);
          mesh.rotation.y = from.heading + (progress - 0.5) * 1.6;
          mesh.material.opacity = 1 - progress ** 2;
        } else {
          mesh.removeFromParent().geometry.dispose();
          mesh.material.dispose();
          slashes.delete(id);
        }
      }
      return slashes.size > 0;
    },
  };
}
