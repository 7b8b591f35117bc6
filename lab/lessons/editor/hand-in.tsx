import { strToU8, zipSync } from "fflate";
import { MAX_NAME_CHARACTERS, tidyName, withLabel } from "../../../exercises/checker/label.ts";
import { EXERCISE_NAMES, type ExerciseName } from "../../../exercises/checker/names.ts";
import { savedAnswer, setStudentName, studentName } from "./saved-work.ts";

/** The name is asked for once. It goes into every file, so the teacher's marker need not guess. */
export function HandIn({ exercise, source }: { exercise: ExerciseName; source: string }) {
  const student = tidyName(studentName());
  const nameInFile = student.replace(/[\\/:*?"<>|]/g, "-");
  const begun = EXERCISE_NAMES.filter((name) => savedAnswer(name) !== undefined);

  function fileOf(name: ExerciseName, text: string): [fileName: string, bytes: Uint8Array] {
    return [`${name}_${nameInFile}.ts`, strToU8(withLabel(text, { exercise: name, student }))];
  }

  function onSubmit(event: SubmitEvent): void {
    event.preventDefault();
    if (event.submitter?.getAttribute("name") === "all") {
      const files = begun.map((name) => fileOf(name, savedAnswer(name) ?? ""));
      download(`wirewalk_${nameInFile}.zip`, zipSync(Object.fromEntries(files)));
    } else {
      download(...fileOf(exercise, source));
    }
  }

  return (
    <form class="hand-in" aria-label="Hand in" onSubmit={onSubmit}>
      <label>
        To hand in, give your name
        <input
          class="field"
          required
          pattern=".*\S.*"
          maxLength={MAX_NAME_CHARACTERS}
          placeholder="Name and student number"
          autocomplete="name"
          value={studentName()}
          onInput={({ currentTarget }) => setStudentName(currentTarget.value)}
        />
      </label>
      <button type="submit" class="button">
        Download
      </button>
      <button type="submit" class="button" name="all" disabled={begun.length === 0}>
        Download all ({begun.length})
      </button>
    </form>
  );
}

function download(fileName: string, bytes: Uint8Array): void {
  // This type stops a browser from adding `.txt` to the name.
  const href = URL.createObjectURL(new Blob([bytes.slice()], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
}
