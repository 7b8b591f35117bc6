/** Finds the answers among each student's files. Every file is either an answer or in the notes. */
import { join } from "node:path";
import { groupBy } from "../../shared/group-by.ts";
import type { ExerciseName } from "../catalog.ts";
import { parseFileName } from "./file-names.ts";
import { identify } from "./identify.ts";
import { takeIn } from "./intake.ts";
import { type Doubt, listOf, type Notes } from "./notes.ts";
import { type Student, withoutUploadNumbers } from "./owners.ts";
import { isUntouchedStarter, ProjectFiles } from "./project-files.ts";

export interface Answer {
  student: string;
  exercise: ExerciseName;
  file: string;
  source: string;
}

export interface Submissions {
  /** Where the paths in the notes start. */
  top: string;
  students: string[];
  /** If one student has several for an exercise, they differ, and the teacher must choose. */
  answers: Answer[];
  notes: Notes;
}

interface Found extends Answer {
  /** The name in its label. */
  signedBy?: string;
  /** Whose it would be without its label. It is empty if nothing else says. */
  place: string;
}

export async function findSubmissions(path: string): Promise<Submissions> {
  const { top, students, notes } = await takeIn(path);
  const namesAnExercise = (name: string): boolean => parseFileName(name).exercises.length > 0;
  const foundByStudent: Found[][] = [];
  for (const student of students) {
    foundByStudent.push(await answersOf(withoutUploadNumbers(student, namesAnExercise), notes));
  }

  notes.doubts.push(...doubtsAboutLabels(foundByStudent.flat()));
  const answers = foundByStudent
    .flatMap((found) => withoutCopies(found, notes))
    .map(({ student, exercise, file, source }) => ({ student, exercise, file: join(top, file), source }));
  return { top, students: students.map(({ name }) => name), answers, notes };
}

async function answersOf({ name: student, entries, files }: Student, notes: Notes): Promise<Found[]> {
  const project = new ProjectFiles(files);
  const ownedByLabel = new Set(entries.filter(({ namedBy }) => namedBy === "label").map(({ path }) => path));
  const doubt = (text: string) => notes.doubts.push({ students: [student], text });
  const found: Found[] = [];
  const notCode: string[] = [];
  const ourFileCounts = new Map<string, number>();
  for (const file of files) {
    const what = await identify(file, project);
    if (what.kind === "answer") {
      const place = ownedByLabel.has(file.path) ? parseFileName(file.name).rest : student;
      found.push({ ...what, student, file: file.path, place });
    } else if (what.kind === "ours") {
      ourFileCounts.set(what.folder, (ourFileCounts.get(what.folder) ?? 0) + 1);
    } else if (what.kind === "not code") {
      notCode.push(file.path);
    } else {
      doubt(`${file.path} was not marked: ${what.reason}.`);
    }
  }

  // Beside an answer, a report is only a report. With no answer, the work may be inside it.
  if (found.length === 0 && notCode.length > 0) doubt(`${student} handed in no answer, only ${listOf(notCode)}.`);
  else for (const file of notCode) notes.skipped.push({ file, reason: "it is not code" });
  for (const [folder, count] of ourFileCounts) {
    notes.skipped.push({ file: folder || "./", reason: `Wirewalk's own files there, ${count} in all` });
  }
  return found;
}

/** Two students may have one name, one may have handed in another's file, or one folder may hold a whole group. */
function doubtsAboutLabels(found: Found[]): Doubt[] {
  const placed = found.filter(({ place }) => place);
  const signed = placed.filter(({ signedBy }) => signedBy);
  const distinct = (answers: Found[], key: "student" | "place" | "signedBy"): string[] => [
    ...new Set(answers.flatMap((answer) => answer[key] ?? [])),
  ];

  const doubts: Doubt[] = [];
  const add = (answers: Found[], text: string) => doubts.push({ students: distinct(answers, "student"), text });
  for (const [label, answers] of groupBy(signed, ({ signedBy }) => signedBy)) {
    const places = distinct(answers, "place");
    if (places.length > 1) add(answers, `The label ${label} is in the files of several students: ${listOf(places)}.`);
  }
  for (const [place, answers] of groupBy(placed, ({ place }) => place)) {
    const [labels, rows] = [distinct(answers, "signedBy"), distinct(answers, "student")];
    if (labels.length > 1) add(answers, `The files of ${place} have different labels: ${listOf(labels)}.`);
    else if (rows.length > 1) add(answers, `Only some files of ${place} have a label, so they are in ${listOf(rows)}.`);
  }
  return doubts;
}

/** Of one student's answers. A copy adds nothing, and nor does an unchanged starter beside an edited file. */
function withoutCopies(found: Found[], { skipped }: Notes): Found[] {
  const kept: Found[] = [];
  const starters = new Set(found.filter(({ exercise, source }) => isUntouchedStarter(exercise, source)));
  for (const answer of [...found.filter((each) => !starters.has(each)), ...starters]) {
    const others = kept.filter(({ exercise }) => exercise === answer.exercise);
    const marked = starters.has(answer) ? others[0] : others.find(({ source }) => isSameText(source, answer.source));
    const what = starters.has(answer) ? "it is the unchanged starter" : "it is a copy";
    if (marked) skipped.push({ file: answer.file, reason: `${what}, and ${marked.file} was marked` });
    else kept.push(answer);
  }
  return kept;
}

function isSameText(a: string, b: string): boolean {
  return a.replaceAll("\r", "").trim() === b.replaceAll("\r", "").trim();
}
