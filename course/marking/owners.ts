/** Who owns each file, folder or archive that lies directly in a class's folder. */
import { groupBy } from "../../shared/group-by.ts";
import { labelsIn } from "../grader/label.ts";
import { ARCHIVE_EXTENSION, parseFileName } from "./file-names.ts";
import { type HandedFile, textOrNothing } from "./handed-files.ts";
import { parseUpload, type Upload } from "./learning-systems.ts";

export interface Entry {
  path: string;
  /** The last part of the path. It ends with `/` for a folder or an archive. */
  name: string;
  /** The entry itself, and everything in it. */
  contents: HandedFile[];
}

export interface OwnedEntry extends Entry {
  /** Empty if nothing names an owner. */
  student: string;
  namedBy: Upload["system"] | "folder" | "label" | "file name";
  /** What stands for the entry's path in the student's own work. */
  original: string;
}

export interface Student {
  name: string;
  entries: OwnedEntry[];
  files: StudentFile[];
}

export interface StudentFile extends HandedFile {
  /** Its path in the student's own work, without their folder and without what a learning system added. */
  name: string;
}

export function entriesIn(folder: string, files: HandedFile[]): Entry[] {
  const inside = files.filter(({ path }) => path.startsWith(folder) && path !== folder);
  const byEntry = groupBy(inside, ({ path }) => path.slice(folder.length).replace(/\/.*/s, "/"));
  return [...byEntry].map(([name, contents]) => ({ path: folder + name, name, contents }));
}

/** The first of these decides: a learning system's id, a folder or an archive, a label, and a file's name. */
export async function ownerOf(entry: Entry): Promise<OwnedEntry> {
  const upload = parseUpload(entry.name);
  if (upload) return { ...entry, student: upload.student, namedBy: upload.system, original: upload.original };
  if (entry.name.endsWith("/")) return { ...entry, student: ownerOfFolder(entry), namedBy: "folder", original: "" };

  const [label] = labelsIn(await textOrNothing(entry.contents[0] as HandedFile));
  if (label) return { ...entry, student: label.student, namedBy: "label", original: entry.name };
  return { ...entry, student: parseFileName(entry.name).rest, namedBy: "file name", original: entry.name };
}

export function studentWith(name: string, entries: OwnedEntry[]): Student {
  const filesOf = ({ path, original, contents }: OwnedEntry): StudentFile[] =>
    contents
      .filter((file) => !file.path.endsWith("/"))
      .map((file) => ({ ...file, name: original + file.path.slice(path.length) }));
  return { name, entries, files: entries.flatMap(filesOf) };
}

/** Canvas calls a second upload of `client.py` `client-1.py`. A name such as `exercise-2.ts` is expected as it is. */
export function withoutUploadNumbers(student: Student, isExpected: (name: string) => boolean): Student {
  const uploads = new Set(student.entries.filter(({ namedBy }) => namedBy === "Canvas").map(({ path }) => path));
  const files = student.files.map((file) => {
    const keepsName = !uploads.has(file.path) || isExpected(file.name);
    return keepsName ? file : { ...file, name: file.name.replace(/-\d+(?=\.\w+$)/, "") };
  });
  return { ...student, files };
}

/** The editor's Download all makes `wirewalk_NAME.zip`. A Mac writes `ë` as two characters, and others as one. */
function ownerOfFolder({ name }: Entry): string {
  return stemOf(name.replace(/^wirewalk_(?=.+\.zip\/$)/i, "")).normalize();
}

/** `ada`, for the folder `ada/` and for the archive `ada.zip`. */
export function stemOf(name: string): string {
  return name.replace(/\/$/, "").replace(ARCHIVE_EXTENSION, "") || name;
}
