// The analysis board.

import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { isFirefox } from "../browser.js";
import {
  choose,
  click,
  drop,
  eventually,
  goTo,
  hasMoves,
  native,
  press,
  region,
  rows,
  savedBy,
  scratch,
  scratchFile,
  shared,
  shows,
  squaresOf,
  study,
  type,
  visit,
} from "./fixtures.js";

const annotated = `[Event "A \\"quoted\\" match"]
[Black "Émile"]
[White "Ōe"]
[Result "1/2-1/2"]
[Annotator "nobody"]

{Before it all.} 1. 11-15! $14 {The usual start. [%clk 0:05:00]} 23-19 (1... 22-18 2. 15x22 25x18
(2... 26x17 {Deep inside.}) 3. 8-11) (1... 24-20?!) 2. 8-11 22-17 3. 4-8 {Ça va.} *
`;

test("a game with variations and comments is saved with nothing lost, and so is its link", () =>
  visit(async (page) => {
    await study(page, annotated);
    await hasMoves(page, "11-15! 23-19 22-18 15x22 25x18 26x17 8-11 24-20?! 8-11 22-17 4-8");
    await shows(page.locator(".comment"), "Before it all. The usual start. Deep inside. Ça va.");
    await press(page, "Save, share");
    const saved = await savedBy(page, "Save as PDN");
    await press(page, "Close");
    scratchFile("annotated.pdn", annotated);
    assert.equal(saved, native("damier pdn annotated.pdn"));
    for (const kept of ['"Ōe"', "Annotator", "$14", "[%clk 0:05:00]", "{Deep inside.}", "24-20?!"])
      assert.ok(saved.includes(kept), kept);

    await press(page, "2… 26x17");
    const fen = await shared(page, "FEN");
    const toGame = await shared(page, "Link to the game");
    const toPosition = await shared(page, "Link to the position");
    await visit(
      async (other) => {
        assert.equal(await shared(other, "PDN"), saved);
        assert.equal(await shared(other, "FEN"), fen);
        await other.goto(toPosition);
        await hasMoves(other, "");
        assert.equal(await shared(other, "FEN"), fen);
      },
      { address: toGame },
    );
  }));

test("variations are made, marked, commented, promoted, deleted and brought back", () =>
  visit(async (page) => {
    const movetext = async () => (await shared(page, "PDN")).split("\n\n")[1]?.replace(/\s+/g, " ");
    await study(page, "1. 11-15 23-19 2. 8-11 *");
    await page.keyboard.press("ArrowRight");
    await type(page, "22-18");
    await shows(region(page, "Game"), /Single Corner/);
    await press(page, "Good");
    await press(page, "Write a comment");
    await page.keyboard.type("An exchange.");
    assert.equal(await movetext(), "1. 11-15 23-19 (1... 22-18! {An exchange.}) 2. 8-11 *");
    await press(page, "Promote the variation");
    assert.equal(await movetext(), "1. 11-15 22-18! {An exchange.} (1... 23-19 2. 8-11) *");
    await press(page, "Delete from here");
    await hasMoves(page, "11-15 23-19 8-11");
    await press(page, "Undo");
    await hasMoves(page, "11-15 22-18! 23-19 8-11");
    await page.keyboard.press("Control+z");
    await hasMoves(page, "11-15 23-19 22-18! 8-11");
    await page.keyboard.press("Control+Shift+Z");
    await press(page, "Redo");
    await hasMoves(page, "11-15 23-19 8-11");
  }));

test("a move after the end of a finished game is a variation, and the game's own moves stay", () =>
  visit(async (page) => {
    await study(page, '[Result "1-0"]\n1. 11-15 23-19 *');
    await press(page, "Last move");
    await press(page, "Delete from here");
    await page.getByText("This game has a result, so its moves stay").waitFor();
    await type(page, "8-11", "22-17");
    await shows(region(page, "Moves"), "1.11-15 23-19 1–0 2.8-11 22-17");
    await shows(page.locator(".variation"), "2.8-11 22-17");
    scratchFile("ended.pdn", await shared(page, "PDN"));
    assert.match(native("damier pdn ended.pdn"), /"1-0".*1\. 11-15 23-19 \(1\.\.\. 23-19 2\. 8-11 22-17\) \*/s);
  }));

test("a game that went on after a third repetition is analysed to its end", () =>
  visit(async (page) => {
    const rounds = [1, 3, 5].map((number) => `${number}. 1-5 32-28 ${number + 1}. 5-1 28-32`);
    await study(page, `[FEN "B:WK32:BK1,K2,K3"]\n${rounds.join(" ")} *`, { engine: true });
    for (const move of ["4… 28-32", "6… 28-32"]) {
      await press(page, move);
      await shows(region(page, "Engine"), /A draw can be claimed.*third time.*A known win for Black/);
      await page.locator(".arrow.best").waitFor({ state: "attached" });
    }
  }));

test("the engine's lines are arrows, and the board takes a move while it thinks", () =>
  visit(async (page) => {
    await study(page, "B:W21-32:B1-12", { engine: true });
    await eventually(() => page.locator(".arrow").count(), 3);
    await shows(region(page, "Engine"), /nodes\/s Black wins \d+% Draw \d+% White wins \d+%/);
    await region(page, "Book moves").getByRole("button", { name: "11-15" }).click();
    await click(page, 22, 18);
    await hasMoves(page, "11-15 22-18");
    await eventually(() => page.locator(".arrow").evaluateAll((all) => all.map((one) => one.dataset.path)), ["15-22"]);

    await study(page, "B:W21,22,23:B1-12", { engine: true });
    await page.getByRole("img", { name: /^Evaluation: (\+[1-9]|#\d|1-0)/ }).waitFor();
  }));

test("pieces are set up, and the tables judge each move", () =>
  visit(async (page) => {
    await study(page, "B:W21:B1", { engine: true });
    await press(page, "Set up");
    await press(page, "Clear");
    await choose(page, "Black king");
    await click(page, 14);
    await choose(page, "White king");
    await click(page, 23);
    await choose(page, "White to move");
    await press(page, "Analyse it");
    assert.equal(await squaresOf(page, ".piece"), "14 23");
    assert.equal(await shared(page, "FEN"), "W:WK23:BK14");
    await shows(region(page, "Table moves"), /23-27 draws.*23-18 loses/);
    await shows(region(page, "Engine"), /A known draw Draw 23-/);
    await goTo(page, "Games");
    await shows(rows(page), "Analysis White to move");
  }));

test("a folder adds its tables, and another is refused", { skip: isFirefox && "its driver cannot pick one" }, () =>
  visit(async (page) => {
    native("damier-train endgames --slices 5k0m-1k0m --out kings");
    mkdirSync(join(scratch, "letters"));
    scratchFile("letters/one.txt", "Dear all");
    const pick = async (folder: string) => {
      const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Choose folder")]);
      await chooser.setFiles(join(scratch, folder));
    };
    await press(page, "Settings");
    await pick("kings");
    await page.getByText("Up to 6 pieces from kings").waitFor();
    await pick("letters");
    await shows(page.getByRole("alert"), /letters: holds no Damier endgame table/);
    await press(page, "Close");

    // A long search is ended with its worker, and the spare one must have the tables too.
    await eventually(async () => page.workers().length, 0);
    await goTo(page, "Analyse");
    await eventually(async () => page.workers().length, 2);
    await study(page, "W:WK14,K15,K23,K24,K27:BK4", { engine: true });
    await shows(region(page, "Engine"), /A known win for White/);
  }),
);

test("tables without distances give their verdict, and their files may be dropped", () =>
  visit(async (page) => {
    await study(page, "W:WK14,K15,K23,K24,K27:BK4", { engine: true });
    await page.locator(".line").first().waitFor();
    assert.equal(await region(page, "Table moves").count(), 0);

    native("damier-train endgames --slices 5k0m-1k0m --no-distances --out bare");
    const names = readdirSync(join(scratch, "bare"));
    await drop(page, Object.fromEntries(names.map((name) => [name, readFileSync(join(scratch, "bare", name))])));
    await shows(region(page, "Engine"), /A known win for White/);
    await shows(region(page, "Table moves"), /^\S+ wins/);
  }));
