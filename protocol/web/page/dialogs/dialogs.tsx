import { champion } from "../state/champion";
import { studyId } from "../state/study";
import { type Dialog, show } from "../state/view";
import { Button } from "../widgets/controls";
import { Modal } from "../widgets/modal";
import { DetailsDialog } from "./details";
import { HelpDialog } from "./help";
import { NewGameDialog } from "./new_game";
import { OpenDialog } from "./open";
import { SettingsDialog } from "./settings";
import { ShareDialog } from "./share";

function Question({ title, yes, run }: Extract<Dialog, { kind: "question" }>) {
  function agree() {
    show(null);
    run();
  }
  const buttons = (
    <>
      <Button label="Cancel" onClick={() => show(null)} />
      <Button kind="primary" label={yes} onClick={agree} />
    </>
  );
  return <Modal title={title} buttons={buttons} />;
}

const plainDialogs = {
  open: OpenDialog,
  share: ShareDialog,
  details: DetailsDialog,
  settings: SettingsDialog,
  help: HelpDialog,
};

export function OpenedDialog({ dialog }: { dialog: Dialog }) {
  if (dialog.kind === "question") return <Question {...dialog} />;
  if (dialog.kind === "new game")
    return <NewGameDialog key={`${champion.value?.id} ${dialog.withChampion}`} {...dialog} />;
  const Shown = plainDialogs[dialog.kind];
  return <Shown key={studyId.value} />;
}
