import { tryParseJson } from "@docent/common/json";
import { Tokenizer } from "@huggingface/tokenizers";
import { z } from "zod";
import { detached } from "../words.ts";

const tokenizerFile = z.looseObject({
  normalizer: z.looseObject({ type: z.string(), lowercase: z.boolean().optional() }).nullable(),
  model: z.looseObject({ unk_token: z.string().nullish(), unk_id: z.number().nullish() }),
});
const MAX_CACHED_WORDS = 30_000;
const MAX_CACHED_LENGTH = 40;

export interface StaticTokenizer {
  vocabularySize: number;
  /** The ids that model2vec would average. */
  encode(text: string): number[];
}

/** `maxTokens` is null for a model that reads texts of any length. */
export function parseTokenizer(json: string, maxTokens: number | null): StaticTokenizer {
  const { data } = tokenizerFile.safeParse(tryParseJson(json));
  if (!data) throw new Error("its tokenizer.json is damaged");
  const tokenizer = new Tokenizer({ ...data, post_processor: null, decoder: null }, {});
  const { model } = tokenizer;
  if (!model) throw new Error("its tokenizer.json has no model");
  const { unk_token, unk_id } = data.model;
  const unknown = unk_id ?? (unk_token ? tokenizer.token_to_id(unk_token) : undefined);
  const maxCharacters = maxTokens === null ? Number.POSITIVE_INFINITY : maxTokens * medianLength(model.vocab);
  // The library keeps its input, which holds the vocabulary a second time.
  data.model.vocab = undefined;

  cacheWords(model);
  if (data.normalizer?.type === "BertNormalizer" && tokenizer.normalizer) {
    skipAscii(tokenizer.normalizer, data.normalizer.lowercase === true);
  }
  return {
    vocabularySize: model.vocab.length,
    encode(text) {
      const ids: number[] = [];
      for (const token of tokenizer.tokenize(firstCharacters(text, maxCharacters))) {
        const id = tokenizer.token_to_id(token);
        if (id !== undefined && id !== unknown && ids.push(id) === maxTokens) break;
      }
      return ids;
    },
  };
}

/** Every kind of model splits each word without regard to its neighbours, so a word's pieces can be kept. */
function cacheWords(model: { encode(words: string[]): string[] }): void {
  const encode = model.encode.bind(model);
  const known = new Map<string, string[]>();
  model.encode = (words) => {
    const all: string[] = [];
    for (const word of words) {
      let pieces = known.get(word);
      if (!pieces) {
        const own = detached(word);
        pieces = encode([own]);
        if (known.size >= MAX_CACHED_WORDS) known.clear();
        if (own.length <= MAX_CACHED_LENGTH) known.set(own, pieces);
      }
      for (const piece of pieces) all.push(piece);
    }
    return all;
  };
}

/** BERT's normalizer treats each character alone, and changes nothing but the case of printable ASCII. */
function skipAscii(normalizer: { normalize(text: string): string }, lowercase: boolean): void {
  const normalize = normalizer.normalize.bind(normalizer);
  const known = new Map<string, string>();
  const normalizeCharacter = (character: string) => {
    const result = known.get(character) ?? normalize(character);
    if (known.size < MAX_CACHED_WORDS) known.set(character, result);
    return result;
  };
  normalizer.normalize = (text) => {
    const result = text.replace(/[^ -~]/gu, normalizeCharacter);
    return lowercase ? result.toLowerCase() : result;
  };
}

function medianLength(vocabulary: string[]): number {
  const lengths = Uint16Array.from(vocabulary, (token = "") => [...token].length).sort();
  const [lower = 1, upper = 1] = [lengths[(lengths.length - 1) >> 1], lengths[lengths.length >> 1]];
  return Math.max(1, (lower + upper) >> 1);
}

function firstCharacters(text: string, count: number): string {
  if (text.length <= count) return text;
  let end = 0;
  for (let taken = 0; taken < count && end < text.length; taken++) end += (text.codePointAt(end) ?? 0) > 0xffff ? 2 : 1;
  return text.slice(0, end);
}
