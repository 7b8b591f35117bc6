/** How a walker is drawn. The walk cycle runs on the graphics card, so each walker costs only a few numbers. */
import { DoubleSide, GreaterDepth, type ShaderMaterial, SRGBColorSpace, type Texture } from "three";
import { glslColor, shaded } from "./shading.ts";

const PALE = glslColor("#dfe7ee");

const vertexShader = /* glsl */ `
  attribute vec4 place, look;
  attribute vec3 tint, paint;
  attribute vec2 traits;
  attribute float tinted;
  // The colour on screen is a texel times ownColor, plus addedColor: the paleness of being away, and the haze.
  varying vec3 ownColor, addedColor;
  varying vec2 onTexture;

  void main() {
    float cycle = look.x, stride = look.y, fall = look.w, fade = max(look.z, 0.5 * fall);
    float swing = sin(cycle) * stride * traits.x;
    vec3 body = position, facing = normal;
    body.yz = turned(body.yz - vec2(traits.y, 0.0), swing) + vec2(traits.y, 0.0);
    facing.yz = turned(facing.yz, swing);

    // Lean into the walk, rock from foot to foot, and bob twice a cycle.
    body.yz = turned(body.yz, -0.13 * stride);
    body.xy = turned(body.xy, 0.05 * stride * sin(cycle));
    body.y += 0.09 * stride * abs(cos(cycle));

    // Fall onto the back, and stay centred on the same spot.
    body.yz = turned(body.yz, 1.5 * fall) + vec2(0.3, 0.7) * fall;
    facing.yz = turned(facing.yz, 1.5 * fall);

    body *= place.w;
    body.xz = turned(body.xz, place.z) + place.xy;
    facing.xz = turned(facing.xz, place.z);
    gl_Position = onScreen(body);

    vec3 light = mix(lightOn(facing), vec3(1.05), 0.25);
    float paleness = 0.78 * fade, haze = hazeAt(gl_Position.w);
    ownColor = paint * mix(vec3(1.0), tint, tinted) * light * (1.0 - paleness) * (1.0 - haze);
    addedColor = mix(${PALE} * paleness * light, HAZE, haze);
    #ifdef TEXTURED
      onTexture = uv;
    #endif
  }`;

const plainShader =
  "varying vec3 ownColor, addedColor; void main() { gl_FragColor = vec4(ownColor + addedColor, 1.0); }";

const texturedShader = /* glsl */ `
  uniform sampler2D map;
  uniform float gamma, minAlpha;
  varying vec3 ownColor, addedColor;
  varying vec2 onTexture;

  void main() {
    vec4 texel = texture2D(map, onTexture);
    if (texel.a < minAlpha) discard;
    gl_FragColor = vec4(pow(texel.rgb, vec3(gamma)) * ownColor + addedColor, 1.0);
  }`;

export const HERO_MATERIAL = shaded({ vertexShader, fragmentShader: plainShader });

/** Drawn after the scenery and only where that is in front, so nothing hides your own walker. */
export const SEEN_THROUGH_WALLS = shaded({
  vertexShader,
  fragmentShader: `void main() { gl_FragColor = vec4(${glslColor("#4d6fa8")}, 1.0); }`,
  depthFunc: GreaterDepth,
  depthWrite: false,
});

/** For a game's own model, which may have thin or mirrored parts. So both sides of a triangle are drawn. */
export function ownMaterial(texture?: Texture, hasHoles = false): ShaderMaterial {
  if (!texture) return shaded({ vertexShader, fragmentShader: plainShader, side: DoubleSide });
  const uniforms = {
    map: { value: texture },
    // The graphics card makes an sRGB texture linear as it reads it, and this undoes that.
    gamma: { value: texture.colorSpace === SRGBColorSpace ? 1 / 2.2 : 1 },
    minAlpha: { value: hasHoles ? 0.5 : 0 },
  };
  return shaded({
    vertexShader,
    fragmentShader: texturedShader,
    uniforms,
    defines: { TEXTURED: "" },
    side: DoubleSide,
  });
}
