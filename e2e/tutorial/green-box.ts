import { BoxGeometry } from "three";

/** One pixel of pure green. */
const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGNg+M8AAAICAQB7CYF4AAAAAElFTkSuQmCC",
  "base64",
);

/** A GLB file as a modelling program writes one: a white box whose texture is inside the file. */
export function greenBoxGlb(): Buffer {
  const { position, normal, uv } = new BoxGeometry(1, 1.6, 1).translate(0, 0.8, 0).toNonIndexed().attributes;
  const parts = [...[position, normal, uv].map(({ array }) => Buffer.from(array.buffer)), PNG];
  const bytes = Buffer.concat(parts);
  const floats = { componentType: 5126, count: position.count };
  const json = JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, NORMAL: 1, TEXCOORD_0: 2 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ bufferView: 3, mimeType: "image/png" }],
    accessors: [
      { ...floats, bufferView: 0, type: "VEC3", min: [-0.5, 0, -0.5], max: [0.5, 1.6, 0.5] },
      { ...floats, bufferView: 1, type: "VEC3" },
      { ...floats, bufferView: 2, type: "VEC2" },
    ],
    bufferViews: parts.map(({ length }, index) => ({
      buffer: 0,
      byteOffset: Buffer.concat(parts.slice(0, index)).length,
      byteLength: length,
    })),
    buffers: [{ byteLength: bytes.length }],
  });
  const chunks = Buffer.concat([chunk("JSON", Buffer.from(json), " "), chunk("BIN\0", bytes, 0)]);
  return Buffer.concat([Buffer.from("glTF"), uint32(2), uint32(12 + chunks.length), chunks]);
}

function chunk(type: string, bytes: Buffer, padding: string | number): Buffer {
  const padded = Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, padding)]);
  return Buffer.concat([uint32(padded.length), Buffer.from(type), padded]);
}

function uint32(value: number): Buffer {
  return Buffer.from(Uint32Array.of(value).buffer);
}
