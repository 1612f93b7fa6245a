// Messages have a row of their own, and so cover nothing.

import { X } from "lucide-preact";
import { storageFault } from "../library/persistence";
import { reading } from "../state/collection";
import { type Notice, notice } from "../state/notices";
import { dialog } from "../state/view";
import { counted } from "../words";
import { Button } from "./controls";

function Message({ text, isError, action, from }: Notice & { from: { value: unknown } }) {
  function dismiss() {
    from.value = null;
  }
  function act() {
    dismiss();
    action?.run();
  }
  return (
    <div class={`row notice ${isError ? "error" : ""}`} role={isError ? "alert" : undefined}>
      <p>{text}</p>
      {action && <Button kind="quiet" label={action.label} onClick={act} />}
      {isError && <Button kind="icon" icon={X} label="Dismiss" onClick={dismiss} />}
    </div>
  );
}

/** While a dialog is open, only its own shows them. */
export function NoticeBar({ isInDialog = false }) {
  const isShown = isInDialog === (dialog.value !== null);
  return (
    <div class="notices" aria-live="polite">
      {isShown && reading.value && (
        <p class="row notice" aria-hidden="true">
          Reading {reading.value.name}: {counted(reading.value.size, "game")}
        </p>
      )}
      {isShown && storageFault.value && <Message text={storageFault.value} isError from={storageFault} />}
      {isShown && notice.value && <Message {...notice.value} from={notice} />}
    </div>
  );
}
