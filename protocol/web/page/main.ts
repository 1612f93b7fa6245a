import { book } from "../binding/data";
import { startRules } from "../binding/rules";
import { openLibrary } from "./library/library";
import { migrate } from "./library/migration";
import { attempt } from "./state/notices";

async function main(root: HTMLElement) {
  try {
    await startRules({ book: await book() });
  } catch (error) {
    root.className = "failure";
    root.textContent = `Damier cannot start. It needs a browser with WebAssembly and its SIMD instructions. (${error})`;
    return;
  }
  await openLibrary();
  await attempt(migrate);
  // The rest asks the rules and the library about this tab's games as soon as it is loaded.
  const { start } = await import("./app");
  start(root);
}

const root = document.getElementById("app");
if (root) main(root);
