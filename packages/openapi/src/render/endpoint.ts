import type { ApiOperation, DocumentationReply } from "@docent/common/api-routes";
import { estimateTokens } from "@docent/retrieval/tokens";
import { dependenciesOf } from "../links/producers.ts";
import { securityOf } from "../model/security.ts";
import { basePathsOf, serversOf } from "../model/servers.ts";
import { type Operation, routeOf } from "../model/types.ts";
import { accessSentence, authLine, linesFromCode, serverLine } from "./access.ts";
import { fit, narrowing, type Steps, type Written, whole } from "./budget.ts";
import { curlFor } from "./curl.ts";
import { codeBlock, oneLine, sameWords, shorten } from "./prose.ts";
import { drillLine, relatedTypesOf } from "./related.ts";
import { writeRequest } from "./request.ts";
import { writeResponses } from "./responses.ts";

/** An endpoint that fits in this many tokens is shown whole. */
const WHOLE_TOKENS = 700;
/** A larger one keeps its request, and its responses take what is left of this. */
const AIM_TOKENS = 470;
const MIN_RESPONSE_TOKENS = 160;
const REQUEST_TOKENS = { usual: 450, most: 3500 };
const FULL_TOKENS = 4000;

export function documentEndpoint(operation: Operation, isFull: boolean): DocumentationReply {
  const { spec, id, name, method, path, isWebhook } = operation;
  const servers = serversOf(spec, operation);
  const security = securityOf(operation);
  const credentials = security?.find((way) => way.length > 0) ?? [];
  const curl = isWebhook ? "" : codeBlock("sh", curlFor(operation, servers[0] ?? "", credentials));
  const sources = idSources(operation, isFull);
  const where = isWebhook ? "Webhook: the API sends this request to you." : serverLine(servers, isFull);
  const facts = spec.isFromCode
    ? linesFromCode(operation, security, isFull)
    : `${where}\n${authLine(security, isFull)}`;

  const { intro, input, output } = writeParts(operation, estimateTokens(facts + curl + sources.text), isFull);
  const writers = [input.writer, output.writer];
  const isShortened = !isFull && (intro.isCut || writers.some((writer) => writer.isShortened));
  const block = ({ text }: Written) => text && codeBlock("ts", text);
  const tabs = [
    { name: "", content: [intro.text, facts].filter(Boolean).join("\n\n") },
    { name: "Request", content: [block(input), sources.text].filter(Boolean).join("\n") },
    { name: "Responses", content: block(output) },
    { name: "", content: [curl, drillLine(writers, isShortened ? id : undefined)].filter(Boolean).join("\n") },
  ];
  return {
    id,
    name,
    source: spec.source,
    method,
    path,
    operation: isWebhook ? undefined : identityOf(operation),
    // The closing tab has no name, which tells the supervisor where this contract ends.
    tabs: tabs.filter(({ name, content }) => content || !name),
    relatedTypes: relatedTypesOf(writers),
    relatedEndpoints: sources.producers.map((producer) => ({ name: producer.name, id: producer.id })),
  };
}

export function identityOf(operation: Operation): ApiOperation {
  const { method, path, name, hasOperationId, service } = operation;
  return { method, path, basePaths: basePathsOf(operation), operationId: hasOperationId ? name : undefined, service };
}

/** The parts that can shrink, given the tokens that the rest takes. */
function writeParts(operation: Operation, fixed: number, isFull: boolean) {
  const { spec, isWebhook } = operation;
  const request = (steps: Steps) =>
    fit(spec, isWebhook ? "response" : "request", steps, (writer) => writeRequest(operation, writer));
  const responses = (steps: Steps, isRoomy: boolean) =>
    fit(spec, "response", steps, (writer) => writeResponses(operation, writer, isRoomy));

  const roomy: Steps = isFull
    ? [whole(FULL_TOKENS), ...narrowing(FULL_TOKENS / 2, FULL_TOKENS)]
    : [whole(WHOLE_TOKENS)];
  const all = {
    intro: introOf(operation, isFull ? 8000 : 1200),
    input: request(roomy),
    output: responses(roomy, true),
  };
  if (isFull || fixed + estimateTokens(all.intro.text) + all.input.tokens + all.output.tokens <= WHOLE_TOKENS)
    return all;

  const intro = introOf(operation, 280);
  const input = request([whole(200), ...narrowing(REQUEST_TOKENS.usual, REQUEST_TOKENS.most)]);
  const left = Math.max(MIN_RESPONSE_TOKENS, AIM_TOKENS - fixed - estimateTokens(intro.text) - input.tokens);
  return { intro, input, output: responses(responseSteps(left), false) };
}

function responseSteps(tokens: number): Steps {
  const lean = { depth: 1, prose: 0, choices: 8, fields: 400, names: 4, tokens };
  const outlines = [40, 24, 12].map((names) => ({ ...lean, depth: 0, choices: 6, names }));
  return [
    whole(tokens),
    { ...lean, depth: 2, prose: 70 },
    { ...lean, prose: 70 },
    { ...lean, depth: 2 },
    lean,
    ...outlines,
  ];
}

function introOf({ summary, description, deprecated }: Operation, length: number) {
  const title = shorten(summary, length);
  const about = shorten(description, length);
  const repeats = sameWords(title.text, about.text) || about.text.startsWith(title.text);
  const lines = [deprecated ? "**Deprecated.**" : "", repeats ? "" : title.text, about.text];
  if (about.isCut) lines.push(accessSentence(description, about.text));
  return { text: lines.filter(Boolean).join("\n"), isCut: title.isCut || about.isCut };
}

/** Says which operations give the ids that this one needs. */
function idSources(operation: Operation, isFull: boolean) {
  const all = dependenciesOf(operation);
  const chosen = [...all.filter(({ required }) => required), ...all.filter(({ required }) => !required)];
  const producers = new Set<Operation>();
  const lines = chosen.slice(0, isFull ? 20 : 4).map(({ name, producers: ranked }) => {
    const shown = ranked
      .slice(0, isFull ? 4 : 2)
      .filter((each, index) => isFull || index === 0 || each.path.length < 24);
    for (const producer of shown) producers.add(producer);
    const named = shown.map((each) => `\`${routeOf(each)}\` (${each.name})`);
    return oneLine(`\`${name}\` comes from ${named.join(" or ")}.`);
  });
  return { text: lines.join("\n"), producers: [...producers] };
}
