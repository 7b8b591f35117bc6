/** `wirewalk check starter`: gives a student the files, whether Wirewalk is a clone or an installed package. */
import { copyFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { describeError } from "../../relay/cli/describe-error.ts";
import { WrongCommand } from "./stage.ts";

export const LANGUAGES = ["python", "csharp"] as const;
export type Language = (typeof LANGUAGES)[number];

const STARTERS = {
  python: ["exercises/programs/python/client.py", "exercises/programs/python/relay.py"],
  csharp: ["exercises/programs/csharp/Client.cs", "exercises/programs/csharp/Relay.cs"],
};
const SOLUTIONS = {
  python: ["exercises/programs/solutions/client.py", "exercises/programs/solutions/relay.py"],
  csharp: ["exercises/programs/solutions/Client.cs", "examples/csharp/NetManager.cs"],
};
const PAGES = ["docs/your-own-program.md", "docs/protocol.md"];

/** Returns what to tell the user. A file that is there already is their work, and is never replaced. */
export function copyStarters(language: Language, folder: string, isSolution: boolean): string {
  const root = dirname(createRequire(import.meta.url).resolve("wirewalk/package.json"));
  const paths = isSolution ? SOLUTIONS[language] : [...STARTERS[language], ...PAGES];
  const copies = paths.map((path) => ({ from: join(root, path), to: join(folder, basename(path)) }));
  try {
    const taken = copies.find(({ from, to }) => existsSync(to) && !readFileSync(to).equals(readFileSync(from)));
    if (taken) throw new Error(`${taken.to} is there already, so name another folder`);
    mkdirSync(folder, { recursive: true });
    for (const { from, to } of copies) copyFileSync(from, to);
  } catch (error) {
    throw new WrongCommand(`cannot copy into ${folder}: ${describeError(error)}`);
  }
  const written = copies.map(({ to }) => `  ${to}`);
  return ["Wrote", ...written, "The top of each program says how to check it."].join("\n");
}
