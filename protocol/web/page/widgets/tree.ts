// Ways through a game's variations.

import type { Line, Ply } from "../../binding/calls";

/** The line that holds the ply at a place, and the ply. Before the first move there is only the main line. */
export function locate(main: Line, place: string): { line: Line; ply?: Ply } {
  let line = main;
  let ply: Ply | undefined;
  for (const [step, index] of (place === "" ? [] : place.split(".").map(Number)).entries())
    if (step % 2 === 0) ply = line.plies[index];
    else line = (ply?.variations ?? line.tries)[index] ?? line;
  return { line, ply };
}

/** By the name of a key, the place that it leads to, if there is one. */
export function neighbours(main: Line, place: string): Record<string, string | undefined> {
  const { line, ply } = locate(main, place);
  const rest = line.plies.slice(ply ? line.plies.indexOf(ply) + 1 : 0);
  const ahead = rest.length > 0 ? rest : (line.tries[0]?.plies ?? []);
  // The first ply of a variation is an alternative to the ply that it hangs on. After the end of a game there is none.
  const fork = locate(main, place.replace(/\.\d+\.0$/, "")).ply;
  const others = (fork?.variations ?? (ply ? main.tries : [])).flatMap(({ plies }) => plies.slice(0, 1));
  const choices = fork ? [fork, ...others] : others;
  const chosen = ply ? choices.indexOf(ply) : -1;
  return {
    Home: ply && "",
    ArrowLeft: ply?.previous,
    ArrowRight: ahead[0]?.place,
    End: rest.at(-1)?.place,
    ArrowUp: choices[chosen - 1]?.place,
    ArrowDown: choices[chosen + 1]?.place,
  };
}
