import { type ApiSource, documentationReply, type SearchHit, sourcesReply } from "@docent/common/api-routes";
import { z } from "zod";

// Reads both the shapes of Intrig's specification and those that its daemon really sends.

const text = z.string().optional().catch(undefined);
const DESCRIPTION_LENGTH = 160;

const intrigSources = z.array(z.object({ id: z.string(), name: text, specUrl: text }));

export const anySources = z.union([
  sourcesReply,
  intrigSources.transform((list) => ({
    sources: list.map(({ id, name, specUrl = "" }): ApiSource => ({ id, url: specUrl, type: "openapi", title: name })),
    notes: undefined,
  })),
]);

/** A search hit, or the reply of `/api/data/get/{id}`. */
export const descriptor = z.object({
  id: z.string(),
  name: z.string(),
  type: z.enum(["rest", "schema"]),
  source: z.string(),
  description: text,
  path: text,
  method: text,
  data: z
    .object({ method: text, requestUrl: text, summary: text, description: text, schema: z.unknown().optional() })
    .optional(),
});
export type Descriptor = z.infer<typeof descriptor>;

export const anySearch = z.object({
  data: z.array(descriptor),
  total: z.number(),
  totalPages: z.number().optional(),
  notes: z.array(z.string()).optional(),
});

export const anyDocumentation = documentationReply.extend({
  tabs: documentationReply.shape.tabs.default([]),
  description: text,
  requestUrl: text,
  contentType: text,
  jsonSchema: z.unknown().optional(),
  requestBody: z.object({ name: z.string(), id: z.string() }).optional().catch(undefined),
  response: z.object({ name: z.string(), id: z.string() }).optional().catch(undefined),
  variables: z
    .array(
      z.object({ name: z.string(), in: text, relatedType: z.object({ name: z.string(), id: z.string() }).optional() }),
    )
    .catch([]),
});
export type Documentation = z.infer<typeof anyDocumentation>;

export const emptyIndex = z.object({ total: z.literal(0) });

/** Where a hit has `data`, its own `path` is one for generated code and not the URL. */
export function toHit({ id, name, type, source, description, path, method, data }: Descriptor): SearchHit {
  const described = z.object({ description: z.string() }).safeParse(data?.schema).data?.description;
  const about = (data?.summary || data?.description || description || described)?.replace(/\s+/g, " ").trim();
  const short = about && about.length > DESCRIPTION_LENGTH ? `${about.slice(0, DESCRIPTION_LENGTH - 1)}…` : about;
  const route = type === "rest" && { path: data?.requestUrl ?? path, method: (data?.method ?? method)?.toUpperCase() };
  return { id, name, type, source, description: short || undefined, ...route };
}
