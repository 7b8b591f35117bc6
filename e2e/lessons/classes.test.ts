/**
 * Makes classes, writes each as a learning system or a teacher would, and compares the rows with the class that was
 * made. Every file's text says which student made it, so the comparison does not depend on how the marker names a row.
 * For a longer search, set WIREWALK_CLASSES to the number of classes for each shape.
 */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { EXERCISE_NAMES } from "../../course/catalog.ts";
import { withLabel } from "../../course/grader/label.ts";
import { takeIn } from "../../course/marking/intake.ts";
import { findSubmissions } from "../../course/marking/submissions.ts";
import { findWorkplace, inWorkplace, programFileOf, withOwnNames } from "../../course/programs/workplace.ts";
import { clearStage } from "../hosting/stage.ts";
import { folderOf, zipOf } from "./handed-in.ts";

afterAll(clearStage);

const SEARCH = { seed: 1, numRuns: Number(process.env.WIREWALK_CLASSES ?? 25) };
const NAMES = ["Li Wei", "Li", "Ada Doe", "张伟", "Zoë Müller", "pair2", "Group 1", "O'Neil-Smith", "de_Vries"];
const COMMAND = ["python3", "client.py"];

const mark = ({ index }) => `made by #${index}#`;
const code = (student, exercise) => `export const a = 1; // ${exercise}, ${mark(student)}`;
const labelled = (student, exercise) => withLabel(code(student, exercise), { student: student.label, exercise });

/** Each gives a file's name and contents. An answer is one that earns a mark for its exercise. */
const ANSWERS = {
  download: (student, exercise) => [`${exercise}_${student.label}.ts`, labelled(student, exercise)],
  unlabelled: (student, exercise) => [`${exercise}.ts`, code(student, exercise)],
  "second copy": (student, exercise) => [`${exercise} (1).ts`, code(student, exercise)],
  tsx: (student, exercise) => [`work${exercise.length}${exercise.at(-1)}.tsx`, labelled(student, exercise)],
  "no extension": (student, exercise) => [exercise, labelled(student, exercise)],
  "UTF-16": (student, exercise) => [`${exercise}.txt`, Buffer.from(`\uFEFF${labelled(student, exercise)}`, "utf16le")],
  zip: (student, exercise) => [`${exercise}.zip`, zipOf({ [`mine/${exercise}.ts`]: code(student, exercise) })],
};
const OTHERS = {
  report: (student) => ["homework.docx", `PK\0${mark(student)}`],
  picture: (student) => ["1.png", `\0${mark(student)}`],
  rar: () => ["work.rar", "Rar!\0"],
  "broken zip": () => ["work.zip", "PK"],
};

const squeezed = (name) => name.toLowerCase().replace(/[^\p{L}\d_-]/gu, "");
const each = (files, pathOf) => files.map(([name, contents], index) => [pathOf(name, index), contents]);
const canvas = (start, { index, isLate, isSecondTry }, id, files) =>
  each(files, (name, upload) => {
    const original = isSecondTry ? name.replace(/\.\w+$/, "-1$&") : name;
    return `${start}_${isLate ? "LATE_" : ""}${id}_${50_000 + index * 10 + upload}_${original}`;
  });

/** Each gives the paths of one student's files. A row's name must hold the student's id. */
const SHAPES = {
  folders: (student, files) => each(files, (name) => `${student.name} (${student.id})/week 2/${name}`),
  zips: (student, files) => [[`${student.id} ${student.name}.zip`, zipOf(Object.fromEntries(files))]],
  Canvas: (student, files) => canvas(squeezed(student.name), student, student.id, files),
  "anonymous Canvas": (student, files) => canvas("anon", student, `aB${student.id}`, files),
  Moodle: (student, files) => {
    const start = `${student.name}_${student.id}_assignsubmission`;
    const onlineText = [`${start}_onlinetext/onlinetext.html`, `<p>${mark(student)}</p>`];
    const isWithText = student.isLate || files.length === 0;
    return [...each(files, (name) => `${start}_file/${name}`), ...(isWithText ? [onlineText] : [])];
  },
  "Moodle without folders": (student, files) =>
    each(files, (name) => `${student.name}_${student.id}_assignsubmission_file_${name}`),
  Blackboard: (student, files) => {
    const attempt = (day) => `Lab 2 framing_s${student.id}_attempt_2027-01-0${day}-09-00-00`;
    const receipts = (student.isSecondTry ? [1, 2] : [2]).map((day) => [`${attempt(day)}.txt`, mark(student)]);
    return [...receipts, ...each(files, (name) => `${attempt(2)}_${name}`)];
  },
};
const WITH_ONLY_A_RECEIPT = ["Moodle", "Blackboard"];

const inside = (folder, files) => Object.fromEntries(files.map(([path, contents]) => [folder + path, contents]));
const asZip = (name, files) => join(folderOf({ [name]: zipOf(files) }), name);
/** Each writes a class, and returns what the teacher gives to `--dir`. */
const PACKINGS = {
  folder: (files) => folderOf(inside("", files)),
  zip: (files) => asZip("submissions.zip", inside("", files)),
  "zipped folder": (files) => asZip("6c.zip", { ...inside("6c/", files), "__MACOSX/6c/._a": "", "6c/.DS_Store": "" }),
  Drive: (files) => asZip("Lab 1-20270102T113654Z-001.zip", inside("Lab 1/", files)),
  "folder with Drive's zip": (files) =>
    folderOf({ "Lab 1-20270102T113654Z-1-001.zip": zipOf(inside("Lab 1/", files)) }),
};

const keyOf = (table) => fc.constantFrom(...Object.keys(table));
const studentOf = (answerKinds, otherKinds) =>
  fc.record({
    name: fc.constantFrom(...NAMES),
    answers: fc.uniqueArray(fc.record({ kind: answerKinds, exercise: fc.constantFrom(...EXERCISE_NAMES) }), {
      selector: ({ exercise }) => `${exercise.length}${exercise.at(-1)}`,
      maxLength: 3,
    }),
    others: fc.subarray(otherKinds),
    isLate: fc.boolean(),
    isSecondTry: fc.boolean(),
  });
const classOf = (student) =>
  fc.array(student, { minLength: 1, maxLength: 5 }).map((students) => {
    return students.map((one, index) => ({ ...one, index, id: String(1001 + index), label: one.name }));
  });
const filesOf = (student) => [
  ...student.answers.map(({ kind, exercise }) => ANSWERS[kind](student, exercise)),
  ...student.others.map((kind) => OTHERS[kind](student)),
];

const makerOf = (text) => Number(/#(\d+)#/.exec(String(text).replaceAll("\0", ""))?.[1]);
const sorted = (items) => [...items].sort();

test.for(Object.keys(SHAPES))("%s: each student has one row, which holds their answers and no others", (shape) =>
  fc.assert(
    fc.asyncProperty(
      classOf(studentOf(keyOf(ANSWERS), Object.keys(OTHERS))),
      keyOf(PACKINGS),
      async (made, packing) => {
        const students = made.filter((student) => WITH_ONLY_A_RECEIPT.includes(shape) || filesOf(student).length > 0);
        fc.pre(students.length > 0);
        const found = await findSubmissions(
          PACKINGS[packing](students.flatMap((one) => SHAPES[shape](one, filesOf(one)))),
        );

        expect(found.students).toHaveLength(students.length);
        for (const { id, index, answers } of students) {
          const [row, ...more] = found.students.filter((name) => name.includes(id));
          const marked = found.answers.filter(({ student }) => student === row);
          expect([row, more]).toEqual([expect.any(String), []]);
          expect(sorted(marked.map(({ exercise }) => exercise))).toEqual(
            sorted(answers.map(({ exercise }) => exercise)),
          );
          for (const { source } of marked) expect(makerOf(source)).toBe(index);
          if (answers.length === 0) expect(found.notes.doubts.flatMap(({ students }) => students)).toContain(row);
        }
      },
    ),
    SEARCH,
  ),
);

test.for(Object.keys(SHAPES))("%s: a tidy class gives no doubt, and each student's own program is run", (shape) =>
  fc.assert(
    fc.asyncProperty(
      classOf(studentOf(fc.constant("download"), ["report"])),
      keyOf(PACKINGS),
      async (made, packing) => {
        fc.pre(made.length > 1);
        const files = made.flatMap((one) => {
          const student = { ...one, label: `${one.name} ${one.id}` };
          const own = [
            ["client.py", mark(student)],
            ["wire.py", mark(student)],
            ["1.ts", code(student, "1-protocol")],
          ];
          const answers = one.answers.filter(({ exercise }) => exercise !== "1-protocol");
          return SHAPES[shape](student, [...own, ...filesOf({ ...student, answers })]);
        });
        const path = PACKINGS[packing](files);
        expect((await findSubmissions(path)).notes.doubts).toEqual([]);

        const { top, students: handedIn } = await takeIn(path);
        const students = handedIn.map((student) => withOwnNames(student, COMMAND));
        const programFile = programFileOf(COMMAND, students);
        expect(students).toHaveLength(made.length);
        for (const student of students) {
          const { folder, doubt } = findWorkplace(student, COMMAND, programFile);
          const makers = await inWorkplace({ top, student, folder, programFile }, async (cwd) =>
            ["client.py", "wire.py"].map((name) => makerOf(readFileSync(join(cwd, name)))),
          );
          const { index } = made.find(({ id }) => student.name.includes(id));
          expect([doubt, makers]).toEqual([undefined, [index, index]]);
        }
      },
    ),
    SEARCH,
  ),
);

/** Loose files carry no id, so the rows cannot always be right. Each gives a file's name and contents. */
const LOOSE = {
  download: ANSWERS.download,
  "renamed download": (student, exercise) => [`${student.id}${exercise.length}.tsx`, labelled(student, exercise)],
  "name first": (student, exercise) => [`${student.name}_${exercise}.ts`, code(student, exercise)],
  "name last": (student, exercise) => [`${exercise} - ${student.name}.ts`, code(student, exercise)],
  "second copy": (student, exercise) => [`${student.name}_${exercise} (1).ts`, code(student, exercise)],
  final: (student, exercise) => [`${student.name}_${exercise}-final.ts`, code(student, exercise)],
  "small letters": (student, exercise) => [`${squeezed(student.name)}_${exercise}.js`, code(student, exercise)],
  report: (student, exercise) => [`${student.name}_${exercise}.docx`, `PK\0${mark(student)}`],
  nameless: (student, exercise) => [`homework ${student.index}${exercise.length}.docx`, `PK\0${mark(student)}`],
};

test("loose files: a row that is not exactly one student's has a doubt", () =>
  fc.assert(
    fc.asyncProperty(classOf(studentOf(keyOf(LOOSE), [])), keyOf(PACKINGS), async (made, packing) => {
      const students = made.filter(({ name }, index) => made.findIndex((other) => other.name === name) === index);
      const files = students.flatMap((one) => one.answers.map(({ kind, exercise }) => LOOSE[kind](one, exercise)));
      fc.pre(files.length > 0);
      const path = PACKINGS[packing](files);
      const [{ students: rows }, { notes }] = [await takeIn(path), await findSubmissions(path)];

      const makersIn = async ({ files }) =>
        new Set(await Promise.all(files.map(async ({ read }) => makerOf(Buffer.from(await read())))));
      const makers = await Promise.all(rows.map(makersIn));
      const isInDoubt = ({ name }) => notes.doubts.some(({ students }) => students.includes(name));
      expect(rows.flatMap((row) => row.files)).toHaveLength(new Set(files.map(([name]) => name)).size);
      expect(rows.filter((row, index) => makers[index].size > 1 && !isInDoubt(row))).toEqual([]);
      for (const { index } of students) {
        const own = rows.filter((_, row) => makers[row].has(index));
        expect(own.filter((row) => !isInDoubt(row)).length).toBeLessThanOrEqual(1);
      }
    }),
    { ...SEARCH, numRuns: SEARCH.numRuns * 4 },
  ));
