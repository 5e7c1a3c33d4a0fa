import { STATUS_CODES } from "node:http";
import type { Declared, DeclaredParameter } from "../router.ts";
import type { TypeRef } from "../running/values.ts";

/** What a handler's parameters take from a request, as it is collected. */
export interface Inputs extends Required<Pick<Declared, "parameters" | "queryTypes" | "mayTakeMore">> {
  body?: TypeRef;
  /** The fields of a form. */
  fields: Omit<DeclaredParameter, "in">[];
  isMultipart: boolean;
}

export const emptyInputs = (): Inputs => ({
  parameters: [],
  queryTypes: [],
  mayTakeMore: false,
  fields: [],
  isMultipart: false,
});

export function bodyOf({ body, fields, isMultipart, mayTakeMore }: Inputs): Declared["body"] {
  if (body) return { type: body };
  if (fields.length > 0)
    return { fields, media: isMultipart ? "multipart/form-data" : "application/x-www-form-urlencoded" };
  return mayTakeMore ? undefined : null;
}

/** `204` for `NO_CONTENT` or `NoContent`. */
export function statusNamed(name: string): string | undefined {
  const letters = (words = "") => words.replace(/[\W_]/g, "").toLowerCase();
  return Object.keys(STATUS_CODES).find((status) => letters(STATUS_CODES[status]) === letters(name));
}
