import { either } from "../expressions.ts";
import type { Expression } from "../facts.ts";

interface Local {
  /** Undefined where a symbol of this name hides the outer locals. */
  value: Expression | undefined;
  /** The block that last set it; undefined if it has a declared type, which no assignment changes. */
  block: number | undefined;
}

/** The parameters and local variables in scope, each replaced by what is known of its value. */
export class Locals {
  readonly #scopes: (Map<string, Local> | undefined)[] = [undefined];
  #block = 0;
  #blocks = 0;

  get(name: string): Expression | undefined {
    return this.#find(name)?.value;
  }

  /** Whether a local is another name for what it was given or taken out of, and does not just have that type. */
  isAlias(name: string): boolean {
    const { value = "", block } = this.#find(name) ?? {};
    return block !== undefined || value.endsWith(`.${name}`);
  }

  declare(name: string, value: Expression | undefined, isFixed = true): void {
    const scope = this.#scopes.at(-1) ?? new Map<string, Local>();
    this.#scopes[this.#scopes.length - 1] = scope.set(name, { value, block: isFixed ? undefined : this.#block });
  }

  /** Lets a name reach the symbol that is about to be defined. */
  forget(name: string): void {
    if (this.#find(name)) this.declare(name, undefined);
  }

  /** A block that may not run adds an alternative; in the same block, the last value wins. */
  assign(name: string, value: Expression): void {
    const local = this.#find(name);
    if (!local) this.declare(name, value, false);
    else if (local.block === this.#block) local.value = value;
    else if (local.block !== undefined) local.value = either(local.value ?? "", value);
  }

  scope<T>(inside: () => T): T {
    this.#scopes.push(undefined);
    const result = this.block(inside);
    this.#scopes.pop();
    return result;
  }

  block<T>(inside: () => T): T {
    const outer = this.#block;
    this.#block = ++this.#blocks;
    const result = inside();
    this.#block = outer;
    return result;
  }

  #find(name: string): Local | undefined {
    for (let depth = this.#scopes.length - 1; depth >= 0; depth--) {
      const local = this.#scopes[depth]?.get(name);
      if (local) return local;
    }
    return undefined;
  }
}
