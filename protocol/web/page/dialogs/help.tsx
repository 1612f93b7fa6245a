import { Fragment } from "preact";
import { ask } from "../../binding/rules";
import { Modal } from "../widgets/modal";

/** From bundle.js. */
declare const NOTICES: string;

const keys = {
  "11-15 Enter": "Play a typed move",
  "← → Home End": "Step through the game",
  "↑ ↓": "Choose among variations",
  "Tab, arrows, Enter": "Pick squares on the board",
  Esc: "Put the piece back",
  F: "Flip the board",
  "Ctrl+V": "Open a copied game or position",
  "Ctrl+Z, Ctrl+Y": "Undo and redo a change to the analysis",
};

export function HelpDialog() {
  return (
    <Modal title={ask("about", {})}>
      <p>
        This is English checkers. Black moves first, men move and capture forwards only, and a capture is compulsory. A
        player who cannot move loses.
      </p>
      <p>
        Scores are in men, from Black's side. The engine runs in this page, and nothing leaves your device. To play a
        network that you evolved, drop its <code>best.net</code> on the page.
      </p>
      <dl class="keys">
        {Object.entries(keys).map(([key, action]) => (
          <Fragment key={key}>
            <dt>{key}</dt>
            <dd>{action}</dd>
          </Fragment>
        ))}
      </dl>
      <details>
        <summary>Licences</summary>
        <pre>{NOTICES}</pre>
      </details>
    </Modal>
  );
}
