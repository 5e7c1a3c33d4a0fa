/** What each kind of evidence adds to a score. A chunk's own BM25, from 0 to 1, counts 1. */
export const EVIDENCE = {
  /** The BM25 of the whole file. */
  file: 1,
  /** The file's second and third chunks. */
  otherChunks: 0.15,
  /** How much of the query is in the path. */
  path: 0.75,
  /** How much of the file's name is in the query. */
  fileName: 0.55,
  /** The chunk defines a symbol that the query spells out. */
  definition: 0.3,
  /** The same, with its owner: `Session.send`. */
  qualifiedName: 0.5,
  /** The query's words are in the symbol's name. */
  symbolWords: 0.45,
  phrase: 0.2,
  vector: 0.3,
} as const;

/** What a score is multiplied by. */
export const FACTORS = {
  /** A chunk of source that defines nothing, such as imports. */
  noSymbol: 0.7,
  /** A file that a tool wrote. */
  generated: 0.25,
  /** A file in `v1/` beside `v2/`. */
  otherVersion: 0.8,
  /** A file's second chunk, so that results spread over files. */
  repeat: 0.4,
  /** At most, for calling or being called by another result. */
  connected: 1.05,
} as const;

/** A larger file is a little likelier to be the answer: its score grows by this power of its size. */
export const SIZE_EXPONENT = 0.05;

/** Below this share of the best score, a chunk is no result. */
export const RELEVANT = 0.28;

/** What each clue adds to a file's score when the query is a report, such as an issue. Each runs from 0 to 1. */
export const CLUES = {
  /** A search for the title. */
  title: 1,
  /** A search for all the words. */
  words: 1,
  /** The report's neighbouring words are neighbours in the file. */
  phrases: 1,
  /** The report gives the file's path, in a sentence or a stack frame. */
  places: 0.7,
  /** The file defines a symbol that the writer names. */
  definitions: 0.4,
  /** Commits with similar messages changed the file. */
  history: 0.6,
} as const;
