// A tournament's standings, and the line of parents behind its champion.

import { asOf } from "#data";
import { brief, button, byId, counted, element, styled, table, whole } from "#dom";

/**
 * @typedef {import("#data").Run} Run
 * @typedef {import("#data").Ancestor} Ancestor
 */

const nearestAncestors = 10;
// The standings of so few players leave room for the ancestry beside the board.
const smallField = 6;

/** @param {import("#data").Standing[]} players */
function standingsTable(players) {
  const rows = players.map(([id, parent, born, points, wins, draws, losses, survives], rank) => ({
    cells: [rank + 1, id, parent || "–", born || "founder", wins, draws, losses, brief(points, 6)].map(String),
    className: rank === 0 ? "marked" : survives ? "" : "faint",
  }));
  return table(["", "Player", "Parent", "Born", "Won", "Drawn", "Lost", "Points"], rows);
}

/**
 * The player, its parent, and so on back.
 * @param {Run} run
 * @param {number} player
 */
function lineOf(run, player) {
  const ancestors = new Map(run.ancestors.map((ancestor) => [ancestor[0], ancestor]));
  const line = [];
  for (let next = ancestors.get(player); next; next = ancestors.get(next[1])) line.push(next);
  return line;
}

/** @param {Ancestor[]} line */
function descentOf(line) {
  const [champion] = line[0] ?? [];
  const [oldest, parent] = line.at(-1) ?? [];
  if (!champion) return "";
  const origin = parent ? "as far back as the standings go" : "a founder";
  const descent =
    line.length === 1
      ? `Player ${champion} is ${origin}.`
      : `Player ${champion} is ${counted(line.length - 1, "birth")} away from player ${oldest}, ${origin}.`;
  return `${descent} A bar spans a player's tournaments, and is bold if it won any.`;
}

/**
 * A bar for each life, on one axis of generations.
 * @param {Ancestor[]} line
 * @param {(generation: number) => void} choose
 */
function lifeRows(line, choose) {
  const first = Math.max(1, line.at(-1)?.[3] ?? 1);
  const span = line.reduce((last, [, , , , lastPlayed]) => Math.max(last, lastPlayed), first) + 1 - first;
  return line.map(([id, , mate, born, lastPlayed, titles]) => {
    const start = Math.max(1, born);
    const bar = element("div", titles ? "life titled" : "life");
    styled(bar, { start: (start - first) / span, length: (lastPlayed + 1 - start) / span });
    const facts = [
      start === lastPlayed ? `generation ${whole(start)}` : `generations ${whole(start)} to ${whole(lastPlayed)}`,
      titles ? `won ${titles}` : "",
      mate ? `second parent ${mate}` : "",
    ];
    const name = button(`Player ${id}`, () => choose(start));
    name.title = "Go to its first tournament";
    return element(
      "li",
      "",
      name,
      element("div", "track", bar),
      element("small", "", facts.filter(Boolean).join(" · ")),
    );
  });
}

/**
 * Returns the way to show a run's tournament of a generation. A click on an ancestor chooses its first generation.
 * @param {(generation: number) => void} choose
 */
export function showTournament(choose) {
  const wholeLine = byId("whole-line");
  /** @type {Ancestor[]} */
  let line = [];
  const drawLine = () => {
    const shown = wholeLine.ariaPressed === "true" ? line : line.slice(0, nearestAncestors);
    byId("ancestors").replaceChildren(...lifeRows(shown, choose));
  };
  wholeLine.addEventListener("click", () => {
    wholeLine.ariaPressed = String(wholeLine.ariaPressed !== "true");
    drawLine();
  });

  return (/** @type {Run} */ run, /** @type {number} */ generation) => {
    const tournament = asOf(run.tournaments, generation);
    byId("standings-shown").textContent = tournament ? `of generation ${whole(tournament.generation)}` : "are missing";
    byId("standings").replaceChildren(standingsTable(tournament?.players ?? []));
    byId("tournament").classList.toggle("small-field", (tournament?.players.length ?? 0) <= smallField);
    line = lineOf(run, tournament?.players[0]?.[0] ?? 0);
    byId("descent").textContent = descentOf(line);
    wholeLine.hidden = line.length <= nearestAncestors;
    wholeLine.ariaPressed = "false";
    drawLine();
  };
}
