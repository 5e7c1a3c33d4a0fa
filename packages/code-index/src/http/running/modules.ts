import type { Definition } from "../../graph/graph.ts";
import { type Assign, allIn, type ClassCode, type Code, type FunctionCode } from "../../languages/sketch/code.ts";
import { evaluate } from "./evaluate.ts";
import { instanceOf, memberOf } from "./members.ts";
import type { Run } from "./run.ts";
import { Scope } from "./scope.ts";
import { type Class, opaque, type Value } from "./values.ts";

type Declaration = Assign | FunctionCode | ClassCode;

function declaredName(code: Code): string | undefined {
  if (code.is === "assign") return code.target.name;
  return code.is === "class" || (code.is === "function" && !code.owner) ? code.name : undefined;
}

/** A file, whose top-level names get their values when they are first needed. */
export class Module {
  readonly scope: Scope;
  /** What the modules inside the file declare. Only the graph can tell which of several such a name means. */
  readonly namesInNamespaces = new Set<string>();
  readonly #declarations = new Map<string, Declaration>();
  readonly #values = new Map<FunctionCode | ClassCode, Value>();

  constructor(
    readonly path: string,
    readonly code: Code[],
    readonly run: Run,
  ) {
    this.scope = new Scope(path);
    const flatten = (parts: Code[]): Code[] =>
      parts.flatMap((part) => (part.is === "group" ? flatten(part.parts) : part));
    for (const part of flatten(code)) {
      if (part.is === "assign" && part.target.is === "name" && !this.#declarations.has(part.target.name)) {
        this.#declarations.set(part.target.name, part);
      } else if (part.is === "class" || (part.is === "function" && !part.owner))
        this.#declarations.set(part.name ?? "default", part);
    }
    for (const namespace of code.filter((part) => part.is === "group" && part.namespace)) {
      for (const part of flatten([namespace])) this.namesInNamespaces.add(declaredName(part) ?? "");
    }
  }

  /** Undefined where the file does not declare the name. */
  async variable(name: string): Promise<Value | undefined> {
    const declaration = this.#declarations.get(name);
    const known = this.scope.variables.get(name);
    if (known || !declaration) return known;
    if (declaration.is !== "assign") return this.valueOf(declaration);
    // A variable whose value needs itself stays unknown.
    this.scope.variables.set(name, opaque(name));
    return this.run.apart(() => evaluate(declaration, this.scope, this.run));
  }

  /** The one value of a function or class at the top level. */
  valueOf(code: FunctionCode | ClassCode): Value {
    const value =
      this.#values.get(code) ??
      (code.is === "class" ? { is: "class", code, scope: this.scope } : { is: "function", code, scope: this.scope });
    this.#values.set(code, value);
    return value;
  }

  /** What a symbol of this file stands for. */
  async definedAs({ symbol, path }: Definition): Promise<Value> {
    const { name, line, parent } = symbol;
    const facts = await this.run.sources.factsOf(path);
    const holder = facts?.symbols[parent ?? -1];
    const isTopLevel = !holder || holder.kind === "namespace";
    const isAmbiguous = isTopLevel && this.namesInNamespaces.has(name);
    const constant = isAmbiguous
      ? allIn(this.code).find((code): code is Assign => code.is === "assign" && code.target.line === line)
      : undefined;
    if (constant?.value && constant.target.name === name) return evaluate(constant.value, this.scope, this.run);
    const variable = isTopLevel && !symbol.owner && !isAmbiguous ? await this.variable(name) : undefined;
    if (variable && (variable.is !== "function" || variable.code.line === line || symbol.declaration || !symbol.arity))
      return variable;

    const isIt = (code: Code): code is FunctionCode | ClassCode =>
      (code.is === "function" || code.is === "class") && code.line === line && (code.name ?? name) === name;
    const code = allIn(this.code).find(isIt);
    const outer =
      holder && !isTopLevel && parent !== undefined
        ? await this.definedAs({ id: "", path, index: parent, symbol: holder })
        : undefined;
    const type = code?.is === "function" && code.owner ? await this.run.classNamed({ type: code.owner, path }) : outer;
    if (code?.is === "function" && type?.is === "class") return this.#methodOf(type, code);
    if (code) return this.valueOf(code);
    if (!outer || outer.is === "function") return opaque(name);
    return (await memberOf(outer.is === "class" ? instanceOf(outer, this.run) : outer, name, this.run)) ?? opaque(name);
  }

  async #methodOf(holder: Class, code: FunctionCode): Promise<Value> {
    const method: Value = { is: "function", code, scope: this.scope, holder, self: instanceOf(holder, this.run) };
    return code.isGetter ? this.run.invoke(method, []) : method;
  }
}
