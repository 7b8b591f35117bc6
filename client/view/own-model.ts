/**
 * Turns a game's own model into meshes that the walkers' shader can draw many times over. It keeps the shape in
 * its present pose, the colours and the colour texture. Loading the file is up to the game.
 */
import {
  BufferGeometry,
  type Color,
  Float32BufferAttribute,
  type Material,
  Matrix3,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  type Texture,
  Vector2,
  Vector3,
} from "three";
import { ownMaterial } from "./avatar-materials.ts";
import { forEachVertex } from "./model.ts";

/** A model from model.ts, any geometry, or any object made of meshes, such as a GLB's `scene`. */
export type OwnModel = BufferGeometry | Object3D;

/** A part of a model that is one draw call. */
export interface Piece {
  geometry: BufferGeometry;
  material: Material;
}

type Surface = Material & { color?: Color; map?: Texture | null; isMeshStandardMaterial?: boolean };

export function piecesOf(model: OwnModel): Piece[] {
  // A game may have another copy of three, so this does not use `instanceof`.
  if ("isBufferGeometry" in model) {
    return piecesOf(new Mesh(model, new MeshBasicMaterial({ vertexColors: true })));
  }
  if (!model.isObject3D)
    throw new TypeError("the model from lookOf must be a three.js object, such as a GLB's `scene`");
  const pieces: Piece[] = [];
  model.updateMatrixWorld(true);
  model.traverseVisible((object) => {
    if ("isMesh" in object) pieces.push(...piecesOfMesh(object as Mesh));
  });
  if (pieces.length === 0) throw new TypeError("the model from lookOf has no visible mesh in it");
  return pieces;
}

/** A mesh with several materials uses each for a group of its triangles. */
function piecesOfMesh(mesh: Mesh): Piece[] {
  const { geometry, material } = mesh;
  if (!Array.isArray(material)) return [pieceOf(mesh, material)];
  return geometry.groups.flatMap(({ start, count, materialIndex = 0 }) => {
    const surface = material[materialIndex];
    if (!surface) return [];
    const piece = pieceOf(mesh, surface);
    piece.geometry.setDrawRange(start, count);
    return [piece];
  });
}

function pieceOf(mesh: Mesh, surface: Surface): Piece {
  const source = mesh.geometry;
  const geometry = new BufferGeometry().setIndex(source.index?.clone() ?? null);
  const count = source.getAttribute("position").count;
  /** A file may pack its numbers as integers, so each is read, and written again as a float. */
  const setAttribute = (name: string, valuesAt: (vertex: number) => number[]): void => {
    const values = Array.from({ length: count }, (_, vertex) => valuesAt(vertex));
    geometry.setAttribute(name, new Float32BufferAttribute(values.flat(), values[0]?.length ?? 1));
  };
  const vector = new Vector3();

  // `getVertexPosition` applies the bones, if there are any. The file's normals do not fit such a pose.
  setAttribute("position", (vertex) => mesh.getVertexPosition(vertex, vector).applyMatrix4(mesh.matrixWorld).toArray());
  const normals = source.hasAttribute("skinIndex") ? undefined : source.getAttribute("normal");
  const turn = new Matrix3().getNormalMatrix(mesh.matrixWorld);
  if (!normals) geometry.computeVertexNormals();
  else
    setAttribute("normal", (vertex) => vector.fromBufferAttribute(normals, vertex).applyNormalMatrix(turn).toArray());

  setAttribute("paint", (vertex) => paintAt(source, surface, vertex));
  geometry.setAttribute("traits", source.getAttribute("traits")?.clone() ?? forEachVertex(source, [0, 0]));
  geometry.setAttribute("tinted", forEachVertex(source, [1]));
  geometry.computeBoundingBox();

  const texture = surface.map;
  const uvs = texture && source.getAttribute(texture.channel === 0 ? "uv" : `uv${texture.channel}`);
  if (!texture || !uvs) return { geometry, material: ownMaterial() };
  texture.updateMatrix();
  setAttribute("uv", (vertex) =>
    new Vector2(uvs.getX(vertex), uvs.getY(vertex)).applyMatrix3(texture.matrix).toArray(),
  );
  return { geometry, material: ownMaterial(texture, surface.transparent || surface.alphaTest > 0) };
}

function paintAt(geometry: BufferGeometry, surface: Surface, vertex: number): number[] {
  const colors = geometry.getAttribute("paint") ?? (surface.vertexColors ? geometry.getAttribute("color") : undefined);
  const tone = surface.color?.toArray() ?? [1, 1, 1];
  const paint = tone.map((share, channel) => share * (colors?.getComponent(vertex, channel) ?? 1));
  // A GLB's materials are of this class, and hold linear colours. This scene mixes colours as they are shown.
  return surface.isMeshStandardMaterial ? paint.map((share) => share ** (1 / 2.2)) : paint;
}
