import { UNREAD_KEY } from "../../../indexing/keys.ts";
import type { View } from "../../../indexing/view.ts";
import { count, some } from "../../hit.ts";
import { hasCodeName } from "../../intents/subject.ts";
import type { Session } from "../../session.ts";
import { contentOf } from "../links/mentions.ts";
import { isCallable, titlesOf } from "./spot.ts";
import type { Step } from "./step.ts";
import { isTestFile } from "./test-files.ts";
import type { Walk } from "./walk.ts";

const MAX_NAMED = 3;

/** What a walk may have missed. */
export async function gapsOf(walked: Walk, session: Session): Promise<string[]> {
  const { steps, unfollowed, doubted, unlikely, runUnnamed } = walked;
  const gaps = [...new Set(walked.gaps)];
  const [last] = unfollowed;
  if (last) {
    const names = titlesOf(unfollowed, MAX_NAMED);
    gaps.push(
      `The walk stopped after ${count(last.hops, "hop")}, so what depends on ${names} is not listed. Ask about those.`,
    );
  }
  if (doubted.length > 0) {
    const names = titlesOf(doubted, MAX_NAMED);
    gaps.push(`Linked only by a name, and not followed further: ${names}. Ask about any that is really linked.`);
  }
  if (unlikely.length > 0) {
    const lines = new Set(unlikely.map(({ path, line }) => `${line} ${path}`));
    const names = some([...new Set(unlikely.map(({ name }) => name))], MAX_NAMED);
    gaps.push(`Left out: ${count(lines.size, "line")} where ${names} most likely means something else.`);
  }
  gaps.push(...unnamedGap(runUnnamed));
  const unread = await unreadNamesOf(session);
  const names = new Set(steps.flatMap(({ definition }) => definition?.symbol.name ?? []));
  const mentions = [...names].flatMap((name) => (unread.has(name) ? [`${name} (${unread.get(name)})`] : []));
  if (mentions.length > 0) {
    gaps.push(`Code that is not parsed has ${some(mentions, MAX_NAMED)}. The intent "text" shows those lines.`);
  }
  return gaps;
}

/** The functions on the way that may be called from anywhere. */
function unnamedGap(runUnnamed: Step[]): string[] {
  const hooks = runUnnamed.filter(
    ({ path, definition }) => definition && isCallable(definition.symbol) && !isTestFile(path),
  );
  if (hooks.length === 0) return [];
  const names = titlesOf(hooks, MAX_NAMED);
  return [`${names} may be called by a framework, by the language or by a computed name, and no line shows when.`];
}

const unreadNames = new WeakMap<View, Map<string, string>>();

/** The names in code that the graph cannot read, each with one file. A plain word there says too little to be kept. */
async function unreadNamesOf(session: Session): Promise<Map<string, string>> {
  const { view } = session;
  const known = unreadNames.get(view);
  if (known) return known;
  const slots = (await session.slotsUnder([UNREAD_KEY])).get(UNREAD_KEY) ?? [];
  const paths = slots.flatMap((slot) => view.pathsOfSlot(slot)).filter((path) => contentOf(path) === "code");
  const names = new Map<string, string>();
  for (const [path, { damaged, unparsed, symbols }] of await session.facts(paths.sort())) {
    // The graph matches each name in damaged lines, and loses only their definitions.
    if (damaged && !unparsed && symbols.length > 0) continue;
    for (const word of new Set((await session.lines(path)).join("\n").match(/[\w$]+/g))) {
      if (hasCodeName(word) && !names.has(word)) names.set(word, path);
    }
  }
  unreadNames.set(view, names);
  return names;
}
