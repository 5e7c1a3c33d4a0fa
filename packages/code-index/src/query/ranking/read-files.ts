import { isCodeLanguage, languageOf } from "../../languages/registry.ts";
import type { Session } from "../session.ts";
import type { Lexical } from "./lexical.ts";
import { type Candidate, closeReading } from "./rescore.ts";
import type { FileMatch } from "./retrieve.ts";
import type { SearchTerms } from "./search-terms.ts";
import { FACTORS } from "./weights.ts";

/** What decides which chunks of a file are shown. */
export interface Reading {
  search: SearchTerms;
  lexical: Lexical;
  session: Session;
}

/** For each file, its best chunks with their final scores, best first. */
export async function readFiles(files: FileMatch[], perFile: number, reading: Reading): Promise<Candidate[][]> {
  const { search, lexical, session } = reading;
  const chosen = files.map((file) => ({ ...file, chunks: lexical.scores.bestChunks(file.slot, perFile) }));
  const ids = new Set(chosen.flatMap(({ chunks }) => chunks.map(({ id }) => id)));
  const stored = new Map((await session.view.reader.chunks([...ids], session.signal)).map((one) => [one.id, one]));

  return chosen.map(({ path, prior, base, chunks }) => {
    const hasSymbols = isCodeLanguage(languageOf(path));
    const candidates = chunks.flatMap(({ id, score }): Candidate[] => {
      const chunk = stored.get(id);
      if (!chunk) return [];
      const { bonus, symbol } = closeReading(chunk, search, lexical);
      const factor = hasSymbols && !symbol ? FACTORS.noSymbol : 1;
      return [{ path, chunk, symbol, score: factor * prior * (base + score + bonus) }];
    });
    return candidates
      .sort((a, b) => b.score - a.score)
      .map((candidate, place) => ({ ...candidate, score: candidate.score * FACTORS.repeat ** Math.sqrt(place) }));
  });
}
