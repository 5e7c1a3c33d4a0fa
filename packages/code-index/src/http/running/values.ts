import type { ClassCode, FunctionCode, TypeName } from "../../languages/sketch/code.ts";
import type { Router } from "../router.ts";
import type { Call } from "./call.ts";
import type { Scope } from "./scope.ts";

/** What is known of a value without running the program. */
export type Value = Text | List | Table | Closure | Class | Instance | Choice | Opaque | Router | Builder;

/** A part that is only known at run time is written `{?name}`. */
export interface Text {
  is: "text";
  text: string;
  kind?: "number" | "boolean" | "null" | "pattern";
}

export interface List {
  is: "list";
  items: Value[];
}

export interface Table {
  is: "table";
  entries: Map<string, Value>;
  /** It may have more entries than these. */
  rest?: Opaque;
  type?: TypeRef;
}

export interface Closure {
  is: "function";
  code: FunctionCode;
  scope: Scope;
  /** The class that it is a method of, and the object that it was taken from. */
  holder?: Class;
  self?: Value;
}

export interface Class {
  is: "class";
  code: ClassCode;
  scope: Scope;
}

export interface Instance {
  is: "instance";
  of: Class;
  fields: Map<string, Value>;
  /** Its constructor runs when a field is first needed. It is unset once that has begun. */
  construction?: Arguments;
}

/** Any one of several values. */
export interface Choice {
  is: "choice";
  options: Value[];
}

/** A value of which little or nothing is known. */
export interface Opaque {
  is: "opaque";
  /** The variable or member that it was last read from. */
  name: string;
  /** For what another project defines, the way to it: `express.Router`, `axios.create().get`, or a bare `fetch`. */
  outside?: string;
  type?: TypeRef;
  /** For the result of a call: its arguments and what it was called on, any of which it may wrap. */
  given?: Value[];
  /** For the result of a call that was not followed: the repository's function that gave it. */
  madeBy?: Closure;
  /** It comes from the caller of the function that is being run. */
  isGiven?: true;
}

/** An object of a framework's own, such as a client or a route in the making. A method that gives undefined gives the builder. */
export interface Builder {
  is: "builder";
  onCall(call: Call): Promise<Value | undefined> | Value | undefined;
}

/** A type, and the file in which it is written. */
export interface TypeRef {
  type: TypeName;
  path: string;
}

export interface Arguments {
  args: Value[];
  named: Map<string, Value>;
}

export const text = (value: string): Text => ({ is: "text", text: value });
export const opaque = (name = ""): Opaque => ({ is: "opaque", name });
export const builder = (onCall: Builder["onCall"]): Builder => ({ is: "builder", onCall });

const MAX_OPTIONS = 6;

export function choiceOf(values: Value[]): Value {
  const flat = values.flatMap((value) => (value.is === "choice" ? value.options : value));
  const options = [...new Set(flat)].filter((value) => value.is !== "text" || value.kind !== "null");
  const [only = opaque(), another] = options;
  if (!another) return only;
  return options.length > MAX_OPTIONS ? opaque() : { is: "choice", options };
}

/** A list's items, a choice's options, or else the value alone. */
export function eachOf(value: Value | undefined): Value[] {
  // A list may have been put into itself.
  const seen = new Set<Value>();
  const spread = (one: Value): Value[] => {
    if (one.is !== "list" && one.is !== "choice") return [one];
    if (seen.has(one)) return [];
    seen.add(one);
    return (one.is === "list" ? one.items : one.options).flatMap(spread);
  };
  return value ? spread(value) : [];
}

export const entryOf = (value: Value | undefined, name: string): Value | undefined =>
  value?.is === "table" ? value.entries.get(name) : undefined;

/** A function or class, also where it is wrapped, as in `catchErrors(listUsers)`. */
export function codeIn(value: Value | undefined): Closure | Class | undefined {
  const seen = new Set<Value>();
  const find = (one: Value): Closure | Class | undefined => {
    if (one.is === "function" || one.is === "class") return one;
    if (seen.has(one)) return undefined;
    seen.add(one);
    return (one.is === "opaque" ? (one.given ?? []) : eachOf(one)).map(find).findLast(Boolean);
  };
  return value && find(value);
}
