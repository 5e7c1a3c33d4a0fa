import {
  type ApiSource,
  apiSource,
  documentationReply,
  related,
  type SearchHit,
  sourcesReply,
} from "@docent/common/api-routes";
import * as z from "zod";
import { listOf } from "../../calls/lenient-list.ts";

// Reads both the shapes of Intrig's specification and those that its daemon really sends.

const text = z.string().optional().catch(undefined);
const DESCRIPTION_LENGTH = 160;

const source = apiSource
  .extend({ url: text, type: text, name: text, specUrl: text })
  .transform(({ name, specUrl, ...rest }): ApiSource => {
    return { ...rest, url: rest.url ?? specUrl ?? "", type: rest.type ?? "openapi", title: rest.title ?? name };
  });

export const anySources = z.union([
  sourcesReply.extend({ sources: z.array(source) }),
  z.array(source).transform((sources) => ({ sources, notes: undefined })),
]);

const variables = listOf(z.object({ name: z.string(), in: text, relatedType: related.optional().catch(undefined) }));

/** A search hit, or the reply of `/api/data/get/{id}`. */
export const descriptor = z.object({
  id: z.string(),
  name: z.string(),
  type: z.enum(["rest", "schema"]),
  source: z.string().catch(""),
  description: text,
  path: text,
  method: text,
  data: z
    .object({
      method: text,
      requestUrl: text,
      summary: text,
      description: text,
      contentType: text,
      requestBody: text,
      response: text,
      variables: variables.catch([]),
      schema: z.unknown().optional(),
    })
    .optional()
    .catch(undefined),
});
export type Descriptor = z.infer<typeof descriptor>;

export const anySearch = z.object({
  data: z.array(descriptor),
  total: z.number().catch(0),
  totalPages: z.number().optional(),
  notes: z.array(z.string()).optional(),
});

export type SearchPage = z.infer<typeof anySearch>;

export const anyDocumentation = documentationReply.extend({
  source: text,
  method: text,
  path: text,
  tabs: listOf(documentationReply.shape.tabs.element).catch([]),
  relatedTypes: listOf(related).optional().catch(undefined),
  relatedEndpoints: listOf(related).optional().catch(undefined),
  description: text,
  requestUrl: text,
  contentType: text,
  jsonSchema: z.unknown().optional(),
  requestBody: related.optional().catch(undefined),
  response: related.optional().catch(undefined),
  variables: variables.catch([]),
});
export type Documentation = z.infer<typeof anyDocumentation>;

export const describedSchema = z.object({ description: z.string() });
export const emptyIndex = z.object({ total: z.literal(0) });

/** Where a hit has `data`, its own `path` is one for generated code and not the URL. */
export function toHit({ id, name, type, source, description, path, method, data }: Descriptor): SearchHit {
  const described = describedSchema.safeParse(data?.schema).data?.description;
  const about = (data?.summary || data?.description || description || described)?.replace(/\s+/g, " ").trim();
  const short = about && about.length > DESCRIPTION_LENGTH ? `${about.slice(0, DESCRIPTION_LENGTH - 1)}…` : about;
  const route = type === "rest" && { path: data?.requestUrl ?? path, method: (data?.method ?? method)?.toUpperCase() };
  return { id, name, type, source, description: short || undefined, ...route };
}
