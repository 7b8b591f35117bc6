/**
 * Everything about the ground that changes only with the map. It is a picture of
 * the island whose four channels are sun shadow, contact shade, paving, and how lush the grass is.
 */
import { clamp } from "../../shared/world/point.ts";
import { type Layout, type Prop, SHORE_CELLS } from "./layout.ts";
import { OUTLINES, outside, type Slice, sliceAt } from "./prop-outlines.ts";
import { TO_SUN } from "./shading.ts";

const MARGIN_CELLS = SHORE_CELLS + 1;
const [SHADOW, CONTACT, PAVING, LUSHNESS] = [0, 1, 2, 3];

const SLICE_SPACING = 0.12;
const CONTACT_REACH = 0.75;

/** Props of one kind and about one size cast the same shadow, so each is worked out once. */
const stamps = new Map<string, Stamp>();

export interface Chart {
  width: number;
  height: number;
  texelsPerCell: number;
  texels: Uint8Array;
}

export function chartOf(layout: Layout): Chart {
  const { map, props } = layout;
  const texelsPerCell = map.width * map.depth > 128 * 128 ? 4 : 6;
  const width = (map.width + 2 * MARGIN_CELLS) * texelsPerCell;
  const height = (map.depth + 2 * MARGIN_CELLS) * texelsPerCell;
  const chart = { width, height, texelsPerCell, texels: new Uint8Array(width * height * 4) };
  paintGround(chart, layout);

  for (const prop of props) {
    const outline = OUTLINES[prop.kind];
    if (!outline) continue;
    const texelsPerUnit = (Math.round(prop.size * 5) / 5) * texelsPerCell;
    const stamp = stamps.get(prop.kind + texelsPerUnit) ?? stampOf(outline, texelsPerUnit);
    stamps.set(prop.kind + texelsPerUnit, stamp);
    press(chart, stamp, prop);
  }
  return chart;
}

/** Lushness is two sets of waves that cross at a slant, which looks like patchy grass. */
function paintGround({ width, height, texelsPerCell, texels }: Chart, { isPaved }: Layout): void {
  const waves = Int8Array.from({ length: 2 * (width + height) }, (_, at) => {
    const cells = at / texelsPerCell;
    return 42 * Math.sin(cells * 0.31) + 21 * Math.sin(cells * 0.53);
  });
  for (let v = 0, at = 0; v < height; v++) {
    const row = Math.floor(v / texelsPerCell) - MARGIN_CELLS;
    for (let u = 0, paving = 0; u < width; u++, at += 4) {
      if (u % texelsPerCell === 0) paving = isPaved(u / texelsPerCell - MARGIN_CELLS, row) ? 255 : 0;
      texels[at + PAVING] = paving;
      texels[at + LUSHNESS] = 128 + (waves[u + (v >> 1)] ?? 0) + (waves[v + ((width - u) >> 1)] ?? 0);
    }
  }
}

/** The texels that one prop darkens, counted from its foot. */
type Stamp = { u: number; v: number; shadow: number; contact: number }[];

function stampOf(outline: Slice[], texelsPerUnit: number): Stamp {
  const touched = new Map<number, Stamp[number]>();

  /** Darkens a slice's shape, centred on x and z, and fades out over `blur` from `inset` inside its edge. */
  function darken(channel: "shadow" | "contact", slice: Slice, x: number, z: number, inset: number, blur: number) {
    const reach = slice.halfWidth + slice.rounding + blur - inset;
    for (let v = Math.floor((z - reach) * texelsPerUnit); v < (z + reach) * texelsPerUnit; v++) {
      for (let u = Math.floor((x - reach) * texelsPerUnit); u < (x + reach) * texelsPerUnit; u++) {
        const gap = outside(slice, (u + 0.5) / texelsPerUnit - x, (v + 0.5) / texelsPerUnit - z);
        const texel = touched.get(u * 256 + v) ?? { u, v, shadow: 0, contact: 0 };
        touched.set(u * 256 + v, texel);
        texel[channel] = Math.max(texel[channel], Math.floor(255 * clamp(1 - (gap + inset) / blur, 0, 1) ** 2));
      }
    }
  }

  for (let y = 0; ; y += SLICE_SPACING) {
    const slice = sliceAt(outline, y);
    if (!slice) return [...touched.values()];
    if (y === 0) darken("contact", slice, 0, 0, 0, CONTACT_REACH);
    // Each slice casts its shadow away from the sun: further, and softer, the higher it is.
    const blur = 0.35 + 0.12 * y;
    darken("shadow", slice, (-TO_SUN.x * y) / TO_SUN.y, (-TO_SUN.z * y) / TO_SUN.y, blur * 0.2, blur);
  }
}

function press({ width, height, texelsPerCell, texels }: Chart, stamp: Stamp, { x, z }: Prop): void {
  const footU = Math.round(x * texelsPerCell + width / 2);
  const footV = Math.round(z * texelsPerCell + height / 2);
  for (const { u, v, shadow, contact } of stamp) {
    const at = ((footV + v) * width + footU + u) * 4;
    texels[at + SHADOW] = Math.max(texels[at + SHADOW] ?? 0, shadow);
    texels[at + CONTACT] = Math.max(texels[at + CONTACT] ?? 0, contact);
  }
}
