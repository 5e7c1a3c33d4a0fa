import {
  BUILT_IN,
  either,
  importExpression,
  NOTHING,
  RECEIVER,
  step,
  symbolExpression,
  UNKNOWN,
  unapplied,
  unknownNamed,
} from "../expressions.ts";
import {
  type CodeSymbol,
  type Export,
  type Expression,
  type FileFacts,
  holdsValue,
  type ImplicitReceiver,
  type Import,
  type ReferenceKind,
  type SymbolKind,
} from "../facts.ts";
import type { Rule } from "../language.ts";
import type { Lines } from "../syntax/lines.ts";
import { SyntaxNode } from "../syntax/node.ts";
import { type Arguments, Calls } from "./calls.ts";
import { docText, LeadIns } from "./lead-ins.ts";
import { Locals } from "./locals.ts";
import { ReferenceTable } from "./reference-table.ts";

export interface Definition {
  kind: SymbolKind;
  node: SyntaxNode;
  name: SyntaxNode | undefined;
  /** The name, when it is not that node's text. */
  text?: string;
  /** The signature ends where this begins. */
  body?: { start: number };
  /** Where the signature begins, if not with the node. */
  head?: SyntaxNode;
  /** What stands before the name in its qualified name, after the parent's. */
  qualifier?: string;
  /** The parent, if not the enclosing symbol; null for the top level. */
  parent?: number | null;
  owner?: Expression;
  type?: Expression;
  doc?: string;
}

const MAX_NAME = 200;

/** What a language's rules write to while they walk one file. */
export class Collector {
  readonly symbols: CodeSymbol[] = [];
  readonly imports: Import[] = [];
  readonly exports: Export[] = [];
  readonly implicitReceivers: ImplicitReceiver[] = [];
  /** The strings that are written in another language, with the symbol around each. */
  readonly embedded: { node: SyntaxNode; symbol: number | undefined }[] = [];
  readonly references = new ReferenceTable();
  readonly locals = new Locals();
  readonly calls = new Calls(this);
  readonly leadIns: LeadIns;
  /** The index of the enclosing symbol. */
  current: number | undefined;
  /** The innermost function, named or not, with what it has returned so far. */
  frame: { node: SyntaxNode; returns: Expression } | undefined;
  readonly #members = new Map<string, CodeSymbol>();
  #latest = { place: -1, value: NOTHING, name: "" };
  #startOfCurrent = -1;

  constructor(
    readonly lines: Lines,
    comments: SyntaxNode[],
    public rules: ReadonlyMap<string, Rule>,
    readonly wrappers: readonly string[],
  ) {
    this.leadIns = new LeadIns(lines, comments);
  }

  get enclosing(): CodeSymbol | undefined {
    return this.current === undefined ? undefined : this.symbols[this.current];
  }

  /** The name that the expression just read ends in, or the empty string. */
  get latestName(): string {
    return this.#latest.name;
  }

  /** The value of `this` or `self`. */
  get self(): Expression {
    return this.locals.get("this") ?? UNKNOWN;
  }

  visit(node: SyntaxNode | undefined): Expression {
    if (!node) return UNKNOWN;
    const rule = this.rules.get(node.type);
    if (rule) return rule(node, this) ?? UNKNOWN;
    for (const child of node.children) this.visit(child);
    return UNKNOWN;
  }

  visitEach(nodes: (SyntaxNode | undefined)[] | undefined): Expression[] {
    return nodes?.map((node) => this.visit(node)) ?? [];
  }

  /** Visits the children that are in none of these fields. */
  visitExcept(node: SyntaxNode, ...fields: string[]): void {
    for (const child of node.children) if (!child.field || !fields.includes(child.field)) this.visit(child);
  }

  /** A bare name: a local's value, or else a reference. */
  name(node: SyntaxNode, text = node.text): Expression {
    const local = this.locals.get(text);
    if (local === undefined) return this.refer(node, text, undefined);
    if (this.locals.isAlias(text)) this.calls.noteAlias(node, local);
    return local;
  }

  member(receiver: Expression, node: SyntaxNode | undefined, text = node?.text): Expression {
    return node && text ? this.refer(node, text, receiver || UNKNOWN) : UNKNOWN;
  }

  refer(node: SyntaxNode, name: string, receiver: Expression | undefined): Expression {
    if (!name || name.length > MAX_NAME) return UNKNOWN;
    const value = receiver === undefined ? name : step(receiver, name);
    const hinted = receiver === UNKNOWN ? unknownNamed(this.lines.wordBeforeDot(node.start)) : receiver;
    this.#latest = { place: this.references.add(name, this.lines.at(node.start), this.current, hinted), value, name };
    return value;
  }

  /** Gives a kind to the reference that `read` ends with, if it ends with one. */
  as(kind: ReferenceKind, read: () => Expression, argumentCount?: number): Expression {
    const before = this.#latest;
    const value = read();
    const latest = this.#latest;
    if (latest === before || latest.place < 0 || (latest.value !== value && latest.value !== unapplied(value)))
      return value;
    this.references.mark(latest.place, kind, argumentCount);
    return value;
  }

  /** Says that the expression being read is not a name, even though it holds one. */
  unnamed(value: Expression): Expression {
    this.#latest = { place: -1, value, name: "" };
    return value;
  }

  call(callee: () => Expression, list: Arguments, isCounted = true): Expression {
    return this.calls.read(callee, list, isCounted ? (list?.children.length ?? 0) : undefined);
  }

  /** As a definition's `body`: the signature is the whole of this node. */
  endOf(node: SyntaxNode): { start: number } {
    return { start: node.end };
  }

  /** Runs `inside` as the body of a type, where nothing is local even if the type is. */
  typeBody(self: Expression, inside: () => void): void {
    const frame = this.frame;
    this.frame = undefined;
    this.locals.declare("this", self);
    inside();
    this.frame = frame;
  }

  /** Adds a base type to the enclosing symbol. */
  inherit(kind: "extends" | "implements", read: () => Expression, symbol = this.enclosing): void {
    const base = unapplied(this.as(kind, read));
    if (symbol && base !== BUILT_IN && base !== NOTHING) symbol.bases = [...(symbol.bases ?? []), base];
  }

  /** Returns the imported value. With a node, the name in it counts as a reference. */
  import(entry: Import, node?: SyntaxNode): Expression {
    const value = importExpression(this.imports.push(entry) - 1);
    if (node && entry.name) this.as("import", () => this.refer(node, entry.name ?? "", value));
    return value;
  }

  /** What this file's lines say, once all of them have been visited. */
  facts(): Partial<FileFacts> {
    const { symbols, imports, exports, implicitReceivers } = this;
    const { labels } = this.calls;
    const rare = { ...(labels.length > 0 && { labels }), ...(implicitReceivers.length > 0 && { implicitReceivers }) };
    return { symbols, ...this.references.finish(), imports, exports, ...rare };
  }

  /** Records a symbol and runs `inside` within it. Returns an expression for the symbol. */
  define(definition: Definition, inside?: (symbol: CodeSymbol, self: Expression) => void): Expression {
    const { kind, node, body, owner, type } = definition;
    const parent = definition.parent === undefined ? this.current : (definition.parent ?? undefined);
    const name = definition.text ?? definition.name?.text;
    if (!name || name.length > MAX_NAME) return body instanceof SyntaxNode ? this.visit(body) : UNKNOWN;
    let outer = node;
    while (outer.parent && this.wrappers.includes(outer.parent.type)) outer = outer.parent;
    const { start, comment } = this.leadIns.above(this.lines.at(outer.start));
    const line = this.lines.at((definition.name ?? node).start);
    const prefix = parent === undefined ? undefined : this.symbols[parent]?.qualifiedName;
    const headEnd = body?.start ?? Math.min(node.end, this.lines.startOf(line + 1));
    const symbol: CodeSymbol = {
      kind,
      name,
      qualifiedName: [prefix, definition.qualifier, name].filter(Boolean).join("."),
      signature: this.leadIns.signature((definition.head ?? node).start, headEnd),
      start,
      end: Math.max(line, this.lines.at(outer.end - 1)),
      line,
    };
    const doc = docText(definition.doc ?? comment);
    if (doc) symbol.doc = doc;
    if (owner) symbol.owner = owner;
    if (type && type !== UNKNOWN) symbol.type = type;
    if (parent !== undefined) symbol.parent = parent;
    const index = this.symbols.push(symbol) - 1;
    if (!this.memberNamed(parent, name)) this.#members.set(`${parent} ${name}`, symbol);
    const frame = this.frame?.node;
    if (frame && parent === this.current && frame.start > this.#startOfCurrent) {
      symbol.scope = [this.lines.at(frame.start), this.lines.at(frame.end - 1)];
    }
    if (inside) this.#within(index, node, () => inside(symbol, symbolExpression(index)));
    const wraps = holdsValue(kind) && this.calls.wrappedIn(symbol.type);
    if (wraps) symbol.wraps = wraps;
    return this.unnamed(symbolExpression(index));
  }

  /** The first symbol of that name that was defined under a parent. */
  memberNamed(parent: number | undefined, name: string): CodeSymbol | undefined {
    return this.#members.get(`${parent} ${name}`);
  }

  #within(index: number, node: SyntaxNode, inside: () => void): void {
    const [current, start] = [this.current, this.#startOfCurrent];
    [this.current, this.#startOfCurrent] = [index, node.start];
    this.locals.scope(inside);
    [this.current, this.#startOfCurrent] = [current, start];
  }

  /** Runs `inside` as the parameters and body of a function, and gives what the function returns. */
  function(node: SyntaxNode, inside: () => void): Expression {
    const outer = this.frame;
    const frame = { node, returns: NOTHING };
    this.frame = frame;
    this.calls.noteFunction();
    this.locals.scope(inside);
    this.frame = outer;
    return frame.returns !== UNKNOWN && frame.returns === this.self ? RECEIVER : frame.returns;
  }

  /** Says that bare names in a node may be members of a value. Call it after the node has been visited. */
  addImplicitReceiver(node: SyntaxNode, value: Expression): void {
    if (value === UNKNOWN || value === NOTHING) return;
    this.implicitReceivers.push({ value, start: this.lines.at(node.start), end: this.lines.at(node.end - 1) });
  }

  returns(value: Expression): void {
    if (this.frame) this.frame.returns = either(this.frame.returns, value);
  }
}
