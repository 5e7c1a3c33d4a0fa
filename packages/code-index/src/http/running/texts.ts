import { choiceOf, opaque, text, type Value } from "./values.ts";

/** Stands in a text for what is only known at run time. With `!`, the caller of the function being run knows it. */
export const HOLE = /\{\?(!?)([^{}]*)\}/g;

const MAX_LENGTH = 2000;

export const holeFor = (name: string, isGiven = false): string =>
  `{?${isGiven ? "!" : ""}${name.replace(/[^\w.-]/g, "").slice(0, 40)}}`;

export const hasHole = (written: string): boolean => written.includes("{?");

/** The texts that a value may be. What is not known is a hole, and so is a choice with any unknown option. */
export function textsOf(value: Value | undefined): string[] {
  if (!value) return [];
  if (value.is === "text") return [value.text];
  if (value.is === "opaque") return [holeFor(value.name, value.isGiven)];
  if (value.is !== "choice") return [holeFor("")];
  const unknown = value.options.find((option) => option.is !== "text");
  return unknown ? textsOf(unknown) : [...new Set(value.options.flatMap(textsOf))];
}

/** One text for a value. A choice of several is a hole. */
export function textOf(value: Value | undefined, fallback = ""): string {
  const [first = fallback, another] = textsOf(value);
  return another === undefined ? first : holeFor("");
}

/** The value's text, if all of it is known. */
export function knownText(value: Value | undefined): string | undefined {
  return value?.is === "text" && value.kind !== "null" && !hasHole(value.text) ? value.text : undefined;
}

/** Texts, or lists, one after the other. */
export function joined(parts: Value[]): Value {
  if (parts.some(({ is }) => is === "list")) {
    return { is: "list", items: parts.flatMap((part) => (part.is === "list" ? part.items : part)) };
  }
  if (parts.every(({ is }) => is === "opaque") && !parts.some((part) => part.is === "opaque" && part.isGiven))
    return opaque();
  let starts = [""];
  for (const part of parts) {
    const ends = starts.length > 2 ? [textOf(part)] : textsOf(part);
    starts = starts.flatMap((start) => ends.map((end) => start + end));
  }
  return choiceOf(starts.map((one) => (one.length > MAX_LENGTH ? opaque() : text(one))));
}
