import { DocentError } from "@docent/common/errors";
import { type AST, parseRegExpLiteral } from "@eslint-community/regexpp";

const NO_CLUE = [""];
const LINE_FEED = 10;
/** Each clue is one more pass over the signatures. */
const MAX_CLUES = 32;

/** Texts of which every match holds at least one, so that the store need not hand over the other chunks. */
export function cluesOf(pattern: RegExp): string[] {
  return ofAlternatives(parseRegExpLiteral(pattern).pattern.alternatives, true);
}

function ofAlternatives(alternatives: AST.Alternative[], isNeeded: boolean): string[] {
  const mustMatch = isNeeded && alternatives.length === 1;
  const clues = [...new Set(alternatives.flatMap(({ elements }) => ofSequence(elements, mustMatch)))];
  return clues.includes("") || clues.length > MAX_CLUES ? NO_CLUE : clues;
}

/** Every element of a sequence must match, so the best clues of any one of them will do. */
function ofSequence(elements: AST.Element[], isNeeded: boolean): string[] {
  const choices: string[][] = [];
  let run = "";
  for (const element of elements) {
    if (element.type === "Character") {
      if (element.value === LINE_FEED && isNeeded) throw lineBreakError();
      run += String.fromCodePoint(element.value);
      continue;
    }
    choices.push([run], ofElement(element, isNeeded));
    run = "";
  }
  return choices.reduce((best, clues) => (shortest(clues) > shortest(best) ? clues : best), [run]);
}

function ofElement(element: AST.Element, isNeeded: boolean): string[] {
  if (element.type === "Group" || element.type === "CapturingGroup") {
    return ofAlternatives(element.alternatives, isNeeded);
  }
  return element.type === "Quantifier" && element.min > 0 ? ofSequence([element.element], isNeeded) : NO_CLUE;
}

const shortest = (clues: string[]) => Math.min(...clues.map((clue) => clue.length));

/** Such a pattern could match nothing, and "none" would mislead. */
function lineBreakError(): DocentError {
  const fix = 'Match one line, or use the intent "text", which can span lines.';
  return new DocentError("INVALID_INPUT", "a regular expression sees one line at a time, so \\n never matches.", {
    fix,
  });
}
