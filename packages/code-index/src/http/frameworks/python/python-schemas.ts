import { lastName } from "../../../languages/expressions.ts";
import { type Assign, type CallCode, dottedName, type TypeName } from "../../../languages/sketch/code.ts";
import { lineageOf, memberOf } from "../../running/members.ts";
import type { Run } from "../../running/run.ts";
import { knownText } from "../../running/texts.ts";
import { type Class, eachOf, type TypeRef, type Value } from "../../running/values.ts";

const TYPES: [RegExp, string][] = [
  [/^(?:Char|Email|Slug|Str|String)$/, "string"],
  [/^Int(?:eger)?$/, "int"],
  [/^(?:Float|Number)$/, "float"],
  [/^Bool(?:ean)?$/, "bool"],
  [/^Date$/, "date"],
  [/^DateTime$/, "datetime"],
  [/^UUID$/, "UUID"],
  [/^(?:URL|Url)$/, "URL"],
  [/^List$/, "list"],
];

/** Whether the schema is that of what is sent to the server, or of what it sends back. */
export type Direction = "in" | "out";

function fieldOf(name: string, call: CallCode | undefined, direction: Direction, isStrict: boolean): Assign[] {
  const option = (wanted: string) => {
    const value = call?.args.find((one) => one.name === wanted)?.value;
    return value?.is === "literal" ? value.text : undefined;
  };
  const hiding = direction === "in" ? ["read_only", "dump_only"] : ["write_only", "load_only"];
  const kind = lastName((call && dottedName(call.callee)) ?? "").replace(/Field$/, "");
  const isComputed = direction === "in" && /^(?:SerializerMethod|ReadOnly)$/.test(kind);
  if (isComputed || hiding.some((one) => option(one) === "true")) return [];
  const hasDefault = !call || call.args.some((one) => one.name === "default");
  const isRequired = option("required") === undefined ? isStrict && !hasDefault : option("required") === "true";
  const type: TypeName = { name: TYPES.find(([pattern]) => pattern.test(kind))?.[1] ?? "unknown", line: 0 };
  if (!isRequired) type.isOptional = true;
  return [
    { is: "assign", target: { is: "name", name: option("data_key") ?? name, line: 0 }, type, doc: option("help_text") },
  ];
}

async function fieldsOfSchema(schema: Class, direction: Direction, run: Run): Promise<Assign[]> {
  const lineage = await lineageOf(schema, run);
  const calls = new Map<string, CallCode>();
  for (const holder of lineage.toReversed()) {
    for (const member of holder.is === "class" ? holder.code.members : []) {
      if (member.is === "assign" && member.value?.is === "call") calls.set(member.target.name, member.value);
    }
  }
  const meta = await memberOf(schema, "Meta", run);
  const listed = async (name: string) =>
    eachOf(meta && (await memberOf(meta, name, run))).flatMap((one) => knownText(one) ?? []);
  const chosen = (await listed("fields")).filter((name) => name !== "__all__");
  const hidden = direction === "in" ? await listed("read_only_fields") : [];
  // A field of REST framework is required unless it says otherwise, and one of marshmallow is not.
  const isStrict = lineage.some((one) => one.is === "opaque" && one.outside?.startsWith("rest_framework"));
  const names = (chosen.length > 0 ? chosen : [...calls.keys()]).filter((name) => !hidden.includes(name));
  return names.flatMap((name) => fieldOf(name, calls.get(name), direction, isStrict));
}

/** The type that a serializer of REST framework or a schema of marshmallow describes. Undefined where it is not known. */
export async function typeOfSerializer(
  value: Value | undefined,
  direction: Direction,
  run: Run,
): Promise<TypeRef | undefined> {
  const schema = value?.is === "instance" ? value.of : value;
  if (schema?.is !== "class") return undefined;
  // Such a hook may send anything, as when it puts an envelope around the fields.
  const changing = direction === "in" ? /^(?:pre_load|to_internal_value)$/ : /^(?:post_dump|to_representation)$/;
  for (const holder of await lineageOf(schema, run)) {
    const methods = holder.is === "class" ? holder.code.members.filter((one) => one.is === "function") : [];
    const names = methods.flatMap(({ name, marks = [] }) => [name, ...marks.map(({ callee }) => dottedName(callee))]);
    if (names.some((name) => changing.test(lastName(name ?? "")))) return undefined;
  }
  const fields = await fieldsOfSchema(schema, direction, run);
  const type: TypeName = { name: "object", fields, line: 0 };
  const isMany = value?.is === "instance" && knownText(value.fields.get("many")) === "true";
  if (fields.length === 0) return undefined;
  return { type: isMany ? { name: "list", args: [type], line: 0 } : type, path: schema.scope.path };
}
