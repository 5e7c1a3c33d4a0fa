import { importExpression, UNKNOWN } from "../expressions.ts";
import type { Collector } from "../extraction/collector.ts";
import type { Expression } from "../facts.ts";
import { SyntaxNode } from "../syntax/node.ts";

export const MODULE = "__MODULE__";
/** The local that holds what a router's `scope` puts before its controllers' names. No alias can hide it. */
const ROUTER_SCOPE = "scope";
/** A component's tag, or a call, perhaps after its module. */
const IN_TEMPLATE = /(?<tag><\.?)?(?<![\w@])(?<module>(?:[A-Z]\w*\.)*)(?<name>[a-z_]\w*[?!]?)(?<bracket>\()?/g;

export const argumentsOf = (node: SyntaxNode | undefined) => node?.find("arguments")?.children ?? [];

/** A module's whole name. An alias is kept as a local whose value is the name that it stands for. */
export function fullName(written: string, out: Collector): string {
  const [first = "", ...rest] = written.split(/\s*\.\s*/);
  return [out.locals.get(first) ?? first, ...rest].join(".");
}

/** A module's name never depends on where it is written, so it is looked up from the top, as an import is. */
export function readModule(node: SyntaxNode, out: Collector, name = fullName(node.text, out)): Expression {
  const dot = name.lastIndexOf(".");
  const module = name.slice(0, Math.max(0, dot));
  const known = out.imports.findIndex((entry) => entry.module === module && !entry.all);
  return out.member(known < 0 ? out.import({ module }) : importExpression(known), node, name.slice(dot + 1));
}

/** `piped` is 1 where a pipe gives the call its first argument. */
export function readCall(node: SyntaxNode, out: Collector, piped: number, count?: number): Expression {
  const target = node.type === "call" ? node.get("target") : node;
  const [list, block] = [argumentsOf(node), node.find("do_block")];
  const receiver = target?.get("left");
  const isField = receiver?.type === "identifier" && receiver.text !== MODULE && !node.find("arguments") && !piped;
  if (isField && count === undefined) return UNKNOWN;
  const callee = () => {
    if (target?.type === "identifier") return out.refer(target, target.text, undefined);
    return receiver ? out.member(out.visit(receiver), target?.get("right")) : out.visit(target);
  };
  const children = block ? [...list, block] : list;
  out.locals.scope(() => {
    const prefix = target?.text === "scope" && list.find(({ type }) => type === "alias");
    if (prefix) out.locals.declare(ROUTER_SCOPE, inRouterScope(prefix, out));
    out.calls.read(callee, { children }, count ?? children.length + piped);
  });
  readNamedFunctions(list, out);
  // `plug :authenticate` names a function for the module to call.
  const [named] = list;
  if (target?.text === "plug" && named?.type === "atom")
    out.as("call", () => out.refer(named, named.text.slice(1), undefined));
  return out.unnamed(UNKNOWN);
}

function inRouterScope(module: SyntaxNode, out: Collector): string {
  const prefix = out.locals.get(ROUTER_SCOPE);
  return prefix ? `${prefix}.${module.text}` : fullName(module.text, out);
}

/** A module with an atom after it names a function, as in `apply(Cart, :add, [])` and `get "/", Page, :index`. */
export function readNamedFunctions(list: SyntaxNode[], out: Collector): void {
  for (const [at, module] of list.entries()) {
    const atom = list[at + 1];
    if (atom?.type !== "atom" || (module.type !== "alias" && module.text !== MODULE)) continue;
    out.as("call", () => out.member(readModule(module, out, inRouterScope(module, out)), atom, atom.text.slice(1)));
  }
}

/** The components and calls in a `~H` template. */
export function readTemplate({ text, start, source, parent }: SyntaxNode, out: Collector): void {
  for (const { 0: written, index, groups: { tag, module, name = "", bracket } = {} } of text.matchAll(IN_TEMPLATE)) {
    if (!bracket && tag !== "<." && !(tag && module)) continue;
    const node = new SyntaxNode("identifier", undefined, start + index, start + index + written.length, source, parent);
    const receiver = module ? readModule(node, out, fullName(module.slice(0, -1), out)) : undefined;
    out.as("call", () => out.refer(node, name, receiver));
  }
}
