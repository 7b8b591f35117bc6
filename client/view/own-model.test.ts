import { BoxGeometry, Color, Group, Mesh, MeshBasicMaterial, MeshStandardMaterial } from "three";
import { expect, test } from "vitest";
import { Avatars } from "./avatars.ts";
import { piecesOf } from "./own-model.ts";

const paintOf = ({ geometry }) => [...geometry.getAttribute("paint").array.slice(0, 3)];

test("each material of a mesh is a piece, placed by all of the mesh's parents", () => {
  const sides = ["red", "lime", "blue", "red", "lime", "blue"].map((color) => new MeshBasicMaterial({ color }));
  const model = new Group().add(new Mesh(new BoxGeometry(), sides).translateY(0.5));
  model.scale.setScalar(3);
  const pieces = piecesOf(model);
  expect(pieces.map(({ geometry }) => geometry.drawRange.start)).toEqual([0, 6, 12, 18, 24, 30]);
  expect([paintOf(pieces[1]), pieces[1].geometry.boundingBox.max.y]).toEqual([[0, 1, 0], 3]);
});

test("a GLB's linear grey is drawn as light as its author saw it", () => {
  const material = new MeshStandardMaterial({ color: new Color(0.214, 0.214, 0.214) });
  expect(paintOf(piecesOf(new Mesh(new BoxGeometry(), material))[0])[0]).toBeCloseTo(0.5, 1);
});

test("a model that cannot be drawn says why", () => {
  expect(() => piecesOf({ scene: new Group() })).toThrow("a GLB's `scene`");
  expect(() => piecesOf(new Group())).toThrow("no visible mesh");

  const avatars = new Avatars();
  avatars.figures.set("1", { walker: {} });
  const hooks = [{ lookOf: () => ({ model: new BoxGeometry() }) }];
  expect(() => Array.from({ length: 2000 }, () => avatars.chooseLooks(hooks))).toThrow("make each once");
});
