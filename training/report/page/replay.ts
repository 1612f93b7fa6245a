// A generation's games on a board. The trainer has played them by its rules, and tells what each move changes.

import { slide } from "../../../protocol/web/shared/animation";
import { discOf } from "../../../protocol/web/shared/disc";
import { type Colour, letterOn, squares, withLetter } from "../../../protocol/web/shared/geometry";
import { board, put, svgElement } from "./board";
import { asOf, type Game, type Run } from "./data";
import { button, byId, element, percent, playButton, styled, whole } from "./dom";

const numbersIn = (text: string) => text.match(/\d+/g)?.map(Number) ?? [];

/** Each move, with the pieces before and after it. */
function pliesOf({ start, moves }: Game) {
  let after = start;
  return [...moves.matchAll(/(\S+)([bwBW])(\S*)/g)].map(([, text = "", letter = "", taken = ""]) => {
    const [path, captured] = [numbersIn(text), numbersIn(taken)];
    const before = after;
    for (const square of [...path, ...captured]) after = withLetter(after, square, ".");
    after = withLetter(after, path.at(-1) ?? 0, letter);
    return { text, path, captured, before, after };
  });
}

function outcomeOf({ result, value }: Game, reason: string) {
  const draw = value ? `Counted as ${percent(Math.abs(value))} of a win for ${value > 0 ? "Black" : "White"}` : "Drawn";
  const outcome = { "1-0": "Black wins", "0-1": "White wins", "1/2-1/2": draw }[result] ?? "No result";
  return reason ? `${outcome} (${reason})` : outcome;
}

function titleOf(game: Game) {
  return `${game.black} v ${game.white}: ${outcomeOf(game, game.termination.split(":")[0] ?? "")}`;
}

/** A move that is too long for its column breaks after an "x", and never inside a square's number. */
function moveLabel(move: string) {
  const [first = "", ...landings] = move.split(/(?<=x)/);
  return element("span", "", first, ...landings.flatMap((landing) => [element("wbr"), landing]));
}

type Ply = ReturnType<typeof pliesOf>[number];

function scoreSheet({ whiteStarts }: Game, buttons: HTMLElement[]) {
  const cells = whiteStarts ? [element("span"), ...buttons] : buttons;
  return Array.from({ length: Math.ceil(cells.length / 2) }, (_, row) =>
    element("li", "", element("small", "", `${row + 1}.`), ...cells.slice(2 * row, 2 * row + 2)),
  );
}

function showPosition(game: Game, last: Ply | undefined, bottom: Colour, slides: boolean) {
  const { path = [], captured = [], before = "", after = game.start } = last ?? {};
  const occupied = squares.filter((square) => letterOn(after, square) !== ".");
  const drawn = (kind: string, position: string) => (square: number) =>
    put(element("div", kind, discOf(letterOn(position, square), svgElement)), square, bottom);

  const picture = board(
    (square) => element("div", path.includes(square) ? "last" : "", element("span", "", String(square))),
    bottom,
  );
  picture.append(...captured.map(drawn("ghost", before)), ...occupied.map(drawn("piece", after)));
  byId("game-board").replaceChildren(picture);
  if (slides) slide(picture, bottom, path, captured);
}

function namePlayers(game: Game, bottom: Colour) {
  for (const colour of ["black", "white"] as const) {
    const hasWon = game.result === (colour === "black" ? "1-0" : "0-1");
    const label = styled(byId(colour === bottom ? "near-player" : "far-player"), { key: `var(--${colour})` });
    label.replaceChildren(game[colour], element("small", "", hasWon ? "wins" : ""));
  }
}

/** Wires the controls, and returns the way to show one of a run's games of a generation. They are numbered from 1. */
export function showReplay(choose: (game: number) => void): (run: Run, generation: number, game?: number) => void {
  const chooser = byId("game") as HTMLSelectElement;
  let game: Game | undefined;
  let plies: Ply[] = [];
  let buttons: HTMLElement[] = [];
  let played = 0;
  let bottom: Colour = "black";

  function show(wanted: number) {
    if (!game) return;
    const before = played;
    played = Math.max(0, Math.min(wanted, plies.length));
    showPosition(game, plies[played - 1], bottom, played === before + 1);
    namePlayers(game, bottom);
    for (const [ply, move] of buttons.entries()) move.ariaCurrent = String(ply + 1 === played);
    // Not scrollIntoView, which would move the page too.
    byId("moves").scrollTop = (buttons[played - 1]?.offsetTop ?? 0) - byId("moves").clientHeight / 2;
    for (const id of ["first-move", "previous-move"]) byId(id).ariaDisabled = String(played === 0);
    for (const id of ["next-move", "last-move"]) byId(id).ariaDisabled = String(isAtEnd());
    const remarks = [game.comments[played], isAtEnd() && `${outcomeOf(game, game.termination)}.`];
    byId("comment").textContent = remarks.filter(Boolean).join(" ") || "Step with the keys ← →";
  }

  const isAtEnd = () => played === plies.length;
  const stop = playButton(byId("play-game"), 450, { rewind: () => show(0), step: () => show(played + 1), isAtEnd });
  const goTo = (ply: number) => {
    stop();
    show(ply);
  };
  const step = (count: number) => goTo(played + count);

  // Not every browser moves the focus to what is clicked, and the slider would keep the arrow keys.
  const takeKeys = () => {
    if (!byId("replay").contains(document.activeElement)) byId("game-board").focus({ preventScroll: true });
  };
  byId("game-view").addEventListener("click", takeKeys);
  chooser.addEventListener("change", () => {
    takeKeys();
    choose(chooser.selectedIndex + 1);
  });
  byId("first-move").addEventListener("click", () => goTo(0));
  byId("previous-move").addEventListener("click", () => step(-1));
  byId("next-move").addEventListener("click", () => step(1));
  byId("game-board").addEventListener("click", () => step(1));
  byId("last-move").addEventListener("click", () => goTo(Infinity));
  byId("flip").addEventListener("click", () => {
    bottom = bottom === "black" ? "white" : "black";
    goTo(played);
  });
  document.addEventListener("keydown", (event) => {
    const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const isForSlider = event.target instanceof HTMLInputElement;
    if (!way || isForSlider || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    step(event.shiftKey ? 10 * way : way);
  });

  return (run, generation, number = 1) => {
    const kept = asOf(run.games, generation)?.generation;
    const games = run.games.filter((each) => each.generation === kept);
    const chosen = games[number - 1] ?? games[0];
    byId("game-view").hidden = chooser.hidden = !kept;
    byId("no-games").hidden = Boolean(kept);
    byId("games-shown").textContent = kept ? `of generation ${whole(kept)}` : "";
    if (chosen === game) return;
    game = chosen;
    if (!game) return stop();
    chooser.replaceChildren(...games.map((each) => new Option(titleOf(each), undefined, false, each === chosen)));
    plies = pliesOf(game);
    buttons = plies.map(({ text }, ply) => button(moveLabel(text), () => goTo(ply + 1)));
    byId("moves").replaceChildren(...scoreSheet(game, buttons));
    goTo(0);
  };
}
