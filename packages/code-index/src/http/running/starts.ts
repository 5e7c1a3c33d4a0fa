import type { Code } from "../../languages/sketch/code.ts";
import type { Place } from "./call.ts";
import { instanceOf } from "./members.ts";
import type { Module } from "./modules.ts";
import type { Class, Closure } from "./values.ts";

/** The functions of a file that no other function of it holds: its own, its classes' and those in its objects. */
export async function functionsOf(module: Module): Promise<Closure[]> {
  const { run, scope, path } = module;
  const found: Closure[] = [];
  async function visit(code: Code, holder?: Class): Promise<void> {
    if (code.is === "function") {
      const type = code.owner ? await run.classNamed({ type: code.owner, path }) : holder;
      found.push({ is: "function", code, scope, holder: type, self: type && instanceOf(type, run) });
    } else if (code.is === "class") {
      const type = module.valueOf(code);
      for (const member of code.members) await visit(member, type.is === "class" ? type : undefined);
    } else if (code.is === "assign" && code.value) await visit(code.value, holder);
    else if (code.is === "table") for (const { value } of code.items) await visit(value, holder);
    else if (code.is === "group" && code.namespace !== "test") for (const part of code.parts) await visit(part, holder);
  }
  for (const code of module.code) await visit(code);
  return found;
}

export function placeOf(value: Closure | Class): Place {
  const { code, scope } = value;
  const holder = value.is === "function" ? value.holder?.code.name : undefined;
  const name = code.name && [holder, code.name].filter(Boolean).join(".");
  return { path: scope.path, line: code.line, end: code.end, name };
}

/** A function that does little but return something, as one does that builds a path. */
export function isSmall({ code }: Closure): boolean {
  return code.body.length <= 4 && code.end - code.line <= 25 && code.body.at(-1)?.is === "return";
}
