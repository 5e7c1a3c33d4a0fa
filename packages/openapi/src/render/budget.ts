import { estimateTokens } from "@docent/retrieval/tokens";
import type { Spec } from "../model/types.ts";
import type { Direction } from "./fields.ts";
import { type Detail, TypeWriter } from "./type-writer.ts";

/** Levels of detail to try, the richest first. */
export type Steps = [Detail, ...Detail[]];

export interface Written {
  text: string;
  tokens: number;
  writer: TypeWriter;
}

const full = { depth: 8, prose: 2000, choices: 300, fields: 1000, names: 12 };

export const whole = (tokens: number): Detail => ({ ...full, tokens });

/** Every top-level field stays until the last steps, which page through very wide types. */
export function narrowing(tokens: number, most: number): Detail[] {
  return [
    { ...full, depth: 3, prose: 300, choices: 60, tokens },
    { ...full, depth: 3, prose: 140, choices: 30, tokens },
    { ...full, depth: 2, prose: 70, choices: 20, names: 8, tokens: tokens * 2 },
    { ...full, depth: 1, prose: 70, choices: 16, names: 6, tokens: most },
    { ...full, depth: 1, prose: 0, choices: 8, names: 3, tokens: most },
    { depth: 1, prose: 70, choices: 8, names: 3, fields: 100, tokens: most },
    { depth: 1, prose: 0, choices: 4, names: 3, fields: 40, tokens: most },
    { depth: 0, prose: 0, choices: 4, names: 20, fields: 40, tokens: most },
  ];
}

/** Writes at the first step that fits its budget, or else at the last. */
export function fit(spec: Spec, direction: Direction, steps: Steps, write: (writer: TypeWriter) => string): Written {
  const [step, next, ...rest] = steps;
  const writer = new TypeWriter(spec, direction, step);
  const text = write(writer);
  const isHopeless = writer.isSpent || text.length > step.tokens * 8;
  const tokens = isHopeless ? Math.max(step.tokens + 1, text.length / 4) : estimateTokens(text);
  return tokens <= step.tokens || !next ? { text, tokens, writer } : fit(spec, direction, [next, ...rest], write);
}
