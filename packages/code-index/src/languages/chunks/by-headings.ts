import type { Chunk } from "../facts.ts";
import type { Lines } from "../syntax/lines.ts";
import { chunkByLines } from "./by-lines.ts";

/** A section shorter than this, in characters, is joined to the subsection that follows it. */
const SHORT_SECTION = 200;
const MAX_TITLE = 80;

/** Cuts Markdown, reStructuredText and AsciiDoc into sections; each chunk's context is its trail of headings. */
export function chunkByHeadings(lines: Lines): Chunk[] {
  const chunks: Chunk[] = [];
  const trail: Heading[] = [];
  let start = 1;
  const close = (end: number) => {
    const context = trail.map(({ title }) => title).join(" > ");
    for (const chunk of chunkByLines(lines, start, end)) chunks.push(context ? { ...chunk, context } : chunk);
    start = end + 1;
  };
  for (const heading of headingsOf(lines)) {
    const isInside = heading.level > (trail.at(-1)?.level ?? 0);
    if (!isInside || lines.size(start, heading.line - 1) >= SHORT_SECTION) close(heading.line - 1);
    while ((trail.at(-1)?.level ?? 0) >= heading.level) trail.pop();
    trail.push(heading);
  }
  close(lines.count);
  return chunks;
}

interface Heading {
  line: number;
  level: number;
  title: string;
}

function* headingsOf(lines: Lines): Generator<Heading> {
  let fence: string | undefined;
  let inFrontMatter = lines.get(1).trim() === "---";
  for (let line = inFrontMatter ? 2 : 1; line <= lines.count; line++) {
    const text = lines.get(line).trimEnd();
    const marker = /^\s*(`{3,}|~{3,})/.exec(text)?.[1];
    if (inFrontMatter) inFrontMatter = text !== "---";
    else if (fence) fence = marker?.startsWith(fence) ? undefined : fence;
    else if (marker) fence = marker;
    else {
      const [, marks, title] = /^(#{1,6}|={1,6})[ \t]+([^\s=].*)/.exec(text) ?? [];
      const under = /^([=\-~^])\1{2,}\s*$/.exec(lines.get(line + 1))?.[1];
      if (marks && title) yield { line, level: marks.length, title: title.slice(0, MAX_TITLE) };
      else if (under && /^[^\s|]/.test(text) && (under !== "~" || lines.size(line + 1, line + 1) > text.length)) {
        yield { line, level: "=-~^".indexOf(under) + 1, title: text.slice(0, MAX_TITLE) };
        line++;
      }
    }
  }
}
