/*
 * A sketch is a file's code as a small tree that is the same in every language. It keeps what decides the values of
 * strings and who is handed what, and drops conditions, operators and the like. It is plain JSON.
 */
export type Code =
  | Literal
  | Join
  | Name
  | Member
  | CallCode
  | ListCode
  | TableCode
  | FunctionCode
  | ClassCode
  | Assign
  | Return
  | Either
  | Each
  | Group;

/** A string, a symbol, a number or a truth value, as its text. */
export interface Literal {
  is: "literal";
  text: string;
  kind?: "number" | "boolean" | "null" | "pattern";
  isSymbol?: true;
}

/** A template, or strings that are added up. */
export interface Join {
  is: "join";
  parts: Code[];
}

/** The object that a method runs on is always named `this`. `line` must be the line that the file's facts give the name. */
export interface Name {
  is: "name";
  name: string;
  line: number;
}

/** Also `A::b`, `a->b`, and `a["b"]` with a literal key. */
export interface Member {
  is: "member";
  of: Code;
  name: string;
  line: number;
  /** How many members of that name stand before it in its line, as in `a.routes().merge(b.routes())`. */
  nth?: number;
}

/** An argument, or an entry of a table. */
export interface Item {
  name?: string;
  /** For a name that has to be worked out. `name` then has it as it is written. */
  key?: Code;
  value: Code;
  isSpread?: true;
}

/** Also the making of an object. A trailing block is the last argument. */
export interface CallCode {
  is: "call";
  callee: Code;
  args: Item[];
  typeArguments?: TypeName[];
  line: number;
  end: number;
}

export interface ListCode {
  is: "list";
  items: Item[];
}

/** A dictionary, an object or a struct, with its type where that is written. */
export interface TableCode {
  is: "table";
  items: Item[];
  type?: TypeName;
  /** It makes an object of its type with no constructor, and items without names fill the fields in their order. */
  isStruct?: true;
}

/** A list is `list` with one argument, a map is `map` with its value's, and a choice is `union` with all of them. */
export interface TypeName {
  /** As written, with dots between its parts and without signs such as `*` and `&`. */
  name: string;
  args?: TypeName[];
  isOptional?: true;
  /** For a literal type: its text. */
  literal?: string;
  /** For a type that is written out in its place. */
  fields?: Assign[];
  /** What Python's `Annotated` adds. */
  extras?: Code[];
  /** For a base class that a call makes. */
  madeBy?: CallCode;
  line: number;
}

/** A decorator, an annotation or an attribute is a call, even where it is written without brackets. */
export type Mark = CallCode;

export interface Parameter {
  name: string;
  type?: TypeName;
  fallback?: Code;
  marks?: Mark[];
  /** It takes the remaining arguments: those by place, or those by name. */
  rest?: "list" | "table";
  /** It also declares a field, as in a primary constructor. */
  isField?: true;
  /** It takes what stands before the dot, as the first parameter of an extension function does. */
  isReceiver?: true;
}

/** A body that is one expression is a `return`. The parameter that holds a method's object is left out, and named in `self`. */
export interface FunctionCode {
  is: "function";
  name?: string;
  parameters: Parameter[];
  self?: string;
  /** For a method that is written outside its type, or that extends one. */
  owner?: TypeName;
  isConstructor?: true;
  /** It is read like a field. */
  isGetter?: true;
  returns?: TypeName;
  marks?: Mark[];
  /** Such as `public` and `static`, in a language where a framework goes by them. */
  keywords?: string[];
  doc?: string;
  body: Code[];
  /** The line of its name, or of its start. */
  line: number;
  end: number;
}

/** Any type with members. Its fields are `assign`s, and so are an enum's values. */
export interface ClassCode {
  is: "class";
  name: string;
  kind?: "enum" | "interface" | "abstract";
  typeParameters?: string[];
  bases: TypeName[];
  marks?: Mark[];
  keywords?: string[];
  doc?: string;
  members: Code[];
  /** For an alias: the type that it stands for. */
  alias?: TypeName;
  line: number;
  end: number;
}

/** A declaration or an assignment. A pattern becomes one of these for each name in it. */
export interface Assign {
  is: "assign";
  target: Name | Member;
  value?: Code;
  type?: TypeName;
  marks?: Mark[];
  doc?: string;
  /** It makes a new variable, even where one of that name is in scope. */
  declares?: true;
}

export interface Return {
  is: "return";
  value: Code;
}

/** One of several values, as of `a ? b : c` or `a || b`. */
export interface Either {
  is: "either";
  options: Code[];
}

/** A loop over a collection. */
export interface Each {
  is: "each";
  /** The variable for an item's place in a list, or for its name in a table. */
  key?: string;
  names: string[];
  of: Code;
  body: Code[];
}

/** Anything else. Its parts run in order, and its value is unknown. With `isBranch` they may not run. */
export interface Group {
  is: "group";
  /** It is `a[b]` with a key that has to be worked out, and those are its two parts. */
  isElement?: true;
  parts: Code[];
  isBranch?: true;
  /** It has the value of its last part, and a variable that it hides comes back after it. */
  isBlock?: true;
  /** It is a module inside a file, whose names the rest of the file may have too. */
  namespace?: "product" | "test";
}

export function partsOf(code: Code): Code[] {
  switch (code.is) {
    case "join":
    case "group":
      return code.parts;
    case "member":
      return [code.of];
    case "call":
      return [code.callee, ...code.args.map(({ value }) => value)];
    case "list":
    case "table":
      return code.items.map(({ value }) => value);
    case "function":
      return code.body;
    case "class":
      return code.members;
    case "assign":
      return code.value ? [code.target, code.value] : [];
    case "return":
      return [code.value];
    case "either":
      return code.options;
    case "each":
      return [code.of, ...code.body];
    default:
      return [];
  }
}

/** Some code and all that lies in it, each part before those inside it. */
export function allIn(codes: Code[], found: Code[] = []): Code[] {
  for (const code of codes) {
    found.push(code);
    allIn(partsOf(code), found);
  }
  return found;
}

/** `req.query.page` for that chain of names, and undefined for any other code. */
export function dottedName(code: Code): string | undefined {
  if (code.is === "name") return code.name;
  const start = code.is === "member" ? dottedName(code.of) : undefined;
  return start && code.is === "member" ? `${start}.${code.name}` : undefined;
}
