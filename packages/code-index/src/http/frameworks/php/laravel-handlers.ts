import { allIn, type Code, dottedName } from "../../../languages/sketch/code.ts";
import { fieldTree, type NestedField } from "../../document/field-tree.ts";
import type { Declared } from "../../router.ts";
import { lineageOf } from "../../running/members.ts";
import type { Run } from "../../running/run.ts";
import type { Closure } from "../../running/values.ts";
import { declaredInput } from "../request-input.ts";
import { descriptionOf } from "./php-classes.ts";

const TYPES_BY_RULE = new Map(
  Object.entries({
    string: "string",
    email: "string",
    integer: "int",
    numeric: "number",
    boolean: "boolean",
    array: "list",
    uuid: "UUID",
    url: "URL",
    file: "UploadedFile",
    image: "UploadedFile",
  }),
);

/** The fields of a table of rules, such as `["tags.*" => "required|string"]`. */
function fieldsIn(code: Code): NestedField[] {
  if (code.is !== "table") return [];
  return code.items.flatMap(({ name, key, value }) => {
    if (name === undefined || key) return [];
    const written = value.is === "list" ? value.items.map((item) => item.value) : [value];
    const rules = written.flatMap((one) => (one.is === "literal" ? one.text.split("|") : []));
    const type = rules.map((rule) => TYPES_BY_RULE.get(rule)).find(Boolean);
    return { way: name.split("."), type, isRequired: rules.includes("required") && !rules.includes("sometimes") };
  });
}

/** The tables that a method `rules` returns, also by way of a variable or `array_merge`. */
function tablesIn(code: Code): Code[] {
  if (code.is === "table") return [code];
  if (code.is === "group") return code.parts.flatMap(tablesIn);
  if (code.is === "return" || code.is === "assign") return code.value ? tablesIn(code.value) : [];
  const merges = code.is === "call" && dottedName(code.callee)?.startsWith("array_merge");
  return merges ? code.args.flatMap(({ value }) => tablesIn(value)) : [];
}

/** The rules of the form requests that a handler takes, with those of a base that they ask for. */
async function formRules({ code, scope }: Closure, run: Run): Promise<NestedField[]> {
  const fields: NestedField[] = [];
  for (const { type } of code.parameters) {
    const request = type && (await run.classNamed({ type, path: scope.path }));
    const lineage = request ? await lineageOf(request, run) : [];
    if (!lineage.some((one) => (one.is === "class" ? one.code.name : one.name).endsWith("Request"))) continue;
    for (const member of lineage.flatMap((one) => (one.is === "class" ? one.code.members : []))) {
      if (member.is !== "function" || member.name !== "rules") continue;
      fields.push(...member.body.flatMap(tablesIn).flatMap(fieldsIn));
      if (!allIn(member.body).some((one) => dottedName(one) === "super.rules")) break;
    }
  }
  return fields;
}

/** What a handler validates or reads itself. */
function fieldsRead({ code }: Closure): NestedField[] {
  const request = code.parameters.find(({ type }) => type?.name.endsWith("Request"))?.name ?? "request";
  return allIn(code.body).flatMap((one) => {
    if (one.is !== "call" || one.callee.is !== "member") return [];
    const { callee, args } = one;
    const validates = callee.name === "validate" || dottedName(callee) === "Validator.make";
    if (validates)
      return args
        .slice(0, callee.name === "make" || dottedName(callee.of) === "this" ? 2 : 1)
        .slice(-1)
        .flatMap(({ value }) => fieldsIn(value));
    const key = args[0]?.value;
    const reads =
      dottedName(callee.of) === request && /^(?:input|get|post|string|integer|boolean|file)$/.test(callee.name);
    return reads && key?.is === "literal" ? [{ way: key.text.split("."), type: TYPES_BY_RULE.get(callee.name) }] : [];
  });
}

function queryNames({ code }: Closure): string[] {
  return allIn(code.body).flatMap((one) => {
    const key = one.is === "call" && dottedName(one.callee) === "request.query" ? one.args[0]?.value : undefined;
    return key?.is === "literal" ? key.text : [];
  });
}

export async function describeLaravelHandler(
  handler: Closure,
  methods: string[],
  path: string,
  run: Run,
): Promise<Declared> {
  const fields = [...(await formRules(handler, run)), ...fieldsRead(handler)];
  const input = declaredInput(fieldTree(fields, handler.scope.path), methods, path);
  for (const name of queryNames(handler)) input.parameters?.push({ name, in: "query" });
  return { description: descriptionOf(handler), ...input };
}
