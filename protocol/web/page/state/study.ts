// The game on the analysis board.

import { batch, computed, effect } from "@preact/signals";
import type { Colour, Cursor, Position } from "../../binding/calls";
import { ask } from "../../binding/rules";
import { type Game, lastPlaceOf, newGame, recordOf } from "../library/game";
import { idOf, newId } from "../library/ids";
import { games, save } from "../library/library";
import { inherited } from "../library/web_storage";
import { bottomFor } from "./match";
import { notice, tell } from "./notices";
import { remember, type Way, walk } from "./undo";
import { goTo, type Screen } from "./view";

const FROM_TEXT = "text-";

/** The cursor is the one that this tab last chose. It is also the game, for as long as the library has none of its id. */
export interface Opened extends Cursor {
  id: string;
  /** Where it stands in a file. */
  row: { file: string; index: number } | null;
}

export type Draft = Pick<Position, "pieces" | "side">;

const unsaved = (cursor: Cursor): Opened => ({ ...cursor, id: newId(), row: null });
const blank = () => unsaved(ask("newGame", {}));

// Two tabs that show the same empty board are not at the same game.
export const opened = inherited("tab.study", blank(), (kept) => {
  ask("position", kept);
  return games.peek().has(kept.id) || kept.id.startsWith(FROM_TEXT) ? kept : { ...kept, id: newId() };
});
export const studyBottom = inherited<Colour>("study.bottom", "black");
/** The pieces while the person is setting up a position. */
export const setUp = inherited<Draft | null>("study.setUp", null);

export const studyId = computed(() => opened.value.id);
export const keptStudy = computed(() => games.value.get(studyId.value));
const pdn = computed(() => keptStudy.value?.pdn ?? opened.value.pdn);

/** It stays at its move when the game is changed elsewhere. */
export const study = computed((): Cursor => {
  const { pdn: seen, place } = opened.value;
  return {
    pdn: pdn.value,
    place: seen === pdn.value ? place : ask("follow", { pdn: seen, place, to: pdn.value }).place,
  };
});
export const studyRecord = computed(() => recordOf(pdn.value));
export const studyPosition = computed(() => ask("position", study.value));

export const studyGame = () => keptStudy.value ?? newGame(studyId.value, pdn.value);
/** The cursor to ask for an edit with. */
export const editable = () => ({ ...study.value, isInPlay: Boolean(keptStudy.value?.match) });

function put(cursor: Cursor) {
  batch(() => {
    if (cursor.pdn !== pdn.value) save(studyGame(), { pdn: cursor.pdn });
    opened.value = { ...opened.value, pdn: cursor.pdn, place: cursor.place };
  });
}

export const goToPlace = (place: string) => put({ pdn: pdn.value, place });

/** @param joinsLast One undo takes it back together with the edit before. */
export function edit(changed: Cursor, joinsLast = false) {
  if (changed.pdn !== pdn.value) remember({ id: studyId.value, from: changed, to: study.value }, joinsLast);
  put(changed);
}

export const retrace = (way: Way) => put(walk(way, studyId.value, study.value));
export const playInStudy = (...moves: string[]) => edit(ask("play", { ...editable(), moves }));

function open(game: Opened, on: Screen = "analyse") {
  batch(() => {
    opened.value = game;
    setUp.value = null;
    if (!notice.value?.isError) notice.value = null;
    goTo(on);
  });
}

/** It joins the library at its first edit. */
export const openNew = (cursor: Cursor) => open(unsaved(cursor));

/** The position is the person's own work, so it joins the library at once. */
export function openSetUp(fen: string) {
  openNew(ask("newGame", { fen }));
  save(studyGame());
}

/** At its last move if it was played here, and else at its first. */
export function openGame({ id, pdn, match }: Game, on?: Screen) {
  const place = match ? lastPlaceOf(recordOf(pdn)) : "";
  const isOpen = id === studyId.value;
  if (!isOpen) studyBottom.value = match ? bottomFor(match) : bottomOf(pdn);
  if (isOpen && !match) open(opened.value, on);
  else open({ id: games.value.has(id) ? id : newId(), pdn, place, row: null }, on);
}

/** A problem is seen from the side that moves. */
function bottomOf(pdn: string) {
  const { plies, result, firstMover } = ask("heading", { pdn });
  return plies === 0 && result !== "*" ? firstMover : studyBottom.value;
}

/** The library's game that has this text, or had it when it was first edited. */
function idFor(pdn: string) {
  for (const game of games.value.values()) if (game.pdn === pdn && !game.isDeleted) return game.id;
  const text = FROM_TEXT + idOf(pdn);
  let copy = 0;
  while (games.value.get(`${text}-${copy}`)?.isDeleted) ++copy;
  return `${text}-${copy}`;
}

/** A game of a file, a link or the clipboard comes with the notes that the person has made on it. */
export function openFromText(cursor: Cursor, row: Opened["row"] = null) {
  studyBottom.value = bottomOf(cursor.pdn);
  open({ ...cursor, id: idFor(cursor.pdn), row });
  if (pdn.value === cursor.pdn) return;
  tell({
    text: "This is your copy, with your changes.",
    action: { label: "Open the original", run: () => openNew(cursor) },
  });
}

effect(() => {
  if (keptStudy.value?.isDeleted) opened.value = blank();
});
