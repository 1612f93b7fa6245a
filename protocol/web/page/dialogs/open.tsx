import { FolderOpen } from "lucide-preact";
import { useState } from "preact/hooks";
import { ask } from "../../binding/rules";
import { openFiles, openText } from "../state/exchange";
import { openNew } from "../state/study";
import { Button, FileButton } from "../widgets/controls";
import { Modal } from "../widgets/modal";

export function OpenDialog() {
  const [text, setText] = useState("");
  const buttons = (
    <>
      <Button kind="quiet" label="New analysis" onClick={() => openNew(ask("newGame", {}))} />
      <FileButton icon={FolderOpen} label="Choose a file" onFiles={openFiles} />
      <Button kind="primary" label="Open the text" disabled={text.trim() === ""} onClick={() => openText(text)} />
    </>
  );
  return (
    <Modal title="Open" buttons={buttons}>
      <textarea
        aria-label="PDN or FEN"
        placeholder="Paste a game in PDN, a position as a FEN, or a link"
        rows={6}
        value={text}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
      />
      <p class="faint">You can also paste, or drop a file, anywhere on the page.</p>
    </Modal>
  );
}
