import type { JsonObject } from "@docent/common/json";
import type { References } from "../loading/references.ts";
import type { Shape } from "./shape.ts";

/** One spec, with Swagger 2.0 and OpenAPI 3 read into the same terms. Schemas stay as written, and are read lazily. */
export interface Spec {
  source: string;
  /** What ids are made from: it stays the same when the source is renamed to avoid a clash. */
  key: string;
  url: URL;
  title: string;
  isSwagger: boolean;
  /** The code index wrote it, so what it leaves out is unknown and not absent. */
  isFromCode: boolean;
  root: JsonObject;
  refs: References;
  operations: Operation[];
  schemas: NamedSchema[];
  /** From a schema's node to its name. */
  names: Map<unknown, NamedSchema>;
  shapes: Map<JsonObject, Shape>;
  warnings: string[];
}

export interface Operation {
  type: "rest";
  spec: Spec;
  id: string;
  /** The operation id, or one made from the method and path. */
  name: string;
  hasOperationId: boolean;
  method: string;
  /** The URL template, or a webhook's name. */
  path: string;
  isWebhook: boolean;
  /** For an endpoint that was read from code: the folder of the service that has it. */
  service: string | undefined;
  summary: string;
  description: string;
  tags: string[];
  deprecated: boolean;
  parameters: Parameter[];
  body: Body | undefined;
  /** References that could not be followed, each with its cause. */
  gaps: string[];
  node: JsonObject;
  pathItem: JsonObject;
}

export interface Parameter {
  name: string;
  in: string;
  required: boolean;
  schema: unknown;
  node: JsonObject;
}

export interface Media {
  type: string;
  schema: unknown;
  node: JsonObject;
}

export interface Body {
  required: boolean;
  description: string;
  content: Media[];
}

export interface ApiResponse {
  status: string;
  description: string;
  content: Media[];
  node: JsonObject;
}

export interface NamedSchema {
  type: "schema";
  spec: Spec;
  id: string;
  name: string;
  node: unknown;
}

export type Item = Operation | NamedSchema;

export const routeOf = ({ method, path }: Operation) => `${method} ${path}`;

/** Whether a request with this method may reach the operation. No method stands for all. */
export function accepts(operation: Operation, method: string | undefined): boolean {
  return method === undefined || operation.method === method || operation.method === "ANY";
}
