/** The four heroes. They face +z, and share everything but their headgear. */
import { type BufferGeometry, SphereGeometry } from "three";
import type { Hero } from "../../shared/world/heroes.ts";
import { ball, box, drum, forEachVertex, model, type Part } from "./model.ts";

/** Clothes are built in greys, and each walker tints them with the colour of its hero or its team. */
const CLOTH = "#ffffff";
const DARK_CLOTH = "#c7c7c7";
const SKIN = "#ffd9b8";
const DARK = "#3a3347";
const GOLD = "#ffd35c";
const HEAD_Y = 1.1;
const HEAD_RADIUS = 0.32;

/** A limb's traits are how far it swings, in radians and signed, and the height of the joint that it hangs from. */
const leg = (side: number) => [side * 0.85, 0.42] as const;
const arm = (side: number) => [side * -0.95, 0.76] as const;

/** The top of a ball a little larger than the head, tipped back to show the face. */
function dome(sides: number, share: number, tipRadians: number): BufferGeometry {
  const shape = new SphereGeometry(
    HEAD_RADIUS + 0.035,
    sides,
    Math.ceil(sides / 3),
    0,
    2 * Math.PI,
    0,
    Math.PI * share,
  );
  return shape.rotateX(-tipRadians).translate(0, HEAD_Y + 0.02, 0);
}

/** From the ground to the top of the headgear. */
export const HEIGHTS: Record<Hero["headgear"], number> = { cap: 1.65, ears: 1.75, helmet: 1.8, "pointed hat": 2.05 };

const HEADGEAR: Record<Hero["headgear"], (sides: number) => Part[]> = {
  cap: (sides) => [
    [dome(sides, 0.46, 0.35), CLOTH],
    [
      drum(0.24, 0.24, 0.04, 0, sides)
        .rotateX(-0.4)
        .translate(0, HEAD_Y + 0.2, 0.29),
      DARK_CLOTH,
    ],
  ],
  ears: (sides) => [
    [dome(sides, 0.6, 0.85), CLOTH],
    ...[-1, 1].map(
      (side): Part => [
        drum(0.15, 0, 0.42, 0.26, Math.ceil(sides / 2))
          .scale(1, 1, 0.65)
          .rotateZ(side * 0.42)
          .translate(0, HEAD_Y, -0.02),
        DARK_CLOTH,
      ],
    ),
  ],
  helmet: (sides) => [
    [dome(sides, 0.56, 0.6), "#d3dde8"],
    [
      ball(0.26, Math.ceil(sides * 0.6))
        .scale(0.3, 0.8, 1.15)
        .translate(0, HEAD_Y + 0.4, -0.07),
      "#e8543f",
    ],
  ],
  "pointed hat": (sides) => [
    [drum(0.48, 0.28, 0.08, 0.14, sides).rotateX(-0.35).translate(0, HEAD_Y, 0), DARK_CLOTH],
    [drum(0.29, 0, 0.66, 0.2, sides).rotateX(-0.35).translate(0, HEAD_Y, 0), CLOTH],
  ],
};

export function heroModel({ headgear }: Hero): BufferGeometry {
  const sides = 14;
  return dressed([
    [drum(0.3, 0.19, 0.5, 0.34, sides), CLOTH],
    [drum(0.29, 0.27, 0.07, 0.45, sides), DARK],
    [drum(0.25, 0.21, 0.09, 0.76, sides), DARK_CLOTH],
    [box(0.11, 0.11, 0.05, 0.43).translate(0, 0, 0.28), GOLD],
    [box(0.32, 0.3, 0.16, 0.46).translate(0, 0, -0.28), "#a9744b"],
    [ball(HEAD_RADIUS, sides).translate(0, HEAD_Y, 0), SKIN],
    ...HEADGEAR[headgear](sides),
    ...[-1, 1].flatMap((side): Part[] => [
      [
        ball(0.042, 6)
          .scale(1, 1.4, 0.7)
          .translate(side * 0.115, HEAD_Y + 0.01, 0.295),
        DARK,
      ],
      [drum(0.075, 0.085, 0.34, 0.08, 6).translate(side * 0.13, 0, 0), DARK, leg(side)],
      [
        ball(0.11, 6)
          .scale(1, 0.75, 1.4)
          .translate(side * 0.13, 0.08, 0.04),
        "#7a5238",
        leg(side),
      ],
      [
        drum(0.07, 0.085, 0.3, -0.3, 6)
          .rotateZ(side * 0.4)
          .translate(side * 0.22, 0.78, 0),
        DARK_CLOTH,
        arm(side),
      ],
      [ball(0.085, 6).translate(side * 0.35, 0.47, 0), SKIN, arm(side)],
    ]),
  ]);
}

/** A tenth of the triangles, for a crowd. */
export function coarseHeroModel({ headgear }: Hero): BufferGeometry {
  const sides = 5;
  return dressed([
    [drum(0.33, 0.2, 0.52, 0.34, sides), CLOTH],
    [ball(HEAD_RADIUS, sides).translate(0, HEAD_Y, 0), SKIN],
    ...HEADGEAR[headgear](sides),
    ...[-1, 1].map((side): Part => [drum(0.12, 0, 0.7, 0, 3).translate(side * 0.13, 0, 0), DARK, leg(side)]),
  ]);
}

function dressed(parts: Part[]): BufferGeometry {
  for (const [shape, color] of parts) {
    shape.setAttribute("tinted", forEachVertex(shape, [Number(color === CLOTH || color === DARK_CLOTH)]));
  }
  return model(parts);
}
