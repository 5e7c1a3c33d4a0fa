import type { View } from "../../indexing/view.ts";
import type { Lexical } from "./lexical.ts";
import { PathTerms } from "./path-terms.ts";
import type { QueryTerm, SearchTerms } from "./search-terms.ts";
import { EVIDENCE } from "./weights.ts";

/** Files whose paths have a word of the query in one way. */
interface Match {
  files: number[] | undefined;
  worth: number;
  /** How much of a word of the file's name it is. */
  ofName: number;
}

const MIN_PREFIX = 4;
/** Beside a whole word of the file's name. */
const WORTH = { folder: 0.6, part: 0.7, prefix: 0.6 };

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
    for (const { files, worth, ofName } of inView(matches, view).sort((a, b) => b.worth - a.worth)) {
      for (const file of files) {
        if (matchedBy[file] === group + 1) continue;
        if (matchedBy[file] === 0) matched.push(file);
        matchedBy[file] = group + 1;
        queryShares[file] = (queryShares[file] ?? 0) + share * worth;
        nameWords[file] = (nameWords[file] ?? 0) + worth * ofName;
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
    { files: names.get(term), worth: weight, ofName: 1 },
    { files: folders.get(term), worth: weight * WORTH.folder, ofName: 0 },
  ];
  for (const name of index.namesAround(term)) {
    matches.push({ files: names.get(name), worth: weight * WORTH.part, ofName: term.length / name.length });
  }
  for (let length = MIN_PREFIX; byPrefix && length < term.length; length++) {
    matches.push({ files: names.get(term.slice(0, length)), worth: weight * WORTH.prefix, ofName: 1 });
  }
  return matches;
}

/** Keeps the view's own files. A word that most of its paths have tells none apart, and so is worth less. */
function inView(matches: Match[], view: View): (Match & { files: number[] })[] {
  return matches.map(({ files: all = [], worth, ofName }) => {
    const files = all.filter((file) => view.slotOfFile(file));
    return { files, ofName, worth: worth * (1 - files.length / (view.fileCount + 1)) };
  });
}
