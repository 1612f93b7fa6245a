// The network that the person evolved and gave to the page.

import type { NamedBytes } from "../../binding/instance";
import { ask } from "../../binding/rules";
import { keepFile, keptFile } from "../library/files";
import type { Champion } from "../library/game";
import { setting } from "../library/web_storage";
import { goTo, show } from "./view";

export const champion = setting<Champion | null>("champion", null);

export async function openChampion(file: NamedBytes) {
  ask("network", { file: file.name }, file);
  champion.value = { id: await keepFile(file), name: file.name };
  goTo("play");
  show({ kind: "new game", withChampion: true });
}

export async function fileOf({ id, name }: Champion): Promise<NamedBytes> {
  const file = await keptFile(id);
  if (!file) throw new Error(`This browser no longer has ${name}. Open it again, and start a new game.`);
  return { name: id, bytes: file.bytes };
}
