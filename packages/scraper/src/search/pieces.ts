import { cutToTokens, estimateTokens } from "@docent/retrieval/tokens";
import type { Line } from "../markdown/scan.ts";

const TABLE_RULE = /^[ >]*\|(?: *:?-+:? *\|)+$/;

/** A reply is JSON too, in which each quote, backslash and tab costs more. */
const costOf = (text: string) => estimateTokens(/["\\\t]/.test(text) ? JSON.stringify(text).slice(1, -1) : text) + 1;

/**
 * Cuts Markdown into pieces of at most about `budget` tokens, between blocks where it can. A code block that must be
 * cut is closed and opened again, and a table's header is repeated, so that every piece reads rightly by itself.
 */
export function cutIntoPieces(lines: Line[], budget: number): string[] {
  const pieces: string[] = [];
  let piece: string[] = [];
  let size = 0;
  const finish = () => {
    const text = piece.join("\n").replace(/^\n+/, "").trimEnd();
    if (text !== "") pieces.push(text);
    piece = [];
    size = 0;
  };

  for (const block of blocksOf(lines)) {
    const cost = block.reduce((sum, { text }) => sum + costOf(text), 0);
    if (size + cost > budget && (cost <= budget || size > budget / 4)) finish();
    let open: string | undefined;
    /** What stands before the open fence: a list's indent, or a quote's marks. */
    let margin = "";
    let header: string[] = [];
    for (const [at, line] of block.entries()) {
      for (const text of cost > budget ? slices(line.text, budget / 2) : [line.text]) {
        const more = costOf(text);
        const closing = open !== undefined && line.open === undefined;
        if (size + more > budget && !closing) {
          if (open) piece.push(margin + open.replace(/[^`~].*/, ""));
          finish();
          if (open) piece.push(margin + open);
          else if (text.includes("|")) piece.push(...header);
          size = piece.reduce((sum, repeated) => sum + costOf(repeated), 0);
        }
        piece.push(text);
        size += more;
      }
      if (line.open && !open) margin = line.text.slice(0, line.text.indexOf(line.open)).replace(/[^\t>]/g, " ");
      open = line.open;
      if (!line.code && TABLE_RULE.test(line.text)) {
        const rows = [block[at - 1]?.text ?? "", line.text];
        header = costOf(rows.join("\n")) < budget / 4 ? rows : [];
      }
    }
  }
  finish();
  return pieces;
}

function blocksOf(lines: Line[]): Line[][] {
  const blocks: Line[][] = [[]];
  for (const line of lines) {
    blocks.at(-1)?.push(line);
    if (!line.code && line.text === "") blocks.push([]);
  }
  return blocks;
}

/** A line that would fill a piece by itself is cut too. */
function slices(line: string, budget: number): string[] {
  if (line.length <= budget / 2) return [line];
  const parts: string[] = [];
  for (let rest = line; rest !== ""; rest = rest.slice(parts.at(-1)?.length))
    parts.push(cutToTokens(rest, budget) || rest);
  return parts;
}
