import type { Assign, TypeName } from "../../languages/sketch/code.ts";
import type { DeclaredParameter } from "../router.ts";
import { knownText } from "../running/texts.ts";
import { eachOf, entryOf, type Opaque, type Table, type TypeRef, type Value } from "../running/values.ts";
import { fieldsOf } from "./fields.ts";

/** Schemas that share parts grow many times over when they are written out. */
export const MAX_SCHEMA_DEPTH = 6;

const LIBRARIES =
  /^(?:zod|@hono\/zod-openapi|@sinclair\/typebox|typebox|@fastify\/type-provider-typebox|valibot|yup|joi)\b/;
const PRIMITIVES: Record<string, string> = {
  string: "string",
  number: "number",
  integer: "int",
  boolean: "boolean",
  date: "Date",
};
const KEEPS_SHAPE =
  /^(?:min|max|length|int|positive|nonnegative|nonempty|gte?|lte?|regex|email|url|uuid|cuid2?|datetime|strict|strip|passthrough|refine|superRefine|transform|pipe|brand|readonly|openapi|meta|required)$/;

const named = (name: string, more: Partial<TypeName> = {}): TypeName => ({ name, line: 0, ...more });
/** A schema that cannot be read may allow a field to be left out. */
const UNKNOWN = named("unknown", { isOptional: true });

/** A type, with the description that its schema gives. */
type Described = TypeName & { doc?: string };

/** The type that a JSON Schema describes, or a schema of Zod, TypeBox or their like. Undefined where it is not known. */
export function typeOfSchema(schema: Value | undefined, path: string): TypeRef | undefined {
  const type = typeOf(schema, 0);
  return type.name === "unknown" ? undefined : { type, path };
}

/** Each field of an object's schema as a parameter. */
export function parametersOfSchema(
  schema: Value | undefined,
  place: DeclaredParameter["in"],
  path: string,
): DeclaredParameter[] {
  return fieldsOf(typeOf(schema, 0).fields ?? [], path).map((field) => {
    const isKnown = field.isRequired || field.type?.type.name !== "unknown";
    return { ...field, in: place, isRequired: isKnown ? field.isRequired : undefined };
  });
}

function typeOf(schema: Value | undefined, depth: number): Described {
  if (depth > MAX_SCHEMA_DEPTH) return UNKNOWN;
  if (schema?.is === "table") return ofJsonSchema(schema, depth);
  return schema?.is === "opaque" && LIBRARIES.test(schema.outside ?? "") ? ofBuilder(schema, depth) : UNKNOWN;
}

function fieldsIn(shape: Value | undefined, depth: number): Assign[] {
  return [...(shape?.is === "table" ? shape.entries : [])].map(([name, schema]) => {
    const type = typeOf(schema, depth + 1);
    return { is: "assign", target: { is: "name", name, line: 0 }, type, doc: type.doc };
  });
}

const withOptional = (field: Assign, isOptional: true | undefined): Assign => ({
  ...field,
  type: { ...(field.type ?? UNKNOWN), isOptional },
});
const optional = (field: Assign) => withOptional(field, true);

function choiceOf(options: Value | undefined): TypeName {
  const texts = eachOf(options).map((one) => (one.is === "text" && !one.kind ? one.text : undefined));
  if (texts.length === 0 || texts.includes(undefined)) return UNKNOWN;
  return named("union", { args: texts.map((literal) => named("string", { literal })) });
}

function ofJsonSchema({ entries }: Table, depth: number): Described {
  const doc = knownText(entries.get("description"));
  const kind = knownText(entries.get("type")) ?? "";
  if (entries.has("enum")) return { ...choiceOf(entries.get("enum")), doc };
  if (kind === "array") return { ...named("list", { args: [typeOf(entries.get("items"), depth + 1)] }), doc };
  if (!entries.has("properties")) return { ...named(PRIMITIVES[kind] ?? "unknown"), doc };
  const required = eachOf(entries.get("required")).map(knownText);
  const fields = fieldsIn(entries.get("properties"), depth);
  return {
    ...named("object", {
      fields: fields.map((one) => (required.includes(one.target.name) ? withOptional(one, undefined) : optional(one))),
    }),
    doc,
  };
}

/** Of a call such as `z.string().optional()`, the last step is read, and then what that was called on. */
function ofBuilder({ outside = "", given = [] }: Opaque, depth: number): Described {
  const step = /(\w+)\(\)$/.exec(outside.slice(-60))?.[1]?.replace(/^\w/, (first) => first.toLowerCase()) ?? "";
  const [receiver, first, second] = given;
  const isChained = receiver?.is === "opaque" && receiver.outside?.endsWith("()");
  const before = typeOf(isChained ? receiver : first, isChained ? depth : depth + 1);
  if (step === "nullable" || step === "nullish")
    return { ...named("union", { args: [before, named("null")] }), isOptional: before.isOptional, doc: before.doc };
  if (/^(?:optional|default|catch)$/.test(step)) return { ...before, isOptional: true };
  if (step === "array") return named("list", { args: [before] });
  if (step === "describe" || step === "description") return { ...before, doc: knownText(first) };
  if (isChained) return changed(before, step, first, depth);
  if (/^(?:strictO|looseO|o)bject$/.test(step)) return named("object", { fields: fieldsIn(first, depth) });
  if (/^(?:enum|literal|picklist)$/.test(step)) return choiceOf(first);
  if (step === "preprocess") return typeOf(second, depth + 1);
  const primitive = PRIMITIVES[step];
  return { ...(primitive ? named(primitive) : UNKNOWN), doc: knownText(entryOf(first, "description")) };
}

function changed(type: Described, step: string, argument: Value | undefined, depth: number): Described {
  if (KEEPS_SHAPE.test(step)) return type;
  const { fields } = type;
  if (!fields) return UNKNOWN;
  const isListed = ({ target }: Assign) => entryOf(argument, target.name) !== undefined;
  if (step === "partial")
    return { ...type, fields: fields.map((one) => (!argument || isListed(one) ? optional(one) : one)) };
  if (step === "pick" || step === "omit")
    return { ...type, fields: fields.filter((one) => isListed(one) === (step === "pick")) };
  const added =
    step === "extend" && argument?.is === "table" ? fieldsIn(argument, depth) : typeOf(argument, depth).fields;
  return added && /^(?:extend|merge|and)$/.test(step) ? { ...type, fields: [...fields, ...added] } : UNKNOWN;
}
