/** Where a match begins in a text. Both count from 0. */
export interface Place {
  line: number;
  column: number;
}

/** What is looked for in the text of files. */
export interface Needle {
  /** Every match holds one of these, in some case. */
  clues: string[];
  /** Whether a match can take several lines, and so begin in one chunk and end in another. */
  spansLines: boolean;
  /** For each text, the first match of each line that has one. */
  find(texts: string[]): Promise<Place[][]>;
}

/** For a pattern that is plain text and so cannot backtrack. It needs the flag `g`. */
export function placesOfText(pattern: RegExp, text: string): Place[] {
  const places: Place[] = [];
  let line = 0;
  let lineStart = 0;
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    let lineEnd = text.indexOf("\n", lineStart);
    while (lineEnd >= 0 && lineEnd < match.index) {
      line++;
      lineStart = lineEnd + 1;
      lineEnd = text.indexOf("\n", lineStart);
    }
    places.push({ line, column: match.index - lineStart });
    if (lineEnd < 0) break;
    pattern.lastIndex = lineEnd + 1;
  }
  return places;
}

/** A regular expression sees one line at a time, as in grep. It may never end, so this runs on a thread. */
export function placesOfRegex({ pattern, texts }: { pattern: RegExp; texts: string[] }): Place[][] {
  return texts.map((text) => {
    const places: Place[] = [];
    for (const [line, content] of text.split("\n").entries()) {
      const column = content.search(pattern);
      if (column >= 0) places.push({ line, column });
    }
    return places;
  });
}
