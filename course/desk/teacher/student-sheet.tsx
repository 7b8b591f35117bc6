/** All that the teacher can do about one student. */
import { useState } from "preact/hooks";
import { Sheet } from "../../../client/ui/sheet.tsx";
import { counted } from "../../../lab/amounts.ts";
import type { StudentView } from "../desk-state.ts";
import type { PanelProps } from "./desk-client.ts";
import { onSubmitText } from "./form-text.ts";
import { MuteButton } from "./player-row.tsx";
import { labelOf, nameOf, playersAt, Said } from "./roster.tsx";

interface StudentProps extends PanelProps {
  student: StudentView;
  onClose(): void;
}

export function StudentSheet({ problem, ...props }: StudentProps & { problem: string | undefined }) {
  const { student, send, onClose } = props;
  const { id, isRemoved } = student;
  const rename = (name: string) => send("Rename", { student: id, name });
  const toggleRemoved = async () => (await send("Remove", { student: id, isOn: !isRemoved })) && onClose();
  return (
    <Sheet title={labelOf(student)} onClose={onClose}>
      <div class="row even">
        <MuteButton student={student} name={nameOf(student)} send={send} />
        <button type="button" class="button danger" onClick={toggleRemoved}>
          {isRemoved ? "Let in" : "Remove"}
        </button>
      </div>
      {!student.hasKey && <p class="muted">This is a program with no key, so it starts afresh if it connects again.</p>}
      <form class="row" onSubmit={onSubmitText(async (name, form) => (await rename(name)) && form.reset())}>
        <input class="field" name="text" aria-label="New name" placeholder="New name" autocomplete="off" required />
        <button type="submit" class="button">
          Rename
        </button>
      </form>
      {student.isRenamed && (
        <button type="button" class="button" onClick={() => rename("")}>
          Let them choose a name again
        </button>
      )}
      <RefuseAddress {...props} />
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      {/* These come last, so that a new line moves no button. */}
      <ol class="lines" aria-label="Recent lines" translate={false}>
        {student.lines.map((line) => (
          <li key={line.number}>
            <Said line={line} student={student} />
          </li>
        ))}
      </ol>
    </Sheet>
  );
}

/** A school's router or a proxy gives a whole class one address, so it says who would go before it asks again. */
function RefuseAddress({ state, send, student: { address }, onClose }: StudentProps) {
  const [isAsking, setAsking] = useState(false);
  const sharing = counted(playersAt(state, address).length, "player");
  const refuse = async () => (await send("RefuseAddress", { address, isOn: true })) && onClose();
  return (
    <div class="stack refusal">
      <p role="status">
        <b>{address}</b> is the address of {sharing}.{" "}
        {isAsking && <span class="problem">They will be removed, and nobody can join from there.</span>}
      </p>
      <div class="row even">
        <button type="button" class="button" onClick={() => setAsking(!isAsking)}>
          {isAsking ? "Cancel" : "Refuse this address…"}
        </button>
        {isAsking && (
          <button type="button" class="button danger" onClick={refuse}>
            Refuse {sharing}
          </button>
        )}
      </div>
    </div>
  );
}
