/** Models are put together from three's primitives, so there is nothing to download. */
import { BoxGeometry, type BufferGeometry, CylinderGeometry, Float32BufferAttribute, SphereGeometry } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { shaderColor } from "./shading.ts";

/** A shape, its colour, and two numbers whose meaning is up to the shader that draws it. */
export type Part = [shape: BufferGeometry, color: string, traits?: readonly [number, number]];

export function model(parts: Part[]): BufferGeometry {
  return mergeGeometries(
    parts.map(([shape, color, traits = [0, 0]]) => {
      if (!shape.index) shape.setIndex([...Array(shape.getAttribute("position").count).keys()]);
      return shape
        .deleteAttribute("uv")
        .setAttribute("paint", forEachVertex(shape, shaderColor(color).toArray()))
        .setAttribute("traits", forEachVertex(shape, traits));
    }),
  );
}

/** An attribute that has the same values at every vertex of a shape. */
export function forEachVertex(shape: BufferGeometry, values: readonly number[]): Float32BufferAttribute {
  const attribute = new Float32BufferAttribute(shape.getAttribute("position").count * values.length, values.length);
  for (let vertex = 0; vertex < attribute.count; vertex++) attribute.set(values, vertex * values.length);
  return attribute;
}

/** Stands on `baseY`. */
export function box(width: number, height: number, depth: number, baseY = 0): BufferGeometry {
  return new BoxGeometry(width, height, depth).translate(0, baseY + height / 2, 0);
}

/** A cylinder or a cone, standing on `baseY`. */
export function drum(baseRadius: number, topRadius: number, height: number, baseY: number, sides: number) {
  return new CylinderGeometry(topRadius, baseRadius, height, sides).translate(0, baseY + height / 2, 0);
}

export function ball(radius: number, sides: number): BufferGeometry {
  return new SphereGeometry(radius, sides, Math.ceil(sides * 0.6));
}

/** Gives each face its own normal, for a cut look. */
export function faceted(shape: BufferGeometry): BufferGeometry {
  const faces = shape.index ? shape.toNonIndexed() : shape;
  faces.computeVertexNormals();
  return faces;
}
