import { DataTexture, LinearFilter, Mesh, PlaneGeometry, Vector2 } from "three";
import { chartOf } from "./ground-chart.ts";
import { type Layout, PLAZA_RADIUS, SHORE_CELLS } from "./layout.ts";
import { glslColor, shaded } from "./shading.ts";

const vertexShader = /* glsl */ `
  varying vec3 placeAndDepth;

  void main() {
    // One square that travels with the camera, and reaches past where the haze hides it.
    vec2 place = cameraPosition.xz + position.xz * hazeRange.y * 4.0;
    gl_Position = onScreen(vec3(place.x, 0.0, place.y));
    placeAndDepth = vec3(place, gl_Position.w);
  }`;

const fragmentShader = /* glsl */ `
  uniform sampler2D chart;
  uniform vec2 chartCells, mapCells;
  uniform bool hasPlaza;
  varying vec3 placeAndDepth;
  const float PLAZA = float(${PLAZA_RADIUS}), SHORE = float(${SHORE_CELLS});

  // Lays a rounded stone over the ground. fromCentre and halfSize are in cells.
  vec3 withStone(vec3 ground, vec3 stone, vec2 fromCentre, vec2 halfSize, float blur) {
    float outside = length(max(abs(fromCentre) - halfSize + 0.13, 0.0)) - 0.105;
    return mix(stone, ground, smoothstep(-blur, blur, outside));
  }

  vec3 plaza(vec2 place, float radius, float blur) {
    float ring = floor(radius);
    float stones = ring == 0.0 ? 4.0 : 4.0 + ring * 4.0;
    float around = (atan(place.y, place.x) / 6.28319 + 0.5) * stones + 0.5 * ring;
    float number = mod(floor(around), stones);
    float width = 6.28319 * radius / stones;
    vec3 stone = ${glslColor("#f1e3c4")};
    if (ring == 0.0 || ring == PLAZA - 1.0) stone = ${glslColor("#e3b592")};
    if (ring == 2.0) stone = ${glslColor("#a9cbc4")};
    stone *= 0.96 + 0.06 * noise(vec2(ring, number));
    vec2 fromCentre = vec2((fract(around) - 0.5) * width, fract(radius) - 0.5);
    return withStone(${glslColor("#cdbb98")}, stone, fromCentre, vec2(width * 0.5, 0.5), blur);
  }

  vec3 shore(vec3 grass, float pastShore, float blur) {
    vec3 sea = mix(${glslColor("#8fe0d2")}, ${glslColor("#4aa9c4")}, smoothstep(0.0, 7.0, pastShore));
    float surf = 1.0 - smoothstep(0.09 - blur, 0.09 + blur, abs(mod(pastShore + 0.7, 1.5) - 0.75));
    sea = mix(sea, vec3(1.0), surf * 0.8 * (1.0 - smoothstep(-1.5, 4.0, pastShore)));
    vec3 land = mix(grass, ${glslColor("#f3e2b3")}, smoothstep(-blur, blur, pastShore + 1.8));
    return mix(land, sea, smoothstep(-blur, blur, pastShore));
  }

  void main() {
    vec2 place = placeAndDepth.xy;
    float blur = 0.008 + fwidth(place.x) * 0.6;
    vec4 charted = texture2D(chart, place / chartCells + 0.5);
    vec2 cell = floor(place + mapCells * 0.5);
    vec2 centre = cell + 0.5 - mapCells * 0.5;
    float isPaved = texture2D(chart, centre / chartCells + 0.5).b;
    float radius = length(place);
    float outside = length(max(abs(place) - mapCells * 0.5, 0.0));

    vec3 color = mix(${glslColor("#a9cf70")}, ${glslColor("#7dba66")}, charted.a);
    if (outside > 0.0) {
      float wander = 0.5 * sin(place.x * 0.37 + place.y * 0.21) + 0.35 * sin(place.y * 0.63 - place.x * 0.5);
      color = shore(color * vec3(0.9, 0.95, 0.97), outside + wander - SHORE, blur);
    } else if (hasPlaza && radius < PLAZA) {
      color = mix(plaza(place, radius, blur), color, smoothstep(PLAZA - 2.0 * blur, PLAZA, radius));
    } else if (isPaved > 0.5) {
      vec3 stone = mix(${glslColor("#ecdfc1")}, ${glslColor("#dccaa6")}, noise(cell));
      color = withStone(mix(color, ${glslColor("#c4b48e")}, 0.7 * charted.b), stone, place - centre, vec2(0.5), blur);
    } else {
      color *= 0.988 + 0.024 * mod(cell.x + cell.y, 2.0);
    }
    color *= mix(vec3(1.0), vec3(0.68, 0.75, 0.87), charted.r) * (1.0 - 0.22 * charted.g);
    gl_FragColor = vec4(mix(color, HAZE, hazeAt(placeAndDepth.z)), 1.0);
  }`;

/** Grass, paving, shadows, beach and sea, all in one flat square. */
export class Ground {
  readonly #uniforms = {
    chart: { value: new DataTexture() },
    chartCells: { value: new Vector2() },
    mapCells: { value: new Vector2() },
    hasPlaza: { value: false },
  };
  readonly mesh = new Mesh(
    new PlaneGeometry(1, 1, 8, 8).rotateX(-Math.PI / 2),
    shaded({ vertexShader, fragmentShader, uniforms: this.#uniforms, depthTest: false }),
  );

  constructor() {
    // Everything stands on it, so it is drawn first and needs no depth.
    Object.assign(this.mesh, { renderOrder: -2, frustumCulled: false });
  }

  setLayout(layout: Layout): void {
    const { width, height, texelsPerCell, texels } = chartOf(layout);
    const { chart, chartCells, mapCells, hasPlaza } = this.#uniforms;
    chart.value.dispose();
    chart.value = new DataTexture(texels, width, height);
    Object.assign(chart.value, { minFilter: LinearFilter, magFilter: LinearFilter, needsUpdate: true });
    chartCells.value.set(width, height).divideScalar(texelsPerCell);
    mapCells.value.set(layout.map.width, layout.map.depth);
    hasPlaza.value = layout.hasPlaza;
  }
}
