// Placing the pieces by hand.

import { Eraser } from "lucide-preact";
import { h } from "preact";
import { useState } from "preact/hooks";
import { ask } from "../../binding/rules";
import { discOf } from "../../shared/disc";
import { letterOn, withLetter } from "../../shared/geometry";
import { Board } from "../board/board";
import { messageOf } from "../state/notices";
import { type Draft, openSetUp, setUp, studyBottom } from "../state/study";
import { show } from "../state/view";
import { Button, Choice } from "../widgets/controls";
import { Status, Table } from "../widgets/table";
import { capitalised, colours, pieceNames } from "../words";
import { flipStudy } from "./study_stepper";

function checked(draft: Draft) {
  try {
    return { fen: ask("fen", draft), fault: "" };
  } catch (error) {
    // The message starts with the FEN, which the person did not write.
    return { fen: "", fault: `${messageOf(error).split(": ").at(-1)}.` };
  }
}

function change(draft: Draft | null) {
  setUp.value = draft && { pieces: draft.pieces, side: draft.side };
}

export function SetUpScreen({ pieces, side }: Draft) {
  const [tool, setTool] = useState("b");
  const { fen, fault } = checked({ pieces, side });
  const tools = [..."bBwW"].map(
    (letter) => [letter, capitalised(pieceNames[letter] ?? ""), discOf(letter, h)] as const,
  );
  function onPress(square: number) {
    change({ side, pieces: withLetter(pieces, square, letterOn(pieces, square) === tool ? "." : tool) });
    return false;
  }
  const advice = <output class={fault && "fault"}>{fault || "Pick a piece, and then its squares."}</output>;
  const bars = (
    <div class="row footer">
      <Button kind="quiet" label="Cancel" onClick={() => change(null)} />
      <Button label="Play it" disabled={!fen} onClick={() => show({ kind: "new game", fen })} />
      <Button kind="primary" label="Analyse it" disabled={!fen} onClick={() => openSetUp(fen)} />
    </div>
  );
  return (
    <Table name="set-up" board={<Board pieces={pieces} bottom={studyBottom.value} onPress={onPress} />} bars={bars}>
      <Status title="Set up a position" detail={advice} />
      <div class="column form">
        <Choice
          label="Piece"
          hidesLabel
          value={tool}
          options={[...tools, [".", "Remove", <Eraser key="." />]]}
          onChange={setTool}
        />
        <Choice
          label="To move"
          hidesLabel
          value={side}
          options={colours.map((colour) => [colour, `${capitalised(colour)} to move`] as const)}
          onChange={(next) => change({ pieces, side: next })}
        />
        <div class="row">
          <Button label="Clear" onClick={() => change({ side, pieces: ".".repeat(pieces.length) })} />
          <Button label="Starting position" onClick={() => change(ask("position", ask("newGame", {})))} />
          <Button label="Flip" onClick={flipStudy} />
        </div>
        <p class="note fen">{fen}</p>
      </div>
    </Table>
  );
}
