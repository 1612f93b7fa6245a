import { FolderOpen, Gauge } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { Thinker } from "../../binding/thinker";
import { lineCount } from "../state/analysis";
import { codePage, codePages } from "../state/file_text";
import { openTables, tables } from "../state/thinking";
import { showsArrows, showsNumbers, theme } from "../state/view";
import { Button, boundTo, Choice, FileButton, named, Select, Switch, upTo } from "../widgets/controls";
import { Modal } from "../widgets/modal";

// This search comes first, as the usual `damier bench` is over before the browser has optimised the engine's code.
const BENCH_DEPTH = 26;

const themes = named({ system: "System", light: "Light", dark: "Dark" });

/** Runs `damier bench` in a worker of its own. */
function Speed() {
  const [thinker] = useState(() => new Thinker());
  const [outcome, setOutcome] = useState<string | null>("");
  useEffect(() => () => thinker.close(), []);
  const bench = async (depth?: number) => (await thinker.ask("bench", { depth })).trim().split("\n").at(-1);
  async function measure() {
    setOutcome(null);
    setOutcome(`bench --depth ${BENCH_DEPTH}: ${await bench(BENCH_DEPTH)}\nbench: ${await bench()}`);
  }
  return (
    <div class="row setting">
      <p>
        <b>Speed</b>
        <output class="note" aria-label="Speed">
          {outcome === null ? "Measuring…" : outcome || "The same searches as damier bench."}
        </output>
      </p>
      <Button icon={Gauge} label="Measure" disabled={outcome === null} onClick={measure} />
    </div>
  );
}

export function SettingsDialog() {
  const folder = tables.value;
  return (
    <Modal title="Settings">
      <Choice label="Theme" options={themes} {...boundTo(theme)} />
      <Choice label="The engine's best lines" options={upTo(5)} {...boundTo(lineCount)} />
      <Switch label="Square numbers" {...boundTo(showsNumbers)} />
      <Switch label="Arrows for the best lines" {...boundTo(showsArrows)} />
      <div class="row setting">
        <p>
          <b>Endgame tables</b>
          <small>
            {folder
              ? `Up to ${folder.pieces} pieces from ${folder.name}, until the page is closed.`
              : "The built-in ones. For more pieces, choose a folder that damier-train endgames made."}
          </small>
        </p>
        <FileButton wantsFolder icon={FolderOpen} label="Choose folder" onFiles={openTables} />
      </div>
      <div class="row setting">
        <p>
          <b>Letters of old files</b>
          <small>For a file that is not in Unicode.</small>
        </p>
        <Select label="Letters of old files" options={Object.entries(codePages)} {...boundTo(codePage)} />
      </div>
      <Speed />
    </Modal>
  );
}
