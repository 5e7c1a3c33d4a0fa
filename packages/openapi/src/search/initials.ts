import { isStopWord } from "@docent/retrieval/words";
import type { Item } from "../model/types.ts";
import { actionOfVerb } from "./actions.ts";

const MIN_USES = 3;

/** The run of words with these initials that the items' titles use most, if one stands out: `pr` is `pull request`. */
export function spellOut(initials: string, items: Item[]): { words: string[]; uses: number } | undefined {
  if (!/^[a-z]{2,3}$/.test(initials)) return undefined;
  const pattern = new RegExp(`(?<![a-z])${[...initials].map((letter) => `${letter}[a-z]{2,}`).join("[ _-]")}`, "g");
  const counts = new Map<string, number>();
  for (const item of items) {
    const title = (item.type === "rest" && item.summary ? item.summary : item.name).slice(0, 200).toLowerCase();
    for (const run of title.match(pattern) ?? []) {
      const words = run.replace(/s$/, "").split(/[ _-]/);
      if (words.some(isStopWord) || actionOfVerb(words[0])) continue;
      counts.set(words.join(" "), (counts.get(words.join(" ")) ?? 0) + 1);
    }
  }
  const runs = [...counts].map(([run, uses]) => ({ words: run.split(" "), uses }));
  const [best, second] = runs.sort((a, b) => b.uses - a.uses);
  return best && best.uses >= MIN_USES && best.uses !== second?.uses ? best : undefined;
}
