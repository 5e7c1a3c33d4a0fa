import { spawn } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { LspLink } from "../../packages/supervisor/src/language-servers/lsp-link.ts";
import type { Defined, Resolver } from "./sampled.ts";
import type { Place } from "./score.ts";

interface Options {
  root: string;
  sources: Record<string, string>;
  /** The program and its arguments, with spaces between. */
  command: string;
  /** The LSP language id of each extension. */
  languages: Record<string, string>;
  /** How long the server is given to index the project. */
  settleSeconds: number;
}

/** Asks a language server for the definition at each occurrence. */
export function byLanguageServer({ root, sources, command, languages, settleSeconds }: Options): Resolver {
  return async (occurrences, defined) => {
    const [program = "", ...args] = command.split(" ");
    const child = spawn(program, args, { cwd: root, stdio: ["pipe", "pipe", "ignore"] });
    const link = new LspLink(root, { command: program, languages }, child, () => {});
    const { signal } = new AbortController();
    await link.initialize(signal);
    await sleep(settleSeconds * 1000);
    const targets: Place[][] = [];
    for (const path of new Set(occurrences.map((one) => one.path))) {
      const positions = occurrences.filter((one) => one.path === path);
      targets.push(
        ...(await link.ask({ ask: "definition", positions, documents: { [path]: sources[path] ?? "" } }, signal)),
      );
    }
    link.close();
    child.kill();
    // Some servers point at the doc comment above a name.
    const holds =
      ({ path, line }: Place, at: number) =>
      (one: Defined) =>
        one.path === path && one.symbol.name === occurrences[at]?.name && one.symbol.start <= line && line <= one.line;
    return targets.map((places, at) =>
      places.map((place) => ({ ...place, line: defined.find(holds(place, at))?.line ?? place.line })),
    );
  };
}
