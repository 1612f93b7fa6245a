import { Copy, Download } from "lucide-preact";
import { download } from "../state/download";
import { copy, gameLink, positionLink } from "../state/exchange";
import { study, studyPosition, studyRecord } from "../state/study";
import { Button } from "../widgets/controls";
import { Modal } from "../widgets/modal";
import { playerName } from "../words";

function Copyable({ label, what, text, rows = 1 }: { label: string; what: string; text: string; rows?: number }) {
  return (
    <div class="row copyable">
      <label class="field wide">
        <span class="note">{label}</span>
        <textarea readOnly rows={rows} value={text} onFocus={({ currentTarget }) => currentTarget.select()} />
      </label>
      <Button kind="icon" icon={Copy} label={`Copy the ${what}`} onClick={() => copy(text, what)} />
    </div>
  );
}

export function ShareDialog() {
  const { pdn } = study.value;
  const { fen } = studyPosition.value;
  const { heading } = studyRecord.value;
  const name = `${playerName(heading, "black")} - ${playerName(heading, "white")}`.replace(/[^\p{L}\p{N} ,-]/gu, "");
  const save = () => download(`${name.slice(0, 80)}.pdn`, pdn);
  return (
    <Modal
      title="Save and share"
      buttons={<Button kind="primary" icon={Download} label="Save as PDN" onClick={save} />}
    >
      <Copyable label="PDN" what="game" text={pdn} rows={5} />
      <Copyable label="FEN" what="position" text={fen} />
      <Copyable label="Link to the game" what="game's link" text={gameLink(study.value)} />
      <Copyable label="Link to the position" what="position's link" text={positionLink(fen)} />
      {location.protocol === "file:" && (
        <p class="faint">These links lead to the file on this computer. For others, put the page on any web host.</p>
      )}
    </Modal>
  );
}
