import { recentCommits } from "../../../git/history.ts";
import type { GitFolder } from "../../../git/locate.ts";
import { lineRangeIn } from "../../intents/line-range.ts";
import { isPathLike } from "../../intents/subject.ts";
import { bothFilters, type PathFilter, pathFilterOf } from "../../path-filter.ts";
import type { Session } from "../../session.ts";
import type { Question } from "../question.ts";

/** The files that a question about changes is confined to. */
export interface Places {
  pathFilter: PathFilter;
  /** Git's way to say the same or a little more. Undefined where it has none. */
  pathspecs: string[] | undefined;
  /** Whether the question itself named them, so that it has no other topic. */
  areNamed: boolean;
}

const MAY_BE_A_PATH = /[\w*][./]|^\.\w/;

/** The call's `path`, and within it the files and folders that the topic names, be they deleted by now. */
export async function placesOf(git: GitFolder, question: Question): Promise<Places> {
  const { session, pathFilter, branches } = question;
  const { paths } = session.view;
  const topic = branches?.topic ?? "";
  const isAtTop = (piece: string) => paths.some((path) => path === piece || path.startsWith(`${piece}/`));
  const words = isAtTop(topic) ? [topic] : topic.split(/[\s,]+/).map((word) => lineRangeIn(word)?.path ?? word);
  const [, within] = /^(?:in|under) (\S+)(?: since)?$/.exec(topic) ?? [];
  // Among other words, "auth" is a topic even if a folder has that name.
  const candidates = words.every(isAtTop)
    ? words
    : words.filter((word) => MAY_BE_A_PATH.test(word) || (word === within && isAtTop(word)));

  const named: PathFilter[] = [];
  for (const word of candidates) {
    const place = pathFilterOf(word, paths);
    if (paths.some(place.has) || (isPathLike(word) && (await wasEverThere(place, git, session)))) named.push(place);
  }
  if (named.length === 0) return { pathFilter, pathspecs: pathspecsOf(pathFilter), areNamed: false };

  const anyNamed: PathFilter = {
    text: named.map(({ text }) => text).join(", "),
    has: (path) => named.some((place) => place.has(path)),
  };
  const ofNamed = named.map(pathspecsOf);
  const pathspecs = ofNamed.every((some) => some !== undefined) ? ofNamed.flat() : pathspecsOf(pathFilter);
  return { pathFilter: bothFilters(pathFilter, anyNamed), pathspecs, areNamed: true };
}

async function wasEverThere(place: PathFilter, git: GitFolder, { view, signal }: Session): Promise<boolean> {
  const pathspecs = pathspecsOf(place);
  if (!view.commit || !pathspecs) return false;
  return (await recentCommits(git, { tip: view.commit }, { limit: 1, pathspecs }, signal)).length > 0;
}

/** Git reads globs and accents in its own way, so only a plain file or folder is handed to it. */
function pathspecsOf({ text, has }: PathFilter): string[] | undefined {
  if (text === undefined) return ["."];
  const place = text.trim().replace(/^\.?\/|\/$/g, "");
  if (!/^[\w@+() ./-]+$/.test(place) || /(^|\/)\.{0,2}(\/|$)/.test(place) || !has(place)) return undefined;
  const isAtAnyDepth = has(`folder/${place}`);
  return isAtAnyDepth ? [`:(glob)**/${place}`, `:(glob)**/${place}/**`] : [`:(literal)${place}`];
}
