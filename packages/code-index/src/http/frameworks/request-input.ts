import type { Field } from "../document/fields.ts";
import { parametersIn } from "../paths.ts";
import type { Declared, DeclaredParameter } from "../router.ts";

/** Rails and Laravel merge the path, the query and the body, so the method says where the other fields are sent. */
export function declaredInput(fields: Field[], methods: string[], path: string): Declared {
  const others = fields.filter(({ name }) => !parametersIn(path).includes(name));
  const hasBody = methods.every((method) => /^(?:POST|PUT|PATCH)$/.test(method));
  if (hasBody) return { parameters: [], mayTakeMore: true, body: others.length > 0 ? { fields: others } : undefined };
  return { parameters: others.map((field): DeclaredParameter => ({ ...field, in: "query" })), mayTakeMore: true };
}
