/** Lists the files in a folder or a zip, with more of both inside. Nothing is written to disk. */
import { existsSync, readdirSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { describeError } from "../../relay/cli/describe-error.ts";
import { decodeText } from "../grader/decode-text.ts";
import { ARCHIVE_EXTENSION, LITTER, ZIP_EXTENSION } from "./file-names.ts";
import type { PackedFile } from "./zip.ts";

/** Its path starts at the top. An archive counts as a folder. */
export interface HandedFile extends PackedFile {
  /** Why this folder or archive could not be opened. */
  problem?: string;
}

export interface Listing {
  /** Where the paths start: the folder or the zip that was given, or a single file's folder. */
  top: string;
  files: HandedFile[];
  /** For each zip that does not say how its names are encoded, by its path. The path of the top is empty. */
  assumedEncodings: Map<string, string>;
}

const MB = 1024 * 1024;
const MAX_TEXT_MB = 1;
/** For one zip as it is. A student's zip may also unpack to this much. */
const MAX_ZIP_MB = 100;
/** What the class's own zip may unpack to, and what all the zips may take in memory. */
const MAX_CLASS_MB = 500;
const MAX_ZIP_DEPTH = 3;

/** Rejects if `path` itself cannot be read. Whatever cannot be opened inside it is listed with its problem. */
export async function listFiles(path: string): Promise<Listing> {
  const lister = new Lister();
  const { assumedEncodings } = lister;
  if (statSync(path).isDirectory()) return { top: path, files: await lister.inFolder(path, ""), assumedEncodings };
  const file = fileOnDisk(dirname(path), basename(path));
  if (ZIP_EXTENSION.test(path)) return { top: path, files: await lister.inZip(file, "", 1), assumedEncodings };
  return { top: dirname(path), files: await lister.withContents(file, 0), assumedEncodings };
}

/** In each method, `folder` is the start of the paths that it lists. */
class Lister {
  readonly assumedEncodings = new Map<string, string>();
  #zipBytes = 0;

  async inFolder(top: string, folder: string): Promise<HandedFile[]> {
    const lists: HandedFile[][] = [];
    for (const found of readdirSync(join(top, folder), { withFileTypes: true })) {
      const path = folder + found.name;
      if (LITTER.test(path)) continue;
      // A link to a folder may lead in a circle, so only one at the top is followed.
      const isFolder = found.isDirectory() || (folder === "" && isFolderAt(join(top, path)));
      if (isFolder) lists.push(await asFolder(path, () => this.inFolder(top, `${path}/`)));
      else lists.push(await this.withContents(fileOnDisk(top, path), 0));
    }
    return lists.flat();
  }

  async inZip(zip: HandedFile, folder: string, depth: number): Promise<HandedFile[]> {
    if (depth > MAX_ZIP_DEPTH) throw new Error(`it is inside ${MAX_ZIP_DEPTH} other zips`);
    if (zip.size > MAX_ZIP_MB * MB) throw new Error(`it is larger than ${MAX_ZIP_MB} MB`);
    if (this.#zipBytes > MAX_CLASS_MB * MB) throw new Error(`${MAX_CLASS_MB} MB of zips were read before it`);
    this.#zipBytes += zip.size;

    // The zip library is slow to load, and a student who checks their own answer never needs it.
    const { unzip } = await import("./zip.ts");
    const { files, assumedEncoding } = await unzip(await zip.read());
    const work = files.filter(({ path }) => !LITTER.test(path));
    const maxMb = folder === "" ? MAX_CLASS_MB : MAX_ZIP_MB;
    const unpackedBytes = work.reduce((sum, { size }) => sum + size, 0);
    if (unpackedBytes > maxMb * MB) throw new Error(`it unpacks to more than ${maxMb} MB`);
    if (assumedEncoding) this.assumedEncodings.set(folder, assumedEncoding);

    const lists: HandedFile[][] = [];
    for (const file of work) lists.push(await this.withContents({ ...file, path: folder + file.path }, depth));
    return lists.flat();
  }

  async withContents(file: HandedFile, depth: number): Promise<HandedFile[]> {
    if (!ARCHIVE_EXTENSION.test(file.path)) return [file];
    return asFolder(file.path, () => {
      if (!ZIP_EXTENSION.test(file.path)) throw new Error("only a zip can be read, so unpack it first");
      return this.inZip(file, `${file.path}/`, depth + 1);
    });
  }
}

async function asFolder(path: string, list: () => Promise<HandedFile[]>): Promise<HandedFile[]> {
  const folder = { path: `${path}/`, size: 0, read: async () => new Uint8Array() };
  try {
    return [folder, ...(await list())];
  } catch (error) {
    return [{ ...folder, problem: describeError(error) }];
  }
}

export function isFolderAt(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

function fileOnDisk(top: string, path: string): HandedFile {
  const fullPath = join(top, path);
  const size = existsSync(fullPath) ? statSync(fullPath).size : 0;
  return { path, size, read: () => readFile(fullPath) };
}

export async function textOf({ size, read }: HandedFile): Promise<string> {
  if (size > MAX_TEXT_MB * MB) throw new Error(`it is larger than ${MAX_TEXT_MB} MB`);
  const text = decodeText(await read());
  if (text.includes("\0")) throw new Error("it is not plain text, so save it as UTF-8");
  return text;
}

/** For a file that may well be a picture or a report. */
export function textOrNothing(file: HandedFile): Promise<string> {
  return textOf(file).catch(() => "");
}
