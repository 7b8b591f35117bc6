/**
 * Sorts what was handed in by student, for `npm run exercise` and `wirewalk check --dir`. This comes before either
 * command asks what a file is, so everyone who handed in anything has one row.
 *
 * `findClass` goes past any folder that only wraps the class. `ownerOf` gives each entry there an owner.
 * Where an owner may be wrong, `doubtsAboutOwners` says why.
 */
import { basename, resolve } from "node:path";
import { groupBy } from "../../shared/group-by.ts";
import { doubtsAboutOwners } from "./doubts.ts";
import { type HandedFile, listFiles } from "./handed-files.ts";
import { parseUpload } from "./learning-systems.ts";
import type { Notes } from "./notes.ts";
import { entriesIn, type OwnedEntry, ownerOf, type Student, stemOf, studentWith } from "./owners.ts";
import { ProjectFiles } from "./project-files.ts";

export interface Intake {
  /** Where the paths of the files start. */
  top: string;
  students: Student[];
  notes: Notes;
}

interface ClassFolder {
  folder: string;
  /** For the row of whatever has no student's name. */
  name: string;
}

/** Google Drive puts a time stamp after the name of the folder that it zips. */
const DRIVE_STAMP = /-\d{8}T\d{6}Z(-\d+)+( ?\(\d+\))?$/;
/** What git and GitHub call a copy of the project. */
const CLONE_FOLDER = /^wirewalk(-[\w.]+)?$/i;
/** The teacher's own marks or roster, which often lie beside the work. */
const SHEET = /\.(csv|json|xlsx?)$/i;

const byName = new Intl.Collator("en", { numeric: true }).compare;

/** Rejects if `path` itself cannot be read. Whatever cannot be read inside it becomes a doubt. */
export async function takeIn(path: string): Promise<Intake> {
  const { top, files, assumedEncodings } = await listFiles(path);
  files.sort((a, b) => byName(a.path, b.path));
  const { folder, name } = findClass(files, { folder: "", name: stemOf(basename(resolve(path))) });
  const entries = await ownedEntriesOf(files, { folder, name });

  const named = new Set(entries.map(({ student }) => student).filter(Boolean));
  const namelessRow = named.has(name) ? `${name} (no name)` : name;
  const isSheet = (entry: OwnedEntry): boolean => named.size > 0 && !entry.student && SHEET.test(entry.name);
  const work = entries.filter((entry) => !isSheet(entry));
  const rows = groupBy(work, ({ student }) => student || namelessRow);
  const students = [...rows].map(([name, own]) => studentWith(name, own)).sort((a, b) => byName(a.name, b.name));

  const skipped = entries.filter(isSheet).map(({ path }) => ({ file: path, reason: "it is not code" }));
  const assumedEncoding = [...assumedEncodings].find(([zip]) => folder.startsWith(zip))?.[1];
  return { top, students, notes: { skipped, doubts: await doubtsAboutOwners(students, assumedEncoding) } };
}

function findClass(files: HandedFile[], { folder, name }: ClassFolder): ClassFolder {
  const here = { folder, name: name.replace(DRIVE_STAMP, "") };
  const [only, ...others] = entriesIn(folder, files);
  if (!only || others.length > 0 || parseUpload(only.name)) return here;
  const inside = entriesIn(only.path, files);
  if (!only.name.endsWith("/") || inside.length === 0) return here;

  const stem = stemOf(only.name);
  if (CLONE_FOLDER.test(stem)) return findClass(files, { folder: only.path, name });
  // Zipping the folder `class` makes `class.zip`, which holds that folder. So does unpacking it on Windows.
  const isWrapper =
    stem === name ||
    DRIVE_STAMP.test(name) ||
    DRIVE_STAMP.test(stem) ||
    inside.every((entry) => parseUpload(entry.name) || SHEET.test(entry.name));
  return isWrapper ? findClass(files, { folder: only.path, name: stem }) : here;
}

async function ownedEntriesOf(files: HandedFile[], { folder, name }: ClassFolder): Promise<OwnedEntry[]> {
  // The folders of a clone are not students. The whole of it is one student's.
  if (new ProjectFiles(files).isCopy(folder)) {
    return [{ path: folder, name: `${name}/`, contents: files, student: name, namedBy: "folder", original: "" }];
  }
  const owned: OwnedEntry[] = [];
  for (const entry of entriesIn(folder, files)) owned.push(await ownerOf(entry));
  return owned;
}
