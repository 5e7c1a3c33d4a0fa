import type { SearchHit } from "@docent/common/api-routes";
import { DocentError } from "@docent/common/errors";
import type { ApiClient } from "./client.ts";
import { SOURCES_ROUTE } from "./http.ts";
import { collectHits } from "./pages.ts";
import { parseRequest } from "./requests.ts";
import { endpointsServing } from "./search.ts";
import {
  anyDocumentation,
  anySources,
  type Descriptor,
  type Documentation,
  describedSchema,
  descriptor,
} from "./shapes.ts";

export type ResourceType = "endpoint" | "schema";

export interface Resource {
  type: ResourceType;
  id: string;
  source?: string;
}

/** A resource whose type may be left open. */
export type Wanted = Partial<Resource> & { id: string };

// `toWellFormed` is missing from Node 20's types, and a lone surrogate would make the encoder throw.
const segment = (id: string) => encodeURIComponent(Buffer.from(id).toString());
const routeOf = ({ type, id, source }: Wanted) =>
  `/api/data/get/${type ?? "any"}/${segment(id)}${source ? `?source=${segment(source)}` : ""}`;
const hitType = (type: ResourceType) => (type === "endpoint" ? "rest" : "schema");

export function builtInDocumentation(client: ApiClient, resource: Wanted): Promise<Documentation> {
  return client.read(routeOf(resource), anyDocumentation);
}

/** Undefined where the daemon has nothing under that id. */
export async function intrigDocumentation(
  client: ApiClient,
  { type, id }: Resource,
): Promise<Documentation | undefined> {
  // The typed routes check no type: one invents text for the other's ids, and the other answers 500.
  const { body } = await client.request(`/api/data/get/${segment(id)}`, { mayFail: true });
  const known = descriptor.safeParse(body).data;
  if (known && known.type !== hitType(type)) {
    const actual = type === "endpoint" ? "schema" : "endpoint";
    const text = `"${id}" is the ${actual} ${known.name}. Call again with type "${actual}".`;
    throw new DocentError("RESOURCE_NOT_FOUND", text);
  }
  // A schema's 500 comes of its name, so asking again would only cost time.
  const reply = await client.request(routeOf({ type, id }), { mayFail: known?.type === "schema" });
  if (reply.status === 404 || reply.status === 400) return undefined;
  const found = reply.status >= 500 && known ? fromDescriptor(known) : client.parse(reply, anyDocumentation);
  if (type === "endpoint" && !found.method) return undefined;
  return {
    ...found,
    source: found.source || known?.source || (await sourceOf(client, type, found)),
    path: found.path?.startsWith("/") ? found.path : (found.requestUrl ?? found.path),
    relatedTypes: found.relatedTypes?.length ? found.relatedTypes : referencesOf(found),
  };
}

/** Intrig's id for `METHOD /path`, an operation id or a schema name. `hint` is a name that it may go by. */
export async function intrigIdOf(client: ApiClient, resource: Resource, hint?: string): Promise<string | undefined> {
  const { type, id, source } = resource;
  const request = type === "endpoint" ? parseRequest(id) : undefined;
  const matches = (hit: SearchHit) =>
    (!source || hit.source === source) &&
    (request ? hit.method === request.method && hit.path === request.path : hit.name === id);
  let hits = await findHits(client, type, hint ?? request?.path ?? id, matches);
  // A hint comes with the spec's own path, for which a looser match would be another endpoint.
  if (hits.length === 0 && request && !hint) hits = await endpointsServing(client, request, source);
  if (new Set(hits.map((hit) => `${hit.source} ${hit.method}`)).size < 2) return hits[0]?.id;
  const choices = hits.map((hit) => `${hit.id} (${hit.name}) in ${hit.source}`).join(", ");
  throw new DocentError("INVALID_INPUT", `"${id}" fits ${hits.length} items. Use one's id: ${choices}.`);
}

/** Intrig indexes no URL path, and misses names that start with a method, so the last resort is its whole list. */
async function findHits(client: ApiClient, type: ResourceType, words: string, fits: (hit: SearchHit) => boolean) {
  for (const query of [words, ""]) {
    const enough = (hits: SearchHit[]) => query !== "" || hits.length > 0;
    const hits = await collectHits(client, { query, type: hitType(type) }, fits, enough);
    if (hits.length > 0) return hits;
  }
  return [];
}

/** For a daemon that names a resource's source only in its searches. */
async function sourceOf(client: ApiClient, type: ResourceType, { id, name }: Documentation) {
  const [only, ...others] = (await client.read(SOURCES_ROUTE, anySources)).sources;
  const [hit] = await findHits(client, type, name, (each) => each.id === id);
  return hit?.source ?? (others.length === 0 ? only?.id : undefined);
}

/** The schemas that one refers to, which Intrig leaves out. A name serves as an id. */
function referencesOf({ name, jsonSchema }: Documentation) {
  const references = JSON.stringify(jsonSchema ?? {}).matchAll(/"\$ref":"#\/components\/schemas\/([^"/\\]+)"/g);
  const names = new Set([...references].flatMap(([, each]) => (each && each !== name ? each : [])));
  return [...names].map((each) => ({ name: each, id: each }));
}

/** The schema route fails on many names, such as those with a hyphen, while this one still has the schema. */
function fromDescriptor({ id, name, type, source, data }: Descriptor): Documentation {
  const named = (schema: string | undefined) => (schema ? { name: schema, id: schema } : undefined);
  return {
    id,
    name,
    source,
    description: describedSchema.safeParse(data?.schema).data?.description ?? data?.description,
    method: data?.method,
    path: data?.requestUrl,
    contentType: data?.contentType,
    requestBody: named(data?.requestBody),
    response: named(data?.response),
    jsonSchema: data?.schema,
    variables: data?.variables ?? [],
    tabs: [],
    notes: type === "rest" ? ["Intrig's daemon failed to write this endpoint's hook documentation."] : undefined,
  };
}
