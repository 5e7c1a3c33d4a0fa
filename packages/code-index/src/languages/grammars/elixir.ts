import { UNKNOWN, wordSet } from "../expressions.ts";
import type { Collector } from "../extraction/collector.ts";
import * as common from "../extraction/common-rules.ts";
import type { SymbolKind } from "../facts.ts";
import type { Language, Rule } from "../language.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import {
  argumentsOf,
  fullName,
  MODULE,
  readCall,
  readModule,
  readNamedFunctions,
  readTemplate,
} from "./elixir-calls.ts";

/** What looks like a call and is part of the language. */
const FORMS = wordSet(
  "if unless case cond with for try receive quote unquote unquote_splicing raise defstruct defexception defoverridable",
);

const operatorOf = (node: SyntaxNode | undefined) => node?.get("operator")?.text;

function option(node: SyntaxNode, key: string): SyntaxNode | undefined {
  const pairs = node.find("arguments")?.find("keywords")?.children ?? [];
  return pairs.find((pair) => pair.get("key")?.text.trim() === `${key}:`)?.get("value");
}

/** The `@doc` above a function, or the `@moduledoc` in a module. */
function docIn(attributes: SyntaxNode[], attribute: string): string | undefined {
  const found = attributes.find((one) => one.get("operand")?.get("target")?.text === attribute);
  return argumentsOf(found?.get("operand"))[0]?.find("quoted_content")?.text;
}

function attributesAbove(node: SyntaxNode): SyntaxNode[] {
  const siblings = node.parent?.children ?? [];
  const end = siblings.indexOf(node);
  let start = end;
  while (/^@(?:doc|spec|impl|deprecated)\b/.test(siblings[start - 1]?.text ?? "")) start--;
  return siblings.slice(start, end);
}

function defineModule(node: SyntaxNode, keyword: string, out: Collector): void {
  const [[name], body] = [argumentsOf(node), node.find("do_block")];
  if (!name) return;
  const outer = out.locals.get(MODULE);
  const isImplementation = keyword === "defimpl";
  const isNested = outer !== undefined && !isImplementation && !name.text.startsWith(MODULE);
  let whole = isNested ? `${outer}.${name.text}` : fullName(name.text, out);
  if (isImplementation) whole += `.${fullName(option(node, "for")?.text.replace(/[^\w.]+/g, "_") ?? MODULE, out)}`;
  const [head = ""] = name.text.split(".");
  if (isNested) out.locals.declare(head, `${outer}.${head}`);
  const path = whole.split(".");
  const kind = keyword === "defprotocol" ? "interface" : "module";
  const doc = docIn(body?.children ?? [], "moduledoc");
  out.define(
    { kind, node, name, text: path.pop(), qualifier: path.join("."), parent: null, body, doc },
    (_symbol, self) => {
      if (isImplementation) out.inherit("implements", () => readModule(name, out));
      out.locals.declare(MODULE, whole);
      out.typeBody(self, () => out.visit(body ?? option(node, "do")));
    },
  );
}

function defineFunction(node: SyntaxNode, kind: SymbolKind, out: Collector): void {
  const [first, ...rest] = argumentsOf(node);
  const isSplit = (one: SyntaxNode | undefined) => operatorOf(one) === "when" || operatorOf(one) === "::";
  let head = first;
  while (isSplit(head)) head = head?.get("left");
  const name = head?.type === "call" ? head.get("target") : head;
  const body = node.find("do_block") ?? rest[0];
  if (name?.type !== "identifier" || name.text === "unquote")
    return void out.visitEach([...rest, node.find("do_block")]);
  const parameters = argumentsOf(head);
  out.define(
    { kind, node, name, body: body ?? out.endOf(node), doc: docIn(attributesAbove(node), "doc") },
    (symbol) => {
      symbol.arity = common.arityOf(
        parameters,
        (one) => operatorOf(one) === "\\\\",
        () => false,
      );
      // A head without a body holds the default arguments of the clauses after it.
      if (!body) symbol.declaration = true;
      const delegate = node.get("target")?.text === "defdelegate" && option(node, "to");
      const callDelegate = () => out.member(out.visit(delegate || undefined), name, option(node, "as")?.text.slice(1));
      if (delegate) out.as("call", callDelegate, parameters.length);
      else
        out.function(node, () =>
          out.visitEach([
            ...parameters,
            head === first ? undefined : first?.get("right"),
            ...rest,
            node.find("do_block"),
          ]),
        );
    },
  );
}

function readAlias(node: SyntaxNode, out: Collector): void {
  const [target] = argumentsOf(node);
  const group = target?.get("right")?.type === "tuple" ? target.get("right") : undefined;
  for (const one of group?.children ?? (target ? [target] : [])) {
    const whole = fullName(group ? `${target?.get("left")?.text}.${one.text}` : one.text, out);
    out.as("import", () => readModule(one, out, whole));
    const name = option(node, "as")?.text ?? whole.slice(whole.lastIndexOf(".") + 1);
    if (node.get("target")?.text === "alias" || option(node, "as")) out.locals.declare(name, whole);
  }
}

const call: Rule = (node, out) => {
  const keyword = node.get("target")?.text ?? "";
  const [first, ...rest] = argumentsOf(node);
  if (/^def(?:module|protocol|impl)$/.test(keyword)) defineModule(node, keyword, out);
  else if (/^def(?:p|delegate|np?)?$/.test(keyword)) defineFunction(node, "function", out);
  else if (/^def(?:macro|guard)p?$/.test(keyword)) defineFunction(node, "macro", out);
  else if (keyword === "alias" || keyword === "require") readAlias(node, out);
  else if (keyword === "import" && first) {
    out.import({ module: fullName(first.text, out), all: true });
    out.as("import", () => out.visit(first));
  } else if (keyword === "use") {
    out.inherit("implements", () => out.visit(first));
    out.visitEach(rest);
  } else if (FORMS.has(keyword)) out.visitExcept(node, "target");
  else readCall(node, out, 0);
};

function readAttribute(attribute: SyntaxNode | undefined, out: Collector): void {
  const name = attribute?.get("target")?.text ?? "";
  const [value] = argumentsOf(attribute);
  if (name === "behaviour") out.inherit("implements", () => out.visit(value));
  else if (name === "callback" && attribute) defineFunction(attribute, "method", out);
  else if (!/^(?:spec|typep?|opaque|callback|macrocallback)$/.test(name)) out.visit(attribute?.find("arguments"));
}

export const elixir: Language = {
  id: "elixir",
  extensions: ["ex", "exs"],
  grammar: "elixir",
  implicitThis: true,
  unfoundNames: "members",
  injectsAliases: true,
  rules: {
    call,
    alias: (node, out) => readModule(node, out),
    dot: (node, out) => (node.get("right")?.type === "alias" ? readModule(node, out) : out.visitExcept(node)),
    identifier: (node, out) => (node.text === MODULE ? out.unnamed(out.self) : UNKNOWN),
    binary_operator: (node, out) => {
      const right = node.get("right");
      if (operatorOf(node) !== "|>" || !right || FORMS.has(right.get("target")?.text ?? ""))
        return out.visitExcept(node);
      out.visit(node.get("left"));
      return readCall(right, out, 1);
    },
    unary_operator: (node, out) => {
      const operand = node.get("operand");
      // `&total/1` names a function by its number of arguments.
      const captured = operatorOf(node) === "&" && operatorOf(operand) === "/" ? operand?.get("left") : undefined;
      if (operatorOf(node) === "@") readAttribute(operand, out);
      else if (captured) readCall(captured, out, 0, Number.parseInt(operand?.get("right")?.text ?? "", 10) || 0);
      else out.visit(operand);
    },
    "do_block anonymous_function": (node, out) => {
      out.calls.noteFunction();
      common.scope(node, out);
    },
    sigil: (node, out) => (node.text.startsWith("~H") ? readTemplate(node, out) : out.visitExcept(node)),
    tuple: (node, out) => {
      out.visitExcept(node);
      if (node.children.length === 3) readNamedFunctions(node.children, out);
    },
    // An Erlang module.
    atom: common.builtIn,
  },
};
