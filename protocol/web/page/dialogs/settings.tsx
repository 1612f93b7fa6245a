import { FolderOpen, Gauge } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { Thinker } from "../../binding/thinker";
import { lineCount } from "../state/analysis";
import { codePage, codePages } from "../state/file_text";
import { openTables, tables } from "../state/thinking";
import { showsArrows, showsNumbers, theme } from "../state/view";
import { Button, Choice, FileButton, Switch } from "../widgets/controls";
import { Modal } from "../widgets/modal";

// This search comes first, as the usual `damier bench` is over before the browser has optimised the engine's code.
const BENCH_DEPTH = 26;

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
    <div class="setting">
      <p>
        <b>Speed</b>
        <output class="faint" aria-label="Speed">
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
      <div class="form">
        <Choice
          label="Theme"
          value={theme.value}
          options={[
            ["system", "System"],
            ["light", "Light"],
            ["dark", "Dark"],
          ]}
          onChange={(next) => {
            theme.value = next;
          }}
        />
        <Choice
          label="The engine's best lines"
          value={lineCount.value}
          options={[1, 2, 3, 4, 5].map((count) => [count, `${count}`] as const)}
          onChange={(count) => {
            lineCount.value = count;
          }}
        />
        <Switch label="Square numbers" on={showsNumbers} />
        <Switch label="Arrows for the best lines" on={showsArrows} />
        <div class="setting">
          <p>
            <b>Endgame tables</b>
            <span class="faint">
              {folder
                ? `Up to ${folder.pieces} pieces from ${folder.name}, until the page is closed.`
                : "The built-in ones. For more pieces, choose a folder that damier-train endgames made."}
            </span>
          </p>
          <FileButton wantsFolder icon={FolderOpen} label="Choose folder" onFiles={openTables} />
        </div>
        <label class="setting">
          <p>
            <b>Letters of old files</b>
            <span class="faint">For a file that is not in Unicode.</span>
          </p>
          <select
            value={codePage.value}
            onChange={({ currentTarget }) => {
              codePage.value = currentTarget.value;
            }}
          >
            {Object.entries(codePages).map(([value, name]) => (
              <option key={value} value={value}>
                {name}
              </option>
            ))}
          </select>
        </label>
        <Speed />
      </div>
    </Modal>
  );
}
