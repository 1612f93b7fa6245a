// The library as the person sees it under Games.

import { computed, effect } from "@preact/signals";
import type { Heading } from "../../binding/calls";
import { ask } from "../../binding/rules";
import type { Game } from "../library/game";
import { games, refresh, save } from "../library/library";
import { mayBeEvicted } from "../library/persistence";
import { browserStorage } from "../library/web_storage";
import { download } from "./download";
import { tell } from "./notices";

export const EVICTION_WARNING = "This browser has not agreed to keep your games for good. Save all makes a copy.";

const newestFirst = computed(() => [...games.value.values()].sort((one, other) => other.created - one.created));
export const ownGames = computed(() => newestFirst.value.filter((game) => !game.isDeleted));
export const deletedGames = computed(() => newestFirst.value.filter((game) => game.isDeleted));

const headings = new WeakMap<Game, Heading>();

function readHeading({ pdn }: Game): Heading {
  try {
    return ask("heading", { pdn });
  } catch {
    // It must still be listed, to be saved or deleted.
    return { ...ask("heading", ask("newGame", {})), event: "This game cannot be read" };
  }
}

export function headingOf(game: Game) {
  const heading = headings.get(game) ?? readHeading(game);
  headings.set(game, heading);
  return heading;
}

export function restore({ id }: Game) {
  const game = games.value.get(id);
  if (game) save(game, { isDeleted: false });
}

export function deleteGame(game: Game) {
  save(game, { isDeleted: true });
  tell({ text: "The game is deleted.", action: { label: "Undo", run: () => restore(game) } });
}

export async function saveAll() {
  await refresh();
  download(
    "damier-games.pdn",
    ownGames.value
      .map(({ pdn }) => pdn)
      .toReversed()
      .join(""),
  );
}

/** Once in each browser. Afterwards it stands under Games. */
export function tellOfEviction() {
  effect(() => {
    if (!mayBeEvicted.value || location.protocol === "file:" || browserStorage.read("toldOfEviction")) return;
    browserStorage.write("toldOfEviction", true);
    tell({ text: EVICTION_WARNING });
  });
}
