// The comment and the mark of the chosen move, and what can be done with its line.

import { ArrowUpToLine, MessageSquare, Redo2, Trash2, Undo2 } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ask } from "../../binding/rules";
import { attempt, explained } from "../state/notices";
import { edit, editable, retrace, study, studyId, studyRecord } from "../state/study";
import { canWalk } from "../state/undo";
import { Button } from "../widgets/controls";
import { useKeys } from "../widgets/keys";
import { locate } from "../widgets/tree";

const marks = {
  "!": "Good",
  "!!": "Brilliant",
  "!?": "Interesting",
  "?!": "Inaccuracy",
  "?": "Mistake",
  "??": "Blunder",
};

function chosenComment() {
  const { line } = studyRecord.value;
  return locate(line, study.value.place).ply?.comment ?? line.preface;
}

// Every letter is kept as it is typed, and one undo takes them all back. The field holds its own text, as PDN trims it,
// until the comment is changed in some other way.
function CommentField({ onDone }: { onDone: () => void }) {
  const field = useRef<HTMLTextAreaElement>(null);
  const typed = useRef<string | null>(null);
  const comment = chosenComment();
  useLayoutEffect(() => {
    if (!field.current || comment === typed.current) return;
    field.current.value = comment;
    typed.current = null;
  }, [comment]);
  useLayoutEffect(() => field.current?.focus(), []);
  function write(text: string) {
    const changed = ask("comment", { ...study.value, text });
    if (changed.pdn === study.value.pdn) return;
    edit(changed, typed.current !== null);
    typed.current = chosenComment();
  }
  return (
    <textarea
      ref={field}
      aria-label="Comment"
      placeholder="Write a comment"
      rows={2}
      maxLength={100_000}
      onKeyDown={({ key }) => key === "Escape" && onDone()}
      onInput={({ currentTarget }) => attempt(() => write(currentTarget.value))}
    />
  );
}

export function MoveEditor() {
  const { place } = study.value;
  const { ply } = locate(studyRecord.value.line, place);
  const move = `${studyId.value} ${place}`;
  const [commented, setCommented] = useState<string | null>(null);
  useLayoutEffect(() => setCommented(null), [move]);
  useKeys(({ key, ctrlKey, metaKey, shiftKey }) => {
    const letter = (ctrlKey || metaKey) && key.toLowerCase();
    if (letter !== "z" && letter !== "y") return false;
    attempt(() => retrace(letter === "y" || shiftKey ? "redo" : "undo"));
    return true;
  });
  const change = (call: "promote" | "cut") => () => explained(() => edit(ask(call, editable())));
  const walking = (way: "undo" | "redo") => ({ disabled: !canWalk(way, studyId.value), onClick: () => retrace(way) });
  return (
    <section class="editor" aria-label="Edit the move">
      {commented === move && <CommentField onDone={() => setCommented(null)} />}
      <div class="row">
        <Button
          kind="icon"
          icon={MessageSquare}
          label="Write a comment"
          isPressed={commented === move}
          onClick={() => setCommented(commented === move ? null : move)}
        />
        {Object.entries(marks).map(([mark, name]) => (
          <Button
            key={mark}
            kind="icon"
            icon={mark}
            label={name}
            isPressed={ply?.mark === mark}
            disabled={!ply}
            onClick={() => edit(ask("mark", { ...study.value, mark: ply?.mark === mark ? "" : mark }))}
          />
        ))}
        <Button
          kind="icon"
          icon={ArrowUpToLine}
          label="Promote the variation"
          disabled={!place.includes(".")}
          onClick={change("promote")}
        />
        <Button kind="icon" icon={Trash2} label="Delete from here" disabled={!ply} onClick={change("cut")} />
        <Button kind="icon" icon={Undo2} label="Undo" {...walking("undo")} />
        <Button kind="icon" icon={Redo2} label="Redo" {...walking("redo")} />
      </div>
    </section>
  );
}
