import * as z from "zod";

/** How one kind of service is asked for vectors. */
export interface Protocol {
  /** The route, given the path of the configured URL without a trailing slash. */
  route(path: string): string;
  request(texts: string[], model: string | undefined): unknown;
  vectors: z.ZodType<number[][]>;
}

const vector = z.array(z.number()).min(1);

export const PROTOCOLS = {
  tei: {
    route: (path) => (path.endsWith("/embed") ? path : `${path}/embed`),
    request: (inputs) => ({ inputs, truncate: true }),
    vectors: z.array(vector),
  },
  openai: {
    route: (path) => {
      if (path.endsWith("/embeddings")) return path;
      return /\/v\d\w*(\/openai)?$/.test(path) ? `${path}/embeddings` : `${path}/v1/embeddings`;
    },
    request: (input, model) => ({ input, model }),
    vectors: z
      .object({ data: z.array(z.object({ embedding: vector, index: z.number().default(0) })) })
      .transform(({ data }) => data.sort((a, b) => a.index - b.index).map(({ embedding }) => embedding)),
  },
} satisfies Record<string, Protocol>;
