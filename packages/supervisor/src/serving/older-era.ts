import { isObject, type JsonObject } from "@docent/common/json";

/** The newer era allows any JSON as a tool's `structuredContent`. The older wants an object, as the SDK wraps it. */
export function forOlderEra(result: JsonObject): JsonObject {
  const { structuredContent: value, content } = result;
  if (value === undefined || isObject(value)) return result;
  const parts = Array.isArray(content) ? content : [];
  const hasText = parts.some((part) => isObject(part) && part.type === "text");
  return {
    ...result,
    content: hasText ? parts : [...parts, { type: "text", text: JSON.stringify(value) }],
    structuredContent: { result: value },
  };
}
