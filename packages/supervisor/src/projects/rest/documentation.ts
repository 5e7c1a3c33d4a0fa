import type { SearchHit } from "@docent/common/api-routes";
import { DocentError } from "@docent/common/errors";
import { isObject } from "@docent/common/json";
import type { ApiClient } from "./client.ts";
import { searchDaemon } from "./search.ts";
import { anyDocumentation, type Descriptor, type Documentation, descriptor } from "./shapes.ts";

export type ResourceType = "endpoint" | "schema";

export interface Resource {
  type: ResourceType;
  id: string;
  source?: string;
}

// `toWellFormed` is missing from Node 20's types, and a lone surrogate would make the encoder throw.
const segment = (id: string) => encodeURIComponent(Buffer.from(id).toString());
const routeOf = ({ type, id, source }: Resource) =>
  `/api/data/get/${type}/${segment(id)}${source ? `?source=${segment(source)}` : ""}`;

export function builtInDocumentation(client: ApiClient, resource: Resource): Promise<Documentation> {
  return client.read(routeOf(resource), anyDocumentation);
}

/** Undefined where the daemon has nothing under that id. */
export async function intrigDocumentation(
  client: ApiClient,
  { type, id }: Resource,
): Promise<Documentation | undefined> {
  // The typed routes check no type: one invents text for the other's ids, and the other answers 500.
  const known = descriptor.safeParse((await client.request(`/api/data/get/${segment(id)}`)).body).data;
  const actual = known && (known.type === "rest" ? "endpoint" : "schema");
  if (actual && actual !== type) {
    throw new DocentError(
      "RESOURCE_NOT_FOUND",
      `"${id}" is the ${actual} ${known?.name}. Call again with type "${actual}".`,
    );
  }
  const reply = await client.request(routeOf({ type, id }));
  if (reply.status === 404) return undefined;
  if (reply.status >= 500 && known) return fromDescriptor(known);
  const found =
    reply.status >= 500
      ? await client.read(routeOf({ type, id }), anyDocumentation)
      : client.parse(reply, anyDocumentation);
  if (type === "endpoint" && !found.method) return undefined;
  const source =
    found.source ?? known?.source ?? (await findHit(client, type, found.name, (hit) => hit.id === id))?.source;
  return { ...found, source, path: found.requestUrl ?? found.path };
}

/** Intrig's id for `METHOD /path`, an operation id or a schema name. */
export async function intrigIdOf(client: ApiClient, { type, id, source }: Resource): Promise<string | undefined> {
  const [, method, path] = /^([A-Za-z]+)\s+(\/\S*)$/.exec(id) ?? [];
  const matches = (hit: SearchHit) =>
    (!source || hit.source === source) &&
    (path ? hit.method === method?.toUpperCase() && hit.path === path : hit.name === id);
  return (await findHit(client, type, path ?? id, matches))?.id;
}

async function findHit(client: ApiClient, type: ResourceType, query: string, matches: (hit: SearchHit) => boolean) {
  const { data } = await searchDaemon(client, { query, type: type === "endpoint" ? "rest" : "schema", limit: 100 });
  return data.find(matches);
}

/** The schema route fails on many names, such as those with a hyphen, while this one still has the schema. */
function fromDescriptor({ id, name, source, data }: Descriptor): Documentation {
  const described = isObject(data?.schema) ? data.schema.description : data?.description;
  const description = typeof described === "string" ? described : undefined;
  return {
    id,
    name,
    source,
    description,
    method: data?.method,
    path: data?.requestUrl,
    jsonSchema: data?.schema,
    tabs: [],
    variables: [],
  };
}
