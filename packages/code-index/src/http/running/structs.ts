import { folderOf } from "../../languages/path-index.ts";
import type { Code, TableCode } from "../../languages/sketch/code.ts";
import { evaluate, evaluateItems } from "./evaluate.ts";
import { lineageOf } from "./members.ts";
import type { Run } from "./run.ts";
import type { Scope } from "./scope.ts";
import { type Arguments, type Class, type Closure, opaque, type TypeRef, type Value } from "./values.ts";

/** The value of a struct's literal, as Go and Rust write it. One of the repository's own type is an object of that. */
export async function evaluateStruct(code: TableCode, scope: Scope, run: Run): Promise<Value> {
  const written = code.type && { type: code.type, path: scope.path };
  return structOf(code, written, scope, run);
}

async function structOf(code: TableCode, ref: TypeRef | undefined, scope: Scope, run: Run): Promise<Value> {
  const found = ref && !ref.type.fields ? await run.classNamed(ref) : undefined;
  const alias = found?.code.alias;
  if (found && alias?.name === "list") {
    const held = alias.args?.[0] && { type: alias.args[0], path: found.scope.path };
    const items: Value[] = [];
    for (const { value } of code.items) {
      const isUntyped = value.is === "table" && !value.type;
      items.push(await (isUntyped ? structOf(value, held, scope, run) : evaluate(value, scope, run)));
    }
    return { is: "list", items };
  }
  const given = await evaluateItems(code.items, scope, run);
  const meant = found && alias ? await run.classNamed({ type: alias, path: found.scope.path }) : found;
  const isStruct = found && meant && !meant.code.alias && meant.code.kind !== "interface";
  if (isStruct) return { is: "instance", of: found, fields: fieldsFrom(given, meant.code.members) };
  if (code.items.length === 0) return { ...opaque(), type: ref };
  return { is: "table", entries: fieldsFrom(given, ref?.type.fields ?? []), type: ref };
}

/** Values without names fill the fields in their order, where there is one for each. */
function fieldsFrom({ args, named }: Arguments, members: Code[]): Map<string, Value> {
  const names = members.flatMap((member) => (member.is === "assign" ? member.target.name : []));
  if (named.size > 0 || args.length !== names.length) return named;
  return new Map(names.map((name, at) => [name, args[at] ?? opaque(name)]));
}

/** A method that is written outside its type, in the same folder, for that type or for one that it embeds. */
export async function outerMethodOf(type: Class, name: string, run: Run): Promise<Closure | undefined> {
  for (const holder of await lineageOf(type, run)) {
    if (holder.is !== "class") continue;
    const all = await run.sources.definitions(`${holder.code.name}.${name}`);
    const method = await run.valueOf(all.find(({ path }) => folderOf(path) === folderOf(holder.scope.path)));
    if (method?.is === "function" && method.code.owner) return method;
  }
  return undefined;
}
