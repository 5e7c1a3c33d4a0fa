export const WORDS = ["[UNK]", "cat", "dog", "fish", "##s", ",", "cafe"];

const WRITERS = {
  F32: (values) => Float32Array.from(values),
  F64: (values) => Float64Array.from(values),
  I8: (values) => Int8Array.from(values),
  I64: (values) => BigInt64Array.from(values, BigInt),
  // Given as bits.
  F16: (values) => Uint16Array.from(values),
};

export function safetensors(tensors: Record<string, [dtype: string, values: number[] | number[][]]>): Buffer {
  const header = {};
  const parts = [];
  let offset = 0;
  for (const [name, [dtype, values]] of Object.entries(tensors)) {
    const bytes = Buffer.from(WRITERS[dtype](values.flat()).buffer);
    const shape = Array.isArray(values[0]) ? [values.length, values[0].length] : [values.length];
    header[name] = { dtype, shape, data_offsets: [offset, offset + bytes.length] };
    parts.push(bytes);
    offset += bytes.length;
  }
  const json = Buffer.from(JSON.stringify(header));
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(json.length)).buffer), json, ...parts]);
}

export function tokenizerOf(words: string[], added = []) {
  return {
    added_tokens: added.map((token) => ({ single_word: false, normalized: false, special: false, ...token })),
    normalizer: {
      type: "BertNormalizer",
      clean_text: true,
      handle_chinese_chars: true,
      strip_accents: null,
      lowercase: true,
    },
    pre_tokenizer: { type: "BertPreTokenizer" },
    post_processor: null,
    decoder: null,
    model: {
      type: "WordPiece",
      unk_token: "[UNK]",
      continuing_subword_prefix: "##",
      max_input_chars_per_word: 100,
      vocab: Object.fromEntries(words.map((word, id) => [word, id])),
    },
  };
}

/** Each word has an axis of its own, so a vector shows which tokens went into it. */
export const axes = (length = 1) => WORDS.map((_, row) => WORDS.map((_, column) => (row === column ? length : 0)));

export function tinyModel(overrides = {}): Record<string, Buffer | string> {
  return {
    "config.json": JSON.stringify({ model_type: "model2vec" }),
    "tokenizer.json": JSON.stringify(tokenizerOf(WORDS)),
    "model.safetensors": safetensors({ embeddings: ["F32", axes()] }),
    ...overrides,
  };
}

/** The words in a vector of the tiny model, each with its share. */
export function wordsIn(vector: Float32Array) {
  return Object.fromEntries(WORDS.map((word, i) => [word, Number(vector[i].toFixed(2))]).filter(([, share]) => share));
}
