import { tryParseJson } from "@docent/common/json";
import * as z from "zod";
import { bertFile, openBertTokenizer } from "./bert.ts";

const anyFile = z.looseObject({
  model: z.looseObject({ unk_token: z.string().nullish(), unk_id: z.number().nullish() }),
});

/** Gives the ids of all the tokens in a text, unknown ones included. */
export interface Splitter {
  vocabulary: Iterable<string>;
  unknown: number;
  split(text: string): number[];
}

export interface StaticTokenizer {
  vocabularySize: number;
  /** The ids that model2vec would average. */
  encode(text: string): number[];
}

/** `maxTokens` is null for a model that reads texts of any length. */
export async function parseTokenizer(json: string, maxTokens: number | null): Promise<StaticTokenizer> {
  const file = tryParseJson(json);
  const { data: bert } = bertFile.safeParse(file);
  const { vocabulary, unknown, split } = bert ? openBertTokenizer(bert) : await openAnyTokenizer(file);
  return limited(split, unknown, lengthsOf(vocabulary), maxTokens ?? Number.POSITIVE_INFINITY);
}

/** As model2vec does: cut the text by the median token's length, cut its tokens, then drop unknown ones. */
function limited(split: Splitter["split"], unknown: number, lengths: Uint16Array, maxTokens: number) {
  const lower = lengths[(lengths.length - 1) >> 1] ?? 1;
  const upper = lengths[lengths.length >> 1] ?? 1;
  const maxCharacters = maxTokens * Math.max(1, (lower + upper) >> 1);
  return {
    vocabularySize: lengths.length,
    encode: (text: string) =>
      split(firstCharacters(text, maxCharacters))
        .slice(0, maxTokens)
        .filter((id) => id !== unknown),
  };
}

async function openAnyTokenizer(file: unknown): Promise<Splitter> {
  const { data } = anyFile.safeParse(file);
  if (!data) throw new Error("its tokenizer.json is damaged");
  const { Tokenizer } = await import("@huggingface/tokenizers");
  const tokenizer = new Tokenizer({ ...data, post_processor: null, decoder: null }, {});
  const { unk_token, unk_id } = data.model;
  const unknown = unk_id ?? (unk_token ? tokenizer.token_to_id(unk_token) : undefined) ?? -1;
  return {
    vocabulary: tokenizer.get_vocab().keys(),
    unknown,
    split: (text) => tokenizer.encode(text, { add_special_tokens: false }).ids.map((id?: number) => id ?? unknown),
  };
}

function lengthsOf(vocabulary: Iterable<string>): Uint16Array {
  return Uint16Array.from(vocabulary, (token) => token.replace(/[\udc00-\udfff]/g, "").length).sort();
}

function firstCharacters(text: string, count: number): string {
  if (text.length <= count) return text;
  let end = 0;
  for (let taken = 0; taken < count && end < text.length; taken++) end += (text.codePointAt(end) ?? 0) > 0xffff ? 2 : 1;
  return text.slice(0, end);
}
