import { useMemo, useState } from "preact/hooks";
import type { Ballot, Deck } from "../../binding/calls";
import { ask } from "../../binding/rules";
import type { Terms } from "../library/game";
import { setting } from "../library/web_storage";
import { champion } from "../state/champion";
import { openFiles } from "../state/exchange";
import { DEFAULT_LEVEL, startMatch } from "../state/match";
import { notice } from "../state/notices";
import { FULL_STRENGTH } from "../state/opponent";
import { studyPosition } from "../state/study";
import { goTo } from "../state/view";
import { Button, Choice, FileButton } from "../widgets/controls";
import { Modal } from "../widgets/modal";

interface Wishes {
  person: Terms["person"];
  level: number;
  withChampion: boolean;
  start: "usual" | "ballot" | "position";
  deck: Deck;
  /** Minutes, and seconds added with each move: "5+3". */
  clock: string;
}

const lastWishes = setting<Wishes>("wishes", {
  person: "black",
  level: DEFAULT_LEVEL,
  withChampion: false,
  start: "usual",
  deck: "3move",
  clock: "",
});

const levels = Array.from({ length: FULL_STRENGTH }, (_, index) => [index + 1, `${index + 1}`] as const);
const clocks = [
  ["", "None"],
  ...["1+1", "3+2", "5+3", "10+5", "30+0"].map((clock) => [clock, clock] as const),
] as const;
const deckNames: Record<Deck, string> = { "3move": "Three-move", "2move": "Two-move", "11man": "Eleven-man" };

function clockOf(text: string): Terms["clock"] {
  const [minutes, seconds = 0] = text.split("+").map(Number);
  if (!minutes) return null;
  return { increment: 1000 * seconds, turns: [{ black: 60_000 * minutes, white: 60_000 * minutes }], spent: 0 };
}

function startOf(ballot: Ballot | undefined) {
  return ask("play", { ...ask("newGame", { fen: ballot?.fen }), moves: ballot?.moves.split(" ") ?? [] });
}

export function NewGameDialog({ fen: given, withChampion }: { fen?: string; withChampion?: boolean }) {
  const [wishes, setWishes] = useState<Wishes>({
    ...lastWishes.value,
    ...(given && { start: "position" }),
    ...(withChampion && { withChampion, level: FULL_STRENGTH }),
    ...(withChampion && lastWishes.value.person === "both" && { person: "black" }),
  });
  const [fen, setFen] = useState(given ?? studyPosition.value.fen);
  const [chosenBallot, setChosenBallot] = useState("");
  const { person, level, start, deck, clock } = wishes;
  const ballots = useMemo(() => (start === "ballot" ? ask("ballots", { deck }) : []), [start, deck]);
  const wish = (changes: Partial<Wishes>) => setWishes({ ...wishes, ...changes });
  const own = champion.value;

  function play() {
    const ballot = ballots.find(({ moves }) => moves === chosenBallot && deck !== "11man");
    const drawn = ballot ?? ballots[Math.floor(Math.random() * ballots.length)];
    startMatch(
      { person, level, champion: wishes.withChampion ? own : null, clock: clockOf(clock) },
      start === "position" ? ask("newGame", { fen }) : startOf(drawn),
    );
    lastWishes.value = { ...wishes, start: start === "position" ? "usual" : start };
    notice.value = null;
    goTo("play");
  }

  return (
    <Modal title="New game">
      <div class="form">
        <Choice
          label="You play"
          value={person}
          options={[
            ["black", "Black"],
            ["white", "White"],
            ["both", "Both sides"],
          ]}
          onChange={(next) => wish({ person: next })}
        />
        {person !== "both" && own && (
          <Choice
            label="Against"
            value={wishes.withChampion}
            options={[
              [false, "Damier"],
              [true, own.name],
            ]}
            onChange={(next) => wish({ withChampion: next })}
          />
        )}
        {person !== "both" && (
          <Choice
            label="Level, from beginner to full strength"
            value={level}
            options={levels}
            onChange={(next) => wish({ level: next })}
          />
        )}
        <Choice
          label="From"
          value={start}
          options={[
            ["usual", "The start"],
            ["ballot", "A ballot"],
            ["position", "A position"],
          ]}
          onChange={(next) => wish({ start: next })}
        />
        {start === "ballot" && (
          <div class="row">
            <select
              aria-label="Deck"
              value={deck}
              onChange={({ currentTarget }) => wish({ deck: currentTarget.value as Deck })}
            >
              {Object.entries(deckNames).map(([value, name]) => (
                <option key={value} value={value}>
                  {name}
                </option>
              ))}
            </select>
            <select
              class="wide"
              aria-label="Ballot"
              key={deck}
              onChange={({ currentTarget }) => setChosenBallot(currentTarget.value)}
            >
              <option value="">Drawn by lot</option>
              {deck !== "11man" &&
                ballots.map(({ moves, name }) => (
                  <option key={moves} value={moves} selected={moves === chosenBallot}>
                    {moves} · {name}
                  </option>
                ))}
            </select>
          </div>
        )}
        {start === "position" && (
          <input aria-label="FEN" value={fen} required onInput={({ currentTarget }) => setFen(currentTarget.value)} />
        )}
        <Choice
          label="Clock, in minutes and seconds added a move"
          value={clock}
          options={clocks}
          onChange={(next) => wish({ clock: next })}
        />
      </div>
      <div class="row footer">
        <FileButton kind="quiet" label="Your network…" onFiles={openFiles} />
        <Button kind="primary" label="Start the game" onClick={play} />
      </div>
    </Modal>
  );
}
