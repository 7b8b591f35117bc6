import { groupBy } from "../../shared/group-by.ts";
import type { ExerciseName } from "../catalog.ts";
import type { Report } from "../grader/report.ts";
import { checkInThreads } from "./check-in-threads.ts";
import type { Submissions } from "./submissions.ts";

export interface Result extends Report {
  exercise: ExerciseName;
  status: "solved" | "failed" | "missing" | "unclear";
  file?: string;
  /** With "unclear", the result of each of the different files. */
  candidates?: Result[];
}

export interface StudentResults {
  student: string;
  solved: number;
  results: Result[];
}

export async function checkAll(
  { students, answers }: Submissions,
  names: readonly ExerciseName[],
): Promise<StudentResults[]> {
  const wanted = answers.filter(({ exercise }) => names.includes(exercise));
  const reports = await checkInThreads(wanted.map(({ exercise, source }) => ({ name: exercise, source })));
  const checked = wanted.map(({ student, exercise, file }, index) => {
    const report = reports[index] as Report;
    const result: Result = { exercise, status: report.failure ? "failed" : "solved", file, ...report };
    return { student, result };
  });
  const byStudent = groupBy(checked, ({ student }) => student);

  return students.map((student) => {
    const own = byStudent.get(student)?.map(({ result }) => result) ?? [];
    const results = names.map((exercise) => resultOf(exercise, own));
    return { student, solved: results.filter(({ status }) => status === "solved").length, results };
  });
}

function resultOf(exercise: ExerciseName, own: Result[]): Result {
  const candidates = own.filter((result) => result.exercise === exercise);
  if (candidates.length > 1) return { exercise, status: "unclear", passed: [], candidates };
  return candidates[0] ?? { exercise, status: "missing", passed: [] };
}
