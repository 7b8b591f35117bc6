import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { zipSync } from "fflate";
import { scratchFolder } from "../hosting/stage.ts";

export const solution = (name) => readFileSync(`exercises/solutions/${name}.ts`, "utf8");

/** A new folder called "class", with these files in it. `clearStage` removes it. */
export function folderOf(files) {
  const folder = join(scratchFolder(), "hand in", "class");
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
  }
  return folder;
}

export function zipOf(files, level = 6) {
  return Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([path, contents]) => [path, Buffer.from(contents)])), {
      level,
    }),
  );
}
