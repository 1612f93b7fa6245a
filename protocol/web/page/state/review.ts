// The review of the game on the analysis board.

import { batch, computed, signal } from "@preact/signals";
import type { Ply, ReviewedMove } from "../../binding/calls";
import { type Game, mainLineOf, mergedPdn, recordOf } from "../library/game";
import { games, save } from "../library/library";
import { ofThisTab } from "../library/web_storage";
import { matchGame } from "./match";
import { announcement } from "./notices";
import { ownGames } from "./own_games";
import { goToPlace, keptStudy, openGame, studyGame, studyId, studyRecord } from "./study";
import { keepWorking, newThinker } from "./thinking";
import { remember } from "./undo";
import { goTo, screen } from "./view";

/** Nodes, not time, so that a phone gives the same review as a desktop. */
export const NODES_A_MOVE = 200_000;

export interface GradedPly extends Ply, ReviewedMove {
  isLosing: boolean;
}

export const mainLine = computed(() => mainLineOf(studyRecord.value));
/** The id of the game that this tab is reviewing, whether or not it shows it. */
const wanted = ofThisTab<string | null>("tab.review", null);
const wantedGame = computed(() => games.value.get(wanted.value ?? ""));

export const isReviewing = computed(() => wanted.value === studyId.value);
export const pliesReviewed = signal(0);

/** Each ply of the main line, or null if the game as it now stands has no review. */
export const review = computed((): GradedPly[] | null => {
  const kept = keptStudy.value?.review;
  if (kept?.mainLine !== mainLine.value) return null;
  return studyRecord.value.line.plies.flatMap((ply, index) => {
    const move = kept.moves[index];
    return move ? { ...ply, ...move, isLosing: index === kept.losingPly } : [];
  });
});

export const isPoor = (ply: GradedPly) => ply.better !== null && (ply.grade !== "sound" || ply.isLosing);

export function startReview() {
  if (!review.value && studyRecord.value.line.plies.length > 0) {
    if (!keptStudy.value) save(studyGame());
    wanted.value = studyId.value;
  }
  goTo("review");
}

/** The game that this tab plays, or before its first move the one that was begun last. */
export const lastMatch = computed(
  () => games.value.get(matchGame.value.id) ?? ownGames.value.find((game) => game.match),
);

export function reviewGame(game: Game) {
  openGame(game, "review");
  startReview();
}

export function stopReview() {
  wanted.value = null;
}

// It has a worker of its own, so the person can go on playing or analysing.
async function makeReview(signal: AbortSignal) {
  if (!wantedGame.value || wantedGame.value.isDeleted) return;
  const { id, pdn: reviewed } = wantedGame.value;
  const thinker = newThinker();
  pliesReviewed.value = 0;
  const onProgress = (plies: number) => {
    pliesReviewed.value = plies;
  };
  const { pdn: marked, ...found } = await thinker
    .ask("review", { pdn: reviewed, place: "", nodes: NODES_A_MOVE }, { signal, onProgress })
    .finally(() => thinker.close());
  const game = games.value.get(id);
  if (!game) return;
  const pdn = mergedPdn(reviewed, marked, game.pdn);
  batch(() => {
    stopReview();
    remember({ id, from: { pdn, place: "" }, to: { pdn: game.pdn, place: "" } });
    save(game, { pdn, review: { ...found, mainLine: mainLineOf(recordOf(reviewed)) } });
    const losing = review.value?.find((ply) => ply.isLosing);
    if (losing && id === studyId.value && screen.value === "review") goToPlace(losing.previous);
    announcement.value = "The review is ready.";
  });
}

/** A review starts again if the game's moves or result change, but not for a note. */
const subject = computed(() => {
  const game = wantedGame.value;
  return game && `${game.id} ${game.isDeleted} ${mainLineOf(recordOf(game.pdn))}`;
});

keepWorking(
  () => subject.value ?? null,
  (signal) => makeReview(signal).finally(() => signal.aborted || stopReview()),
);
