// The frame around the screens. The clock, the engine and the like are effects, which start as their state is loaded.

import { CircleHelp, Settings } from "lucide-preact";
import { render } from "preact";
import { OpenedDialog } from "./dialogs/dialogs";
import { AnalyseScreen } from "./screens/analyse";
import { GamesScreen } from "./screens/games";
import { PlayScreen } from "./screens/play";
import { ProblemScreen } from "./screens/problem";
import { ReviewScreen } from "./screens/review";
import { acceptInput } from "./state/exchange";
import { runHistory } from "./state/history";
import { isOver, matchGame, matchRecord } from "./state/match";
import { announcement } from "./state/notices";
import { tellOfEviction } from "./state/own_games";
import { openGame } from "./state/study";
import { dialog, goTo, type Screen, screen, screens, show, theme } from "./state/view";
import { Button } from "./widgets/controls";
import { ignoreSecondPresses } from "./widgets/double_press";
import { capitalised } from "./words";

const screenViews = {
  play: PlayScreen,
  analyse: AnalyseScreen,
  review: ReviewScreen,
  games: GamesScreen,
  problems: ProblemScreen,
};

/** Who goes from a game that has ended to Review means that game. */
function choose(next: Screen) {
  const isFromEndedGame = screen.value === "play" && isOver.value && matchRecord.value.heading.plies > 0;
  if (next === "review" && isFromEndedGame) openGame(matchGame.value, next);
  else goTo(next);
}

function App() {
  const Shown = screenViews[screen.value];
  const current = screen.value === "problems" ? "games" : screen.value;
  return (
    <>
      <header class="row top">
        <h1>Damier</h1>
        <nav aria-label="Screens">
          {screens.map((name) => (
            <button
              key={name}
              type="button"
              class="button"
              aria-current={name === current}
              onClick={() => choose(name)}
            >
              {capitalised(name)}
            </button>
          ))}
        </nav>
        <Button kind="icon" icon={CircleHelp} label="Help" onClick={() => show({ kind: "help" })} />
        <Button kind="icon" icon={Settings} label="Settings" onClick={() => show({ kind: "settings" })} />
      </header>
      <Shown />
      {dialog.value && <OpenedDialog dialog={dialog.value} />}
      <p class="unseen" role="log" aria-label="Announcements" aria-live="polite" aria-atomic="true">
        {announcement}
      </p>
    </>
  );
}

export function start(root: HTMLElement) {
  theme.subscribe((name) =>
    document.documentElement.style.setProperty("color-scheme", name === "system" ? null : name),
  );
  ignoreSecondPresses();
  acceptInput();
  runHistory();
  tellOfEviction();
  root.replaceChildren();
  render(<App />, root);
}
