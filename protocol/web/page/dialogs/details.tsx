import { useState } from "preact/hooks";
import { ask } from "../../binding/rules";
import { edit, keptStudy, study, studyRecord } from "../state/study";
import { show } from "../state/view";
import { Button, Choice } from "../widgets/controls";
import { Modal } from "../widgets/modal";
import { capitalised, resultNames } from "../words";

const textTags = ["black", "white", "event", "date"] as const;

export function DetailsDialog() {
  const { heading } = studyRecord.value;
  // Only what is changed is written, so the other tags stay just as the file had them.
  const [changes, setChanges] = useState<Record<string, string>>({});
  function keep() {
    const tags = Object.entries(changes).map(([name, value]): [string, string] => [capitalised(name), value]);
    edit(ask("tag", { ...study.value, tags }));
    show(null);
  }
  return (
    <Modal title="The game's details" buttons={<Button kind="primary" label="Keep" onClick={keep} />}>
      {textTags.map((tag) => (
        <label key={tag} class="field">
          <span class="note">{capitalised(tag)}</span>
          <input
            value={changes[tag] ?? heading[tag]}
            maxLength={1000}
            placeholder={tag === "date" ? "1999.12.31" : undefined}
            onInput={({ currentTarget }) => setChanges({ ...changes, [tag]: currentTarget.value })}
          />
        </label>
      ))}
      {!keptStudy.value?.match && (
        <Choice
          label="Result"
          value={changes.result ?? heading.result}
          options={Object.entries(resultNames)}
          onChange={(result) => setChanges({ ...changes, result })}
        />
      )}
    </Modal>
  );
}
