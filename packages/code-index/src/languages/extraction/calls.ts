import {
  alternativesOf,
  CALL,
  ELEMENT,
  isName,
  lastStepOf,
  NOTHING,
  step,
  UNKNOWN,
  UNREAD,
  wordSet,
} from "../expressions.ts";
import type { Expression, Label } from "../facts.ts";
import { SyntaxNode } from "../syntax/node.ts";
import type { Collector } from "./collector.ts";
import { labelOf } from "./labels.ts";

export type Arguments = { children: SyntaxNode[] } | undefined;

const BIND = ".bind";
const ITERATES =
  wordSet(`forEach for_each ForEach each map flatMap flat_map filter find some every any all select Select
  SelectMany Where Any All First FirstOrDefault OrderBy anyMatch`);

/** Reads calls, and remembers what their arguments and results need to know of them. */
export class Calls {
  readonly labels: Label[] = [];
  readonly #out: Collector;
  #callee: Expression = UNKNOWN;
  /** The value of that function's first argument, once it has been visited. */
  firstArgument: Expression = UNKNOWN;
  /** How many function literals have been met. */
  #literals = 0;
  /** `given` is its first argument, or that of the call that stands in that place. */
  #latestCall = { result: NOTHING, given: NOTHING };
  #latestAlias: { node: SyntaxNode; value: Expression } | undefined;

  constructor(out: Collector) {
    this.#out = out;
  }

  read(callee: () => Expression, list: Arguments, argumentCount: number | undefined): Expression {
    const out = this.#out;
    this.#latestAlias = undefined;
    const target = out.as("call", callee, argumentCount);
    const { latestName } = out;
    this.#callThroughAlias(target, argumentCount);

    const [outer, literals] = [this.#callee, this.#literals];
    this.#callee = target;
    const hasOwnRule = list instanceof SyntaxNode && out.rules.has(list.type);
    const [head, ...rest] = hasOwnRule ? [list] : (list?.children ?? []);
    const first = out.visit(head);
    this.firstArgument = first;
    out.visitEach(rest);
    this.#callee = outer;
    if (this.#literals > literals) this.#label(latestName, list?.children ?? []);

    const result = step(target, CALL);
    const given = target.endsWith(BIND) ? target.slice(0, -BIND.length) : first;
    const inner = this.#latestCall;
    this.#latestCall = { result, given: given === inner.result ? inner.given : given };
    return out.unnamed(result);
  }

  /** What the call that was just read may wrap, as `debounce(save)` wraps `save`, if this value is its result. */
  wrappedIn(value: Expression | undefined): Expression | undefined {
    const { result, given } = this.#latestCall;
    return value === result && isName(given) ? given : undefined;
  }

  /** Says that a local was just read that is another name for its value, as after `const { save } = useCart()`. */
  noteAlias(node: SyntaxNode, value: Expression): void {
    this.#latestAlias = { node, value };
  }

  noteFunction(): void {
    this.#literals++;
  }

  /** What the first parameter of a function literal is, if it is an argument of `items.map(...)` or the like. */
  takeCallbackParameter(): Expression {
    const { from, name } = lastStepOf(this.#callee);
    this.#callee = UNKNOWN;
    this.noteFunction();
    return from && ITERATES.has(name) ? step(from, ELEMENT) : UNKNOWN;
  }

  /** The function whose arguments are being visited. */
  get callee(): Expression {
    return this.#callee;
  }

  /** A local leaves no reference, so its call is recorded as one of what it stands for. */
  #callThroughAlias(target: Expression, argumentCount: number | undefined): void {
    const alias = this.#latestAlias;
    if (alias?.value !== target) return;
    const names = alternativesOf(target).filter(isName).map(lastStepOf);
    for (const { from, name } of names) {
      // Of several functions that it may hold, none is certain.
      const receiver = names.length > 1 ? UNREAD : from;
      this.#out.as("call", () => this.#out.refer(alias.node, name, receiver), argumentCount);
    }
  }

  #label(callee: string, given: SyntaxNode[]): void {
    const [first, last] = [given[0], given.at(-1)];
    const label = labelOf(callee, first);
    if (!label || !first || !last) return;
    const { lines } = this.#out;
    this.labels.push({ ...label, start: lines.at(first.start), end: lines.at(last.end - 1) });
  }
}
