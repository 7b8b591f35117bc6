/** The cases in which a row may hold two students, or a student may have two rows. Each note names its cause. */
import { groupBy } from "../../shared/group-by.ts";
import { parseFileName } from "./file-names.ts";
import { type Doubt, listOf } from "./notes.ts";
import { type Entry, entriesIn, type OwnedEntry, ownerOf, type Student } from "./owners.ts";
import { ProjectFiles } from "./project-files.ts";

/** `assumedEncoding` is set if the class is in a zip that does not say how its names are encoded. */
export async function doubtsAboutOwners(students: Student[], assumedEncoding?: string): Promise<Doubt[]> {
  const about = (find: (student: Student) => string[]): Doubt[] =>
    students.flatMap((student) => find(student).map((text) => ({ students: [student.name], text })));
  const canvasCount = students.filter(({ entries }) => entries.some(({ namedBy }) => namedBy === "Canvas")).length;
  return [
    ...about(unopened),
    ...(students.length > 1 ? about(nameless) : []),
    ...about(sameFolderName),
    ...about(copySuffixes),
    ...about((student) => onlyLikeCanvas(student, canvasCount)),
    ...similarNames(students),
    ...(await mayBeClass(students)),
    ...unstatedEncoding(students, assumedEncoding),
  ];
}

function unopened({ entries }: Student): string[] {
  const archives = entries.flatMap(({ contents }) => contents).filter(({ problem }) => problem);
  return archives.map(({ path, problem }) => `${path.slice(0, -1)} was not marked: ${problem}.`);
}

function nameless({ name, entries }: Student): string[] {
  const unowned = entries.filter(({ student }) => student === "");
  return unowned.map(({ path }) => `Nothing says whose ${path} is. It is in the row ${name}.`);
}

function sameFolderName({ name, entries }: Student): string[] {
  const folders = entries.filter(({ namedBy }) => namedBy === "folder");
  if (folders.length < 2) return [];
  return [`${pathsOf(folders)} have one name, so they share the row ${name}. If they are two students', rename one.`];
}

function copySuffixes({ name, entries }: Student): string[] {
  const loose = entries.filter(({ student, namedBy }) => student && (namedBy === "label" || namedBy === "file name"));
  if (entries.length < 2) return [];
  return loose.flatMap((entry) => {
    const { copySuffix } = parseFileName(entry.name);
    const text = `${entry.path} is in the row ${name}. Its "${copySuffix}" may mean a second copy, or a second student with that name.`;
    return copySuffix ? [text] : [];
  });
}

/** `lab_1_20231001_ada.zip` and `lab_1_20231002_bo.zip` read as two uploads by the Canvas user `lab_1`. */
function onlyLikeCanvas({ name, entries }: Student, canvasCount: number): string[] {
  const uploads = entries.filter(({ namedBy }) => namedBy === "Canvas");
  const archives = uploads.filter((entry) => entry.name.endsWith("/"));
  const suspects = canvasCount === 1 ? uploads : archives;
  if (suspects.length < 2) return [];
  return [
    `${pathsOf(suspects)} are named as Canvas names one student's uploads, so they share the row ${name}. If they are not from Canvas, put each student's work in a folder.`,
  ];
}

/** Such as `cy` and `Cy`, or `cy` and `cy_final`. Two ids of a learning system are always two students. */
function similarNames(students: Student[]): Doubt[] {
  const wordsOf = ({ name }: Student): string[] => name.toLowerCase().match(/[\p{L}\p{M}]+|\p{N}+/gu) ?? [name];
  const hasId = ({ entries }: Student): boolean =>
    entries.some(({ namedBy }) => ["Canvas", "Moodle", "Blackboard"].includes(namedBy));
  const named = students.filter(({ entries }) => entries.some(({ student }) => student));
  const byWords = groupBy(named, (student) => wordsOf(student).join(""));

  return named.flatMap((student) => {
    const starts = wordsOf(student).map((_, index, words) => words.slice(0, index + 1).join(""));
    const alike = starts.flatMap((start) => byWords.get(start) ?? []);
    const other = alike.find((each) => each !== student && !(hasId(each) && hasId(student)));
    if (!other) return [];
    const names = [other.name, student.name].sort();
    return [{ students: names, text: `The rows ${names.join(" and ")} have similar names, and may be one student.` }];
  });
}

async function mayBeClass([only, ...others]: Student[]): Promise<Doubt[]> {
  const [entry] = only?.entries ?? [];
  if (!only || others.length > 0 || entry?.namedBy !== "folder") return [];
  const owners = await ownersIn(entry);
  if (owners.size < 2) return [];
  const text = `Everything is in ${entry.path}, which counts as one student. If it is the class (${listOf(owners)}), unpack it and give that folder to --dir.`;
  return [{ students: [only.name], text }];
}

/** Who would own the work in this entry, if it were the class. */
async function ownersIn({ path, contents }: Entry): Promise<Set<string>> {
  const owners = new Set<string>();
  if (new ProjectFiles(contents).isCopy(path)) return owners;
  const entries = entriesIn(path, contents);
  if (entries.length === 1 && entries[0]?.name.endsWith("/")) return ownersIn(entries[0]);
  for (const entry of entries) owners.add((await ownerOf(entry)).student);
  owners.delete("");
  return owners;
}

function unstatedEncoding(students: Student[], assumedEncoding: string | undefined): Doubt[] {
  const isAffected = ({ name, entries }: Student): boolean =>
    /\P{ASCII}/u.test(name) && entries.some(({ namedBy }) => namedBy !== "label");
  const names = students.filter(isAffected).map(({ name }) => name);
  if (!assumedEncoding || names.length === 0) return [];
  const text = `The zip does not say how its names are encoded. Read as ${assumedEncoding}, they include ${listOf(names)}. If that is wrong, unpack the zip on the computer that made it, and mark the folder.`;
  return [{ students: names, text }];
}

function pathsOf(entries: OwnedEntry[]): string {
  return listOf(entries.map(({ path }) => path));
}
