import type { Database } from "@docent/retrieval/sqlite";
import * as z from "zod";
import { storedBlob } from "../rows.ts";

const jsonRow = z.object({ json: z.string() });

export const BLOB_JSON = "json_array(blobs.id, blobs.key, blobs.chunk_count, blobs.skipped)";
export const storedBlobs = z.array(storedBlob);

/** Joins each range of a scope, bound as the JSON of `Scope.ranges`, to the rows whose `column` lies in it. */
export function inScope(table: string, column: string, parameter: string): string {
  return `json_each(${parameter}) AS range CROSS JOIN ${table}
    ON ${table}.${column} BETWEEN range.value ->> 'first' AND range.value ->> 'last'`;
}

/** Many rows cross into JavaScript far sooner as one JSON text than one by one. */
export function selectJson<Value>(
  database: Database,
  type: z.ZodType<Value>,
  sql: string,
  ...values: (string | number)[]
): Value {
  return type.parse(JSON.parse(database.get(jsonRow, sql, ...values)?.json ?? "null"));
}
