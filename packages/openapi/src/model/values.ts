import { isObject, type JsonObject } from "@docent/common/json";

// Specs hold values of the wrong type, so each is read as the nearest thing that its author can have meant.

export const isTrue = (value: unknown) => value === true || (typeof value === "string" && /^(true|yes)$/i.test(value));

export function listOf(value: unknown): unknown[] {
  if (value === undefined || value === null) return [];
  return Array.isArray(value) ? value : [value];
}

export const stringsOf = (value: unknown): string[] =>
  listOf(value)
    .filter((item) => typeof item === "string" || typeof item === "number")
    .map(String);

export const objectOf = (value: unknown): JsonObject => (isObject(value) ? value : {});

export const entriesOf = (value: unknown): [string, unknown][] => (isObject(value) ? Object.entries(value) : []);
