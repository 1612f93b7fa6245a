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
import { Button, Choice, FileButton, fieldOf, named, Select, upTo } from "../widgets/controls";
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

const sides = named({ black: "Black", white: "White", both: "Both sides" });
const starts = named({ usual: "The start", ballot: "A ballot", position: "A position" });
const decks = named({ "3move": "Three-move", "2move": "Two-move", "11man": "Eleven-man" });
const clocks = ["", "1+1", "3+2", "5+3", "10+5", "30+0"].map((clock) => [clock, clock || "None"] as const);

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
  const listed = deck === "11man" ? [] : ballots;
  const ballot = listed.find(({ moves }) => moves === chosenBallot);
  const wish = <Key extends keyof Wishes>(key: Key) => fieldOf({ value: wishes, onChange: setWishes }, key);
  const own = champion.value;

  function play() {
    const drawn = ballot ?? ballots[Math.floor(Math.random() * ballots.length)];
    startMatch(
      { person, level, champion: wishes.withChampion ? own : null, clock: clockOf(clock) },
      start === "position" ? ask("newGame", { fen }) : startOf(drawn),
    );
    lastWishes.value = { ...wishes, start: start === "position" ? "usual" : start };
    notice.value = null;
  }

  const buttons = (
    <>
      <FileButton kind="quiet" label="Your network…" onFiles={openFiles} />
      <Button kind="primary" label="Start the game" onClick={play} />
    </>
  );
  return (
    <Modal title="New game" buttons={buttons}>
      <Choice label="You play" options={sides} {...wish("person")} />
      {person !== "both" && own && (
        <Choice
          label="Against"
          options={[
            [false, "Damier"],
            [true, own.name],
          ]}
          {...wish("withChampion")}
        />
      )}
      {person !== "both" && (
        <Choice label="Level, from beginner to full strength" options={upTo(FULL_STRENGTH)} {...wish("level")} />
      )}
      <Choice label="From" options={starts} {...wish("start")} />
      {start === "ballot" && (
        <div class="row ballot">
          <Select label="Deck" options={decks} {...wish("deck")} />
          <Select
            label="Ballot"
            options={[["", "Drawn by lot"], ...listed.map(({ moves, name }) => [moves, `${moves} · ${name}`] as const)]}
            value={ballot?.moves ?? ""}
            onChange={setChosenBallot}
          />
        </div>
      )}
      {start === "position" && (
        <input aria-label="FEN" value={fen} required onInput={({ currentTarget }) => setFen(currentTarget.value)} />
      )}
      <Choice label="Clock, in minutes and seconds added a move" options={clocks} {...wish("clock")} />
    </Modal>
  );
}
