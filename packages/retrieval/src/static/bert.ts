// BERT's tokenizer, which the potion models use. `@huggingface/tokenizers` reads every other kind, but spends most
// of an indexing run on lists of strings, even with a cache of words.

import { isObject } from "@docent/common/json";
import { escapeRegExp } from "@docent/common/text";
import * as z from "zod";
import { detached } from "../words.ts";
import type { Splitter } from "./tokenizer.ts";

const addedToken = z.object({ id: z.number(), content: z.string(), normalized: z.boolean(), single_word: z.boolean() });
export const bertFile = z.object({
  added_tokens: z.array(addedToken),
  normalizer: z.object({
    type: z.literal("BertNormalizer"),
    clean_text: z.literal(true),
    handle_chinese_chars: z.boolean(),
    strip_accents: z.boolean().nullable(),
    lowercase: z.boolean(),
  }),
  pre_tokenizer: z.object({ type: z.literal("BertPreTokenizer") }),
  model: z.object({
    type: z.literal("WordPiece"),
    unk_token: z.string(),
    continuing_subword_prefix: z.string(),
    max_input_chars_per_word: z.number(),
    vocab: z.custom<Record<string, unknown>>(isObject),
  }),
});
type BertFile = z.infer<typeof bertFile>;
type Stage = (text: string, ids: number[]) => void;

const MAX_CACHED = 30_000;
const SPACE = 32;
const CHINESE =
  /[\u4e00-\u9fff\u3400-\u4dbf\u{20000}-\u{2a6df}\u{2a700}-\u{2b81f}\u{2b920}-\u{2ceaf}\uf900-\ufaff\u{2f800}-\u{2fa1f}]/u;
/** The ASCII characters that end a word. Each but the space is a word itself. */
const ENDS_WORD = new Uint8Array(128).fill(1, 32, 48).fill(1, 58, 65).fill(1, 91, 97).fill(1, 123, 127);

export function openBertTokenizer({ added_tokens: added, normalizer, model }: BertFile): Splitter {
  const vocabulary = new Map<string, number>();
  for (const token in model.vocab) vocabulary.set(token, Number(model.vocab[token]));
  const unknown = vocabulary.get(model.unk_token) ?? -1;
  const normalize = normalizing(normalizer);
  const late = added
    .filter((token) => token.normalized)
    .map((token) => ({ ...token, content: normalize(token.content) }));
  const words = wordPieces(vocabulary, unknown, model.continuing_subword_prefix, model.max_input_chars_per_word);
  const normalized = aroundTokens(late, words);
  const early = added.filter((token) => !token.normalized);
  const raw = aroundTokens(early, (text, ids) => normalized(normalize(text), ids));
  const extra = added.map(({ content }) => content).filter((content) => !vocabulary.has(content));
  return { vocabulary: [...vocabulary.keys(), ...extra], unknown, split: collecting(raw) };
}

function collecting(stage: Stage): Splitter["split"] {
  return (text) => {
    const ids: number[] = [];
    stage(text, ids);
    return ids;
  };
}

/** Added tokens are found first, the longest at each place, and what lies between them goes to the next stage. */
function aroundTokens(tokens: z.infer<typeof addedToken>[], next: Stage): Stage {
  const idOf = new Map(tokens.map(({ content, id }) => [content, id]));
  const choices = tokens
    .filter(({ content }) => content !== "")
    .sort((a, b) => b.content.length - a.content.length)
    .map(({ content, single_word }) => {
      const literal = escapeRegExp(content);
      return single_word ? `(?<![\\p{L}\\p{N}_])${literal}(?![\\p{L}\\p{N}_])` : literal;
    });
  if (choices.length === 0) return next;
  const pattern = new RegExp(`(${choices.join("|")})`, "u");
  return (text, ids) => {
    for (const [index, part] of text.split(pattern).entries()) {
      const id = index % 2 === 1 ? idOf.get(part) : undefined;
      if (id === undefined) next(part, ids);
      else ids.push(id);
    }
  };
}

/** BERT treats each character alone. Punctuation beyond ASCII is set between spaces, for the next stage. */
function normalizing({ handle_chinese_chars, strip_accents, lowercase }: BertFile["normalizer"]) {
  const convert = (character: string) => {
    if (/[^\P{C}\t\n\r\p{Cn}]|\ufffd/u.test(character)) return "";
    if (/\s/.test(character)) return " ";
    let result = handle_chinese_chars && CHINESE.test(character) ? ` ${character} ` : character;
    if (strip_accents ?? lowercase) result = result.normalize("NFD").replace(/\p{Mn}/gu, "");
    return (lowercase ? result.toLowerCase() : result).replace(/\p{P}/gu, " $& ");
  };
  const known = new Map<string, string>();
  const cached = (character: string) => {
    const result = known.get(character) ?? convert(character);
    if (known.size < MAX_CACHED) known.set(character, result);
    return result;
  };
  return (text: string) => {
    const result = text.replace(/[\t\n\r]/g, " ").replace(/[^ -~]/gu, cached);
    return lowercase ? result.toLowerCase() : result;
  };
}

/** Splits each word into the longest known pieces, from the left. A word with an unknown part is unknown as a whole. */
function wordPieces(vocabulary: Map<string, number>, unknown: number, prefix: string, maxLength: number): Stage {
  const piecesOf = (word: string) => {
    const pieces: number[] = [];
    for (let start = 0, end = word.length; start < word.length; ) {
      if (end === start) return [unknown];
      const id = vocabulary.get((start > 0 ? prefix : "") + word.slice(start, end));
      if (id === undefined) {
        end--;
        continue;
      }
      pieces.push(id);
      start = end;
      end = word.length;
    }
    return pieces;
  };
  const marks = Array.from(ENDS_WORD, (_, code) => vocabulary.get(String.fromCharCode(code)));
  const known = new Map<string, number[]>();
  const addWord = (word: string, ids: number[]) => {
    let pieces = known.get(word);
    if (!pieces) {
      if (word.length > maxLength && [...word].length > maxLength) return void ids.push(unknown);
      if (known.size >= MAX_CACHED) known.clear();
      pieces = piecesOf(word);
      // A copy has no spare room.
      known.set(detached(word), pieces.slice());
    }
    for (const id of pieces) ids.push(id);
  };
  return (text, ids) => {
    for (let start = 0, index = 0; index <= text.length; index++) {
      const code = index < text.length ? text.charCodeAt(index) : SPACE;
      if (code > 127 || !ENDS_WORD[code]) continue;
      if (index > start) addWord(text.slice(start, index), ids);
      start = index + 1;
      if (code !== SPACE) ids.push(marks[code] ?? unknown);
    }
  };
}
