import type { View } from "../../indexing/view.ts";
import type { Lexical } from "./lexical.ts";
import { PathTerms } from "./path-terms.ts";
import type { QueryTerm, SearchTerms } from "./search-terms.ts";
import { EVIDENCE, PATH_WORDS } from "./weights.ts";

/** Files whose paths have a word of the query in one way. */
interface Match {
  files: number[] | undefined;
  worth: number;
  /** Whether it is in the file's name, and not in a folder's. */
  isInName: boolean;
}

const MIN_PREFIX = 4;

/** By file: how much of the query its path has, and how much of its name that is. */
export function matchPaths(view: View, { terms }: SearchTerms, { shares }: Lexical): Float32Array {
  const index = PathTerms.of(view.table);
  const fileCount = view.table.paths.length;
  const queryShares = new Float32Array(fileCount);
  const nameWords = new Float32Array(fileCount);
  const matchedBy = new Uint8Array(fileCount);
  const matched: number[] = [];

  for (const [group, contentShare] of shares.entries()) {
    const share = (contentShare + 1 / shares.length) / 2;
    const own = terms.filter((term) => term.group === group);
    const matches = own.flatMap((term) => matchesOf(term, index, !own[0]?.isVariant));
    // A file counts once for a word, in its best way.
    for (const { files, worth, isInName } of inView(matches, view).sort((a, b) => b.worth - a.worth)) {
      for (const file of files) {
        if (matchedBy[file] === group + 1) continue;
        if (matchedBy[file] === 0) matched.push(file);
        matchedBy[file] = group + 1;
        queryShares[file] = (queryShares[file] ?? 0) + share * worth;
        if (isInName) nameWords[file] = (nameWords[file] ?? 0) + worth;
      }
    }
  }

  const scores = new Float32Array(fileCount);
  for (const file of matched) {
    const share = queryShares[file] ?? 0;
    const ofName = Math.min(1, (nameWords[file] ?? 0) / (index.nameLengths[file] || 1));
    scores[file] = EVIDENCE.path * share + EVIDENCE.fileName * Math.sqrt(share) * ofName * ofName;
  }
  return scores;
}

function matchesOf({ term, weight }: QueryTerm, index: PathTerms, byPrefix: boolean): Match[] {
  const { names, folders } = index;
  const matches = [
    { files: names.get(term), worth: weight, isInName: true },
    { files: folders.get(term), worth: weight * PATH_WORDS.folder, isInName: false },
  ];
  for (let length = MIN_PREFIX; byPrefix && length < term.length; length++) {
    matches.push({ files: names.get(term.slice(0, length)), worth: weight * PATH_WORDS.prefix, isInName: true });
  }
  return matches;
}

/** Keeps the view's own files. A word that most of its paths have tells none apart, and so is worth less. */
function inView(matches: Match[], view: View): (Match & { files: number[] })[] {
  return matches.map(({ files: all = [], worth, isInName }) => {
    const files = all.filter((file) => view.slotOfFile(file));
    return { files, isInName, worth: worth * (1 - files.length / (view.fileCount + 1)) };
  });
}
