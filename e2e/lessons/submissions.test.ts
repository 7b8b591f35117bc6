import { readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { zipSync } from "fflate";
import { afterAll, expect, test } from "vitest";
import { withLabel } from "../../course/grader/label.ts";
import { textsOf } from "../../course/marking/notes.ts";
import { findSubmissions } from "../../course/marking/submissions.ts";
import { clearStage } from "../hosting/stage.ts";
import { folderOf, solution, zipOf } from "./handed-in.ts";

afterAll(clearStage);

const by = (student, exercise, code = "work") => withLabel(code, { student, exercise });
const differing = (...paths) => Object.fromEntries(paths.map((path) => [path, `export the code of ${path}`]));
const ZHANG_WEI_IN_GBK = Buffer.from("d5c5ceb0", "hex");
const XIE_WEI_IN_GBK = Buffer.from("d0bbceb0", "hex");
const STARTER = readFileSync("exercises/2-framing.ts", "utf8");

/** Each student's exercise numbers, then any notes. */
async function foundAt(top) {
  const { students, answers, notes } = await findSubmissions(top);
  const numbersOf = (who) =>
    answers.filter(({ student }) => student === who).map(({ exercise }) => Number.parseInt(exercise, 10));
  return {
    ...Object.fromEntries(students.map((student) => [student, numbersOf(student).sort((a, b) => a - b)])),
    ...(notes.skipped.length > 0 && { skipped: notes.skipped.map(({ file, reason }) => `${file}: ${reason}`) }),
    ...(notes.doubts.length > 0 && { unclear: textsOf(notes.doubts) }),
  };
}
const foundIn = (files) => foundAt(folderOf(files));
const foundInZip = (zip) => foundAt(join(folderOf({ "class.zip": zip }), "class.zip"));

test.for([
  "2-framing.ts",
  "02_Framing (1).TS",
  "2-framing.ts.txt",
  "2-framing.txt",
  "2-framing - 副本.ts",
  "2-framing-final.js",
  "exercise2.ts",
  "2.ts",
  "exercises/2-framing.ts",
  "solutions/2-framing.ts",
  "programs/.old/2-framing.ts",
])("bo/%s is Bo's exercise 2", async (path) => {
  expect(await foundIn(differing(`bo/${path}`))).toEqual({ bo: [2] });
});

test.for([
  [["Li Wei (20231001)/2.ts", "Li Wei (20231002)/3.ts"], { "Li Wei (20231001)": [2], "Li Wei (20231002)": [3] }],
  [["Group (1)/3.ts", "Group (2)/4.ts"], { "Group (1)": [3], "Group (2)": [4] }],
  [["lab_1_20231001_ada/2.ts", "lab_1_20231002_bo/3.ts"], { lab_1_20231001_ada: [2], lab_1_20231002_bo: [3] }],
  [["Ada_71_assignsubmission_file/a/2.ts", "Ada_71_assignsubmission_file/b/3.ts"], { Ada_71: [2, 3] }],
  [["solutions/2.ts", "exercises/3.ts"], { solutions: [2], exercises: [3] }],
  [["class/ada/2.ts", "class/bo/3.ts"], { ada: [2], bo: [3] }],
])("each folder of %j is one student", async ([paths, expected]) => {
  expect(await foundIn(differing(...paths))).toEqual(expected);
});

test("a folder and a zip of one name share a row, and the teacher is told", async () => {
  const files = { "ada/2.ts": "work", "ada.zip": zipOf({ "3.ts": "work" }), "bo.zip": zipOf({ "3.ts": "work" }) };
  expect(await foundIn(files)).toEqual({ ada: [2, 3], bo: [3], unclear: [expect.stringContaining("have one name")] });
});

test("a loose second copy stays in its student's row, and the teacher is told", async () => {
  const unclear = [expect.stringContaining('Its "(1)" may mean a second copy')];
  expect(await foundIn(differing("cy_2-framing.ts", "cy_3-byte-order (1).ts"))).toEqual({ cy: [2, 3], unclear });
});

test("the teacher's own sheet beside the work is not a student", async () => {
  const skipped = ["marks.csv: it is not code"];
  expect(await foundIn(differing("ada/2.ts", "marks.csv"))).toEqual({ ada: [2], skipped });
});

test.for([
  [["2-framing.ts", "3.ts"], { class: [2, 3] }],
  [["2-framing_张伟.ts", "2-framing_李明.ts"], { 张伟: [2], 李明: [2] }],
  [["2-framing-ada.ts", "ada_3-byte-order.ts", "5-tcp ada.ts"], { ada: [2, 3, 5] }],
  [["doeada_LATE_1001_50001_2.ts", "doeada_1002_50002_2-framing.ts"], { doeada_1001: [2], doeada_1002: [2] }],
  [["王芳2-framing.ts", "王芳12-crowd.ts", "王芳11-hits.ts", "alex2-framing.ts"], { 王芳: [2, 11, 12], alex: [2] }],
  [["2021001_2-framing.ts", "2-framing_2021002.ts"], { 2021001: [2], 2021002: [2] }],
  [["2-framing_6_202401_张伟.ts", "5-tcp_6_202401_张伟.ts"], { "6_202401_张伟": [2, 5] }],
  [["Zoe\u0308_2-framing.ts", "Zoë_3-byte-order.ts"], { Zoë: [2, 3] }],
])("the loose files %j go by the rest of their names", async ([paths, expected]) => {
  expect(await foundIn(differing(...paths))).toEqual(expected);
});

test("a loose file goes by its label, and a label names the exercise whatever the file is called", async () => {
  const files = {
    "homework.txt": "// Wirewalk exercise 2-framing, answered by 张伟 01\nwork",
    "pasted.ts": by("Bo", "6-rooms").replaceAll(" ", "\u00a0"),
    "3-byte-order_张伟 01.ts": by("张伟　０１", "3-byte-order"),
    "5-tcp_Bo.ts": by("Bo", "5-tcp", by("Ada", "5-tcp")),
    "wirewalk_Bo.zip": zipOf({ "2-framing_Bo.ts": by("Bo", "2-framing") }),
    "ed/main.ts": by("Edward", "2-framing"),
  };
  expect(await foundIn(files)).toEqual({ Bo: [2, 5, 6], ed: [2], "张伟 01": [2, 3] });
});

test("a single file is one student's", async () => {
  const folder = folderOf({ "main.ts": by("Ada", "2-framing"), "3.ts": "not hers" });
  expect(await foundAt(join(folder, "main.ts"))).toEqual({ Ada: [2] });
});

test.for(["Framing lab", "Lab 2 framing"])("Blackboard's receipt for %s is not a student", async (lab) => {
  const attempt = `${lab}_ada01_attempt_2026-10-01-09-00-00`;
  const files = { [`${attempt}.txt`]: "Name: Ada (ada01)", [`${attempt}_5-tcp_Ada.ts`]: by("Ada", "5-tcp") };
  expect(await foundIn(files)).toEqual({ ada01: [5], skipped: [`${attempt}.txt: it is not code`] });
});

test("every file is marked or listed", async () => {
  const files = differing("bo/2-framing.ts", "bo/photo.png", "cy/work.rar", "eve/homework.ts", "eve/2-framing.docx");
  const copy = `${files["bo/2-framing.ts"]}\r\n`;
  expect(await foundIn({ ...files, "bo/2-framing (1).ts": copy, "__MACOSX/bo/._2-framing.ts": "" })).toEqual({
    bo: [2],
    cy: [],
    eve: [],
    skipped: ["bo/photo.png: it is not code", "bo/2-framing.ts: it is a copy, and bo/2-framing (1).ts was marked"],
    unclear: [
      "cy/work.rar was not marked: only a zip can be read, so unpack it first.",
      "eve/2-framing.docx was not marked: it has no label, and it is not a .ts, .js or .txt file.",
      "eve/homework.ts was not marked: it has no label, and its name is not that of an exercise.",
    ],
  });
});

const cloneIn = (folder) => ({
  ...differing(
    ...["package.json", "shared/wire/byte-array.ts", "exercises/checks/2-framing.ts"].map((path) => folder + path),
  ),
  [`${folder}exercises/2-framing.ts`]: STARTER.replaceAll("\n", "\r\n"),
  [`${folder}exercises/solutions/2-framing.ts`]: solution("2-framing"),
});

test.runIf(STARTER.includes("TODO")).for([
  ["my-answers/2-framing_Ada.ts", by("Ada", "2-framing")],
  ["my-answers/2-framing.ts", "work"],
  ["client/mine.ts", by("Ada", "2-framing")],
])("in a whole clone, %s is marked in place of the unchanged starter", async ([path, source]) => {
  expect(await foundIn({ ...cloneIn("ada/wirewalk/"), [`ada/wirewalk/${path}`]: source })).toEqual({
    ada: [2],
    skipped: [
      "ada/wirewalk/exercises/: Wirewalk's own files there, 1 in all",
      "ada/wirewalk/exercises/solutions/: Wirewalk's own files there, 1 in all",
      "ada/wirewalk/: Wirewalk's own files there, 2 in all",
      `ada/wirewalk/exercises/2-framing.ts: it is the unchanged starter, and ada/wirewalk/${path} was marked`,
    ],
  });
});

test.for([
  ["a clone", cloneIn("")],
  ["a copy of exercises/", { "bo/2-framing.ts": STARTER, "bo/solutions/2-framing.ts": solution("2-framing") }],
])("in %s, Wirewalk's own solution earns nobody a mark", async ([, files]) => {
  const { students, answers } = await findSubmissions(folderOf(files));
  expect([students.length, answers.map(({ source }) => source.replaceAll("\r", ""))]).toEqual([1, [STARTER]]);
});

test.for([
  [{ "ada/2.ts": by("Ada", "2-framing"), "bo/2.ts": by("Ada", "2-framing") }, "several students: ada, bo"],
  [{ "a_1_50001_2.ts": by("Li", "2-framing"), "b_2_50002_5.ts": by("Li", "5-tcp") }, "several students: a_1, b_2"],
  [
    { "2-framing_Li.ts": by("Li", "2-framing"), "5-tcp_Li (1).ts": by("Li", "5-tcp") },
    "a second student with that name",
  ],
  [{ "6c/a.ts": by("Ada", "2-framing"), "6c/b.ts": by("Bo", "5-tcp") }, "6c have different labels: Ada, Bo"],
  [{ "3-byte-order.ts": by("Ada", "2-framing") }, "its first line says 2-framing"],
  [{ "all.ts": `${by("Ada", "2-framing")}\n${by("Ada", "5-tcp")}` }, "several answers"],
  [differing("2-framing and 5-tcp.ts"), "several exercises"],
  [differing("2-framing.ts", "2-framing_Ada.ts"), "Nothing says whose 2-framing.ts is"],
  [differing("bo/2-framing.ts", "bo/solutions/2-framing.ts"), "where Wirewalk's own solution does"],
  [{ ...cloneIn("ada/"), "ada/mine/homework.ts": "work" }, "ada/mine/homework.ts was not marked"],
  [{ "2.ts": "x".repeat(2 ** 20 + 1) }, "larger than 1 MB"],
  [{ "2.ts": "PK\0\0" }, "not plain text"],
  [differing("Group/2.ts", "Group (1)/3.ts"), "The rows Group and Group (1) have similar names"],
  [{ "bo_2-framing.ts": by("Ada", "2-framing"), "bo_5-tcp.ts": "work" }, "Only some files of bo have a label"],
  [differing("lab_1_20231001_ada.ts", "lab_1_20231002_bo.ts"), "If they are not from Canvas"],
  [differing("6c/ada_2-framing.ts", "6c/bo_5-tcp.ts"), "If it is the class (ada, bo)"],
  [{ "Bo_7_assignsubmission_onlinetext/onlinetext.html": "<p>export function</p>" }, "not a .ts, .js or .txt"],
  [{ "bo.zip": zipOf({ "../2.ts": "work" }) }, "leads out of it"],
])("case %# is unclear", async ([files, doubt]) => {
  expect((await foundIn(files)).unclear).toContainEqual(expect.stringContaining(doubt));
});

test("a zip whose one folder may be a student or a class is unclear", async () => {
  const unclear = [expect.stringContaining("Everything is in 6c/")];
  expect(await foundInZip(zipOf(differing("6c/ada/2.ts", "6c/bo/3.ts")))).toEqual({ "6c": [2, 3], unclear });
});

test("a zip of a folder, with students' zips in it, is read like the folder", async () => {
  const ada = zipOf(differing("ada/2-framing.ts", "ada/node_modules/3.ts"));
  const zip = zipOf({
    "class/": "",
    "class/ada.zip": ada,
    "class/bo/": "",
    "class\\cy\\3.ts": "",
    "class/2-framing_李明.ts": "",
  });
  expect(await foundInZip(zip)).toEqual({ ada: [2], bo: [], cy: [3], 李明: [2] });
});

/** A zip with one answer, in a folder whose name is exactly these bytes and has no UTF-8 flag. */
function zipWithName(name, { os = 0, unicodeName = "" } = {}) {
  const placeholder = "@".repeat(name.length);
  const field = Buffer.concat([Buffer.from([1, 0, 0, 0, 0]), Buffer.from(`${unicodeName}/2.ts`)]);
  field.writeUint32LE(crc32(Buffer.concat([name, Buffer.from("/2.ts")])), 1);
  const extra = unicodeName ? { 28789: field } : {}; // 0x7075
  const zip = Buffer.from(zipSync({ [`${placeholder}/2.ts`]: new Uint8Array() }, { os, extra }));
  for (let at = zip.indexOf(placeholder); at >= 0; at = zip.indexOf(placeholder)) zip.set(name, at);
  return zip;
}

test.for([
  ["谢伟", XIE_WEI_IN_GBK, "Chinese"],
  ["张伟", ZHANG_WEI_IN_GBK, "Chinese"],
  ["Müller", Buffer.from("M\x81ller", "latin1"), "Western"],
  ["李明", Buffer.from("李明"), "UTF-8"],
])("a Windows zip with %s does not state its encoding, and the teacher is told", async ([name, bytes, encoding]) => {
  const unclear = [expect.stringContaining(`does not say how its names are encoded. Read as ${encoding}`)];
  expect(await foundInZip(zipWithName(bytes))).toEqual({ [name]: [2], unclear });
});

test("a zip's names are certain if it has Unicode path fields or comes from a Mac, or if they name no row", async () => {
  expect(await foundInZip(zipWithName(Buffer.from("??"), { unicodeName: "Иван" }))).toEqual({ Иван: [2] });
  expect(await foundInZip(zipWithName(Buffer.from("Иван"), { os: 3 }))).toEqual({ Иван: [2] });
  expect(await foundIn({ "谢伟.zip": zipWithName(XIE_WEI_IN_GBK) })).toEqual({ 谢伟: [2] });
});

test.for(["", "wirewalk/", "wirewalk-main/"])("a zipped clone in %j is one student", async (folder) => {
  const zip = zipOf({ ...cloneIn(folder), [`${folder}.ci/run`]: "", [`${folder}bench/main.ts`]: "" });
  expect(await foundAt(join(folderOf({ "ada.zip": zip }), "ada.zip"))).toEqual({
    ada: [2],
    skipped: expect.anything(),
  });
});

test("a label survives being saved as GBK or UTF-16", async () => {
  const gbk = Buffer.concat([
    Buffer.from("// Wirewalk exercise 2-framing, answered by "),
    ZHANG_WEI_IN_GBK,
    Buffer.from("\r\n"),
  ]);
  const utf16 = Buffer.from(`\uFEFF${by("张伟", "5-tcp")}`, "utf16le");
  expect(await foundIn({ "a.ts": gbk, "b.ts": utf16, "c.ts": `\uFEFF${by("张伟", "6-rooms")}` })).toEqual({
    张伟: [2, 5, 6],
  });
});

test("a bad zip costs only its own student", async () => {
  const good = () => zipOf({ "2.ts": "work" });
  const [locked, huge] = [good(), zipOf({ "2.ts": "work" }, 0)];
  locked[6] |= 1;
  locked[locked.indexOf("PK\x01\x02") + 8] |= 1;
  huge.writeUint32LE(2 ** 30, huge.indexOf("PK\x01\x02") + 24);
  const deep = [1, 2, 3].reduce((inner) => zipOf({ "in.zip": inner }), good());
  const folder = folderOf({
    "a.zip": good(),
    "b.zip": good().subarray(0, 50),
    "c.zip": locked,
    "d.zip": huge,
    "e.zip": deep,
    "f.zip": "",
  });
  truncateSync(join(folder, "f.zip"), 101 * 2 ** 20);
  const reasons = [
    "damaged",
    "has a password",
    "unpacks to more than 100 MB",
    "inside 3 other zips",
    "larger than 100 MB",
  ];
  expect(await foundAt(folder)).toEqual({
    a: [2],
    b: [],
    c: [],
    d: [],
    e: [],
    f: [],
    unclear: reasons.map((reason) => expect.stringContaining(reason)),
  });
});
