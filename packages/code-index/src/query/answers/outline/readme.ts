import type { Hit } from "../../hit.ts";
import type { Session } from "../../session.ts";

const README = /^(?:\.github\/|docs\/)?readme(?:\.(?:md|markdown|rst|adoc|txt))?$/i;
/** About a result's share of the reply. */
const MAX_CHARACTERS = 700;

/** The opening words of the README, without its badges, pictures and markup. */
export async function readmeHits(session: Session): Promise<Hit[]> {
  const [file] = session.view.paths.filter((path) => README.test(path)).sort((a, b) => a.length - b.length);
  if (file === undefined) return [];
  const content: string[] = [];
  let end = 1;
  for (const [at, line] of (await session.lines(file)).entries()) {
    const words = wordsIn(line);
    if (!/\p{L}{2}/u.test(words)) continue;
    if (content.join("").length > MAX_CHARACTERS) break;
    content.push(words);
    end = at + 1;
  }
  return [{ file, start: 1, end, score: 1, kind: "readme", content, format: "text" }];
}

function wordsIn(line: string): string {
  if (/^\s*(?:\[[^\]]*\]:|\.\. |:\w+:|[\w-]+=")/.test(line)) return "";
  return line
    .slice(0, 10 * MAX_CHARACTERS)
    .replace(/!\[[^[\]]*\](?:\([^()]*\)|\[[^[\]]*\])/g, "")
    .replace(/\[([^[\]]*)\](?:\([^()]*\)|\[[^[\]]*\])/g, "$1")
    .replace(/<[^<>]*(?:>|$)/g, "")
    .trim();
}
