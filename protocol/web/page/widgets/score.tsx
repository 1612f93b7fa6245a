// Ways to show a score.

import type { Colour, Result, Score } from "../../binding/calls";

/** From -1, where White has won, to 1. It follows the chances, as the review's marks do. */
export const leadOf = ({ chances }: Score) => (chances.black - chances.white) / 1000;

export const ScoreChip = ({ score }: { score: Score }) => (
  <span class={`score ${score.value > 0 ? "black" : score.value < 0 ? "white" : ""}`}>{score.text}</span>
);

const leadsOfResults: Record<Result, number> = { "1-0": 1, "0-1": -1, "1/2-1/2": 0, "*": 0 };

/** The result, if the game is over, stands in for the score. */
export function EvaluationBar({ score, result, bottom }: { score?: Score; result?: Result; bottom: Colour }) {
  const lead = score && !result ? leadOf(score) : leadsOfResults[result ?? "*"];
  return (
    <div class={`column evaluation ${bottom}`} role="img" aria-label={`Evaluation: ${result ?? score?.text ?? "none"}`}>
      <div style={{ height: `${50 + 50 * lead}%` }} />
    </div>
  );
}

export function Chances({ chances }: Pick<Score, "chances">) {
  const black = Math.round(chances.black / 10);
  const white = Math.min(100 - black, Math.round(chances.white / 10));
  return (
    <p class="row chances note">
      <span>Black wins {black}%</span>
      <span>Draw {100 - black - white}%</span>
      <span>White wins {white}%</span>
    </p>
  );
}
