import { isObject } from "@docent/common/json";
import { elementOf, type Shape, shapeOf } from "../model/shape.ts";
import { subtypesOf } from "../model/subtypes.ts";
import type { NamedSchema, Spec } from "../model/types.ts";
import { entriesOf, listOf } from "../model/values.ts";
import { constraintsOf, defaultOf, keyText, literal, rulesOf } from "./facts.ts";
import { type Direction, type Field, visibleFields } from "./fields.ts";
import { oneLine, sameWords, shorten, someOf } from "./prose.ts";

/** How much of a type to show, and the tokens that it may take. */
export interface Detail {
  /** Levels of objects that show their fields' types. Deeper ones show a name, or the names of their fields. */
  depth: number;
  /** Characters of each description. */
  prose: number;
  /** Members of an enum or a union. */
  choices: number;
  /** Fields of an object. */
  fields: number;
  /** Names of fields in an object that is not opened. */
  names: number;
  tokens: number;
}

/** Where a type stands: `address` is the id that shows it by itself. */
export interface Place {
  level: number;
  address: string;
  /** Fields or values to pass over, when this is a later page. */
  skip?: number;
}

const MAX_NESTING = 24;

/** Writes schemas as TypeScript-like text. A named type is opened once; after that its name stands for it. */
export class TypeWriter {
  readonly mentioned = new Set<NamedSchema>();
  /** The ids that show what was left out. */
  readonly cuts = new Set<string>();
  isShortened = false;
  readonly #opened = new Set<NamedSchema>();
  readonly #path: Shape[] = [];
  #types = 0;

  constructor(
    private readonly spec: Spec,
    private readonly direction: Direction,
    private readonly detail: Detail,
  ) {}

  /** Each type takes a token at least, so this many cannot fit, and nothing more is opened. */
  get isSpent(): boolean {
    return this.#types > this.detail.tokens;
  }

  prose(markup: string): string {
    const { text, isCut } = shorten(markup, this.isSpent ? 0 : this.detail.prose);
    this.isShortened ||= isCut;
    return text;
  }

  field({ name, shape, required, description, remarks = [] }: Field, place: Place): string {
    const line = `${keyText(name)}${required ? "" : "?"}: ${this.type(shape, place)}${defaultOf(shape)}`;
    const text = this.prose(description || shape.description || elementOf(shape).description);
    const access = this.direction === "both" ? ["readOnly", "writeOnly"] : [];
    const flags = ["deprecated", ...access].filter((flag) => shape.is(flag));
    const facts = new Set([...flags, ...remarks, ...(this.detail.prose > 0 ? constraintsOf(shape) : [])]);
    const comment = [
      sameWords(text, name) || sameWords(text, shape.named?.name ?? "") ? "" : text,
      facts.size > 0 ? `(${[...facts].join(", ")})` : "",
    ];
    const said = comment.filter(Boolean).join(" ");
    return said ? line.replace(/$/m, () => ` // ${said}`) : line;
  }

  type(shape: Shape, place: Place): string {
    this.#types++;
    if (this.#path.includes(shape) || this.#path.length > MAX_NESTING || this.isSpent) {
      if (!shape.named) this.cuts.add(place.address);
      return this.#name(shape) ?? "…";
    }
    this.#path.push(shape);
    const text = this.#body(shape, place);
    this.#path.pop();
    return shape.nullable && !/(^|\| )null$/.test(text) ? `${text} | null` : text;
  }

  #body(shape: Shape, place: Place): string {
    const { values, variants, properties, named, gap } = shape;
    if (values.length > 0) return this.#choices(values.map(literal), place, named);
    const isPlain = properties.size === 0 && variants.length === 0;
    // Lists and unions can nest without ever reaching an object, so a named list far down is opened only once too.
    if (isPlain && !(named && shape.isArray && this.#path.length > 3)) return this.#plain(shape, place);
    const isDeep = place.level >= this.detail.depth && (place.level > 0 || this.#opened.size > 0);
    if (named && (isDeep || this.#opened.has(named))) {
      this.isShortened ||= !this.#opened.has(named);
      return this.#name(shape) ?? "";
    }
    if (named) this.#opened.add(named);
    if (isPlain) return this.#plain(shape, place);
    const name = this.#name(shape);
    const parts = properties.size > 0 ? [this.#object(shape, place)] : [];
    for (const union of shape.unions) parts.push(this.#union(shape, union, place));
    const subtypes = subtypesOf(named).map(({ schema }) => schema.node);
    // A level deeper, so that they are the first to close when the page must shrink.
    if (subtypes.length > 0) parts.push(this.#union(shape, subtypes, { ...place, level: place.level + 1 }));
    if (gap) parts.push(`unknown /* ${oneLine(gap)} */`);
    return [name, parts.join(" & ")].filter(Boolean).join(" ");
  }

  #union(shape: Shape, variants: unknown[], place: Place): string {
    const { unions, properties, named } = shape;
    const inner = { level: place.level, address: place.address };
    const branches = new Set(variants.map((variant) => this.#variant(shapeOf(this.spec, variant), inner)));
    if (properties.size > 0 || unions.length > 1) return `(${this.#choices([...branches], inner, named)})`;
    const union = this.#choices([...branches], place, named);
    return [named ? `(${union})` : union, ...rulesOf(shape).map((rule) => `/* ${rule} */`)].join(" ");
  }

  /** A union of constants is how a spec describes each value of an enum. */
  #variant(shape: Shape, place: Place): string {
    const text = this.type(shape, place);
    if (shape.values.length !== 1) return text;
    const said = this.prose(shape.description || this.spec.refs.text(shape.get("title")));
    return said && !sameWords(said, text) ? `${text} /* ${said.replaceAll("*/", "* /")} */` : text;
  }

  #name({ named }: Shape): string | undefined {
    if (named) this.mentioned.add(named);
    return named && oneLine(named.name);
  }

  #choices(all: string[], { address, skip = 0, level }: Place, named?: NamedSchema): string {
    const { choices } = this.detail;
    const left = all.slice(skip);
    if (left.length > choices) this.cuts.add(level === 0 ? `${address}+${skip + choices}` : (named?.id ?? address));
    return someOf(left, choices, " | ");
  }

  #plain(shape: Shape, place: Place): string {
    if (shape.gap) return `unknown /* ${oneLine(shape.gap)} */`;
    const format = this.spec.refs.text(shape.get("format") ?? shape.get("contentMediaType"));
    const types = shape.types.map((type) => {
      if (type === "array") return this.#array(shape, place);
      if (type === "object") return this.#map(shape, place) ?? "object";
      return oneLine(format ? `${type}(${format})` : type);
    });
    return types.join(" | ") || this.#map(shape, place) || (shape.nullable && shape.get("type") ? "null" : "any");
  }

  #array(shape: Shape, place: Place): string {
    const items = shape.get("items");
    const tuple = listOf(shape.get("prefixItems") ?? (Array.isArray(items) ? items : undefined));
    const write = (node: unknown) => this.type(shapeOf(this.spec, node), place);
    if (tuple.length > 0) return `[${someOf(tuple.map(write), this.detail.choices)}]`;
    const element = write(items);
    const isUnion = / [|&] /.test(element) && (!element.endsWith("}") || elementOf(shape).variants.length > 0);
    return isUnion ? `(${element})[]` : `${element}[]`;
  }

  #map(shape: Shape, place: Place): string | undefined {
    const values = shape.get("additionalProperties") ?? entriesOf(shape.get("patternProperties"))[0]?.[1];
    if (!isObject(values) || Object.keys(values).length === 0) return undefined;
    return `Record<string, ${this.type(shapeOf(this.spec, values), place)}>`;
  }

  #object(shape: Shape, { level, address, skip = 0 }: Place): string {
    const { depth, fields: most, names, prose } = this.detail;
    const all = visibleFields(shape, this.direction).slice(skip);
    const base = shape.named && !address.startsWith(shape.named.id) ? shape.named.id : address;
    if (level >= depth) {
      this.cuts.add(base);
      const listed = all.length > names ? all.toSorted((a, b) => Number(b.required) - Number(a.required)) : all;
      return `{${someOf(
        listed.map(({ name }) => keyText(name)),
        names,
      )}}`;
    }
    const lines = all
      .slice(0, most)
      .map((field) => this.field(field, { level: level + 1, address: `${base}.${field.name}` }));
    if (all.length > most) {
      lines.push(`… ${all.length - most} more`);
      this.cuts.add(`${base}+${skip + most}`);
    }
    const others = this.#map(shape, { level: level + 1, address });
    if (others) lines.push(`...${others}`);
    lines.push(...rulesOf(shape).map((rule) => `// ${rule}`));
    const flat = lines.join(", ");
    if (!/\n|\/\/ /.test(flat) && (prose === 0 || flat.length < 80)) return `{${flat}}`;
    // One space joins the next word's token, where two would cost one more a line.
    return `{\n ${lines.join("\n").replaceAll("\n", "\n ")}\n}`;
  }
}
