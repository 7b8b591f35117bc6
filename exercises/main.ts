/** `npm run exercise` */
import { statSync } from "node:fs";
import { relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { Command, Option } from "commander";
import { EXERCISE_NAMES } from "./checker/names.ts";
import { asList, asTable, inFull } from "./command/print.ts";
import { checkAll } from "./command/results.ts";
import { findSubmissions, type Submissions } from "./command/submissions.ts";

const HELP = `
Examples:
  npm run exercise 2
  npm run exercise all
  npm run exercise all submissions
  npm run -s exercise -- all --dir submissions --json

Exercises:
${EXERCISE_NAMES.map((name) => `  exercises/${name}.ts`).join("\n")}

A submission is a program, and runs with your rights. Check strangers' files in a container.
The exit code is 0 if all are solved, 1 if not, and 2 for a wrong command.`;

// Flags belong after `--`. Before it, npm 12 refuses --dir, and an older npm turns it into a variable.
const command: Command = new Command("npm run exercise")
  .argument("<exercise>", `a lesson's number, from 1 to ${EXERCISE_NAMES.length}, or "all"`)
  .argument("[folder]", "the same as --dir")
  .addOption(
    new Option("--dir <folder>", "check one student's files, or a subfolder for each student").env("npm_config_dir"),
  )
  .addOption(new Option("--json", "print the results as JSON").env("npm_config_json"))
  .addHelpText("after", HELP)
  .showHelpAfterError()
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .parse();

const options = command.opts<{ dir?: string; json?: boolean }>();
const [wanted = "", folder = options.dir] = command.args;
const names = EXERCISE_NAMES.filter((name) => wanted === "all" || name.startsWith(`${wanted}-`));
if (names.length === 0) command.error(`There is no exercise ${JSON.stringify(wanted)}.`);

// npm runs a script in the project's folder, and says where the command was typed.
process.chdir(process.env.INIT_CWD ?? ".");
const submissions = folder === undefined ? ownAnswers() : answersIn(resolve(folder));
const students = await checkAll(submissions, names);
const { skipped } = submissions;

const [only] = students.length === 1 ? students : [];
const [result] = only?.results.length === 1 ? only.results : [];
if (options.json) {
  console.log(JSON.stringify({ students, skipped }, null, 2));
} else {
  console.log((result ? inFull(result) : only ? asList(only) : asTable(students)).join("\n"));
  for (const { file, reason } of skipped) console.log(`Not checked: ${relative(".", file)}: ${reason}.`);
}
process.exitCode = students.every(({ solved }) => solved === names.length) ? 0 : 1;

function ownAnswers(): Submissions {
  const pathOf = (name: string): string => relative(".", fileURLToPath(new URL(`${name}.ts`, import.meta.url)));
  return { students: new Map([["you", new Map(names.map((name) => [name, pathOf(name)]))]]), skipped: [] };
}

function answersIn(path: string): Submissions {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) command.error(`There is no folder ${path}.`);
  const found = findSubmissions(path);
  const count = [...found.students.values()].reduce((sum, answers) => sum + answers.size, 0);
  if (count > 0) {
    console.error(`Answers found in ${path}: ${count}.`);
    return found;
  }
  const reasons = found.skipped.map(({ file, reason }) => `\n  ${relative(path, file)}: ${reason}`);
  return command.error(`No file in ${path} is named like an exercise, such as 2-framing.ts.${reasons.join("")}`);
}
