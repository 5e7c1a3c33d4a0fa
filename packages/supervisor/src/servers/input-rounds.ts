import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { DocentError } from "@docent/common/errors";
import { isObject, type JsonObject } from "@docent/common/json";
import type { Exchange, Question } from "../calls/client.ts";

/** Marks a `requestState` as a server's own, where any other is that of a parked call. */
export const RELAYED_STATE = "server:";

const MAX_ROUNDS = 32;
/** A server that asks nothing only wants to be called again. */
const POLL_MS = 250;

/**
 * Sees a request through the `input_required` results of a server of the newer era. A client of that era gets them as
 * they are, so nothing waits here. Any other is asked each question.
 */
export async function inRounds(exchange: Exchange, send: (retry?: JsonObject) => Promise<JsonObject>) {
  const { signal } = exchange;
  let result = await send(exchange.retry);
  for (let round = 0; result.resultType === "input_required"; round++) {
    const { inputRequests, requestState } = result;
    const questions = Object.entries(isObject(inputRequests) ? inputRequests : {});
    if (!exchange.capabilities.roots && questions.some(([, each]) => isObject(each) && each.method === "roots/list"))
      throw new DocentError(
        "TOOL_FAILED",
        'The server asked for roots. It gets a local client\'s only with "shared": false.',
      );
    if (exchange.retry)
      return requestState === undefined ? result : { ...result, requestState: RELAYED_STATE + requestState };
    if (round === MAX_ROUNDS)
      throw new DocentError("TOOL_FAILED", `The server still asked for input after ${MAX_ROUNDS} rounds.`);
    const inputResponses: JsonObject = {};
    for (const [key, question] of questions) {
      inputResponses[key] = await exchange.ask(olderQuestion(question), signal);
    }
    if (questions.length === 0) await sleep(POLL_MS, undefined, { signal });
    result = await send({ inputResponses, requestState });
  }
  return result;
}

/** The older era wants an id on a question that sends the user to a URL, and the newer has none. */
function olderQuestion(question: unknown): Question {
  const { method, params } = isObject(question) ? question : {};
  if (!isObject(params)) return { method: String(method) };
  return {
    method: String(method),
    params: params.mode === "url" ? { elicitationId: randomUUID(), ...params } : params,
  };
}
