import { text } from "node:stream/consumers";
import { listen } from "./scratch.ts";

export function vectorOf(input: string, model = 1): number[] {
  let state = [...input].reduce((hash, character) => (hash * 31 + character.codePointAt(0)) % 65_521, model);
  return Array.from({ length: 24 }, () => {
    state = (state * 75 + 74) % 65_537;
    return state / 1000 - 32;
  });
}

/** Answers as TEI at /embed and as llama.cpp at /v1/embeddings, with their limits. Its vectors are not normalised. */
export async function startService(options = {}) {
  const service = {
    url: "",
    maxBatch: 32,
    batchStatus: 413,
    maxLength: Number.POSITIVE_INFINITY,
    model: 1,
    busy: 0,
    down: false,
    override: undefined,
    requests: [],
    ...options,
  };
  const { url } = await listen(async (request, response) => {
    if (service.down) return request.socket.destroy();
    const raw = await text(request);
    const body = JSON.parse(raw);
    const tei = request.url === "/embed";
    const inputs = tei ? body.inputs : body.input;
    const answer = (status, reply) => {
      service.requests.push({ status, inputs, body, headers: request.headers, url: request.url });
      response.writeHead(status).end(JSON.stringify(reply));
    };
    if (service.override) return service.override(answer, request);
    if (!tei && request.url !== "/v1/embeddings") return answer(404, {});
    if (service.busy-- > 0) return answer(429, { error: "Model is overloaded" });
    if (Buffer.byteLength(raw) > 2_000_000) return answer(413, "length limit exceeded");
    if (inputs.length > service.maxBatch) return answer(service.batchStatus, { error: "batch size > maximum allowed" });
    if (inputs.some((input) => input === "" || !input.isWellFormed())) return answer(400, { error: "bad input" });
    if (!body.truncate && inputs.some((input) => input.length > service.maxLength)) {
      return answer(500, { error: { message: "input is too large to process" } });
    }
    const vectors = inputs.map((input) => vectorOf(input, service.model));
    answer(200, tei ? vectors : { data: vectors.map((embedding, index) => ({ embedding, index })).reverse() });
  });
  service.url = url;
  return service;
}
