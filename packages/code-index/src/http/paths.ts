import { HOLE } from "./running/texts.ts";

/** Parts of a path, with one slash between them. A slash at the end stays. */
export function joinPaths(...parts: string[]): string {
  const given = parts.filter((part) => part !== "");
  const whole = given.join("/").replace(/\/{2,}/g, "/");
  return whole === "" || whole.startsWith("{?") || whole.startsWith("/") ? whole : `/${whole}`;
}

/** `/users/{id}/{rest*}` for `/users/:id(\\d+)/*rest`, as most routers write it. */
export function fromColons(path: string): string {
  return path
    .replace(/(?<![{\w]):(\w+)(?:\([^)]*\)|\{[^/]*\})?([*+]?)/g, (_, name, many) => `{${name}${many && "*"}}`)
    .replace(/(?<=\/|^)\*+(\w*)(?=\/|$)/g, (_, name) => `{${name || "rest"}*}`);
}

/** `/users/{id}` for `/users/{id:[0-9]{1,9}}`. A pattern that takes slashes makes it `{id*}`. */
export function fromBraces(path: string): string {
  return path.replace(/\{(\*{0,2})(\w+)((?:[^{}]|\{[^{}]*\})*)\}/g, (_, stars, name, rule) => {
    const takesRest = stars !== "" || /^(?:: *(?:path|\.[*+])|\.\.\.|\*)$/.test(rule);
    return `{${name}${takesRest ? "*" : ""}}`;
  });
}

/** A path as it is shown. Who knows an unknown part no longer matters. */
export const shownPath = (path: string): string => path.replace(HOLE, "{?$2}");

export const parametersIn = (path: string): string[] => path.match(/(?<=\{)\w[\w.-]*(?=\*?\})/g) ?? [];

/** `/pages` and `/pages/{id}` for `/pages/{id?}` or `/pages/{id=1}`. Only segments at the end can be left out. */
export function withOptionalParts(path: string): string[] {
  const segments = path.split("/");
  const needed = segments.findLastIndex((segment) => !/^\{\w.*\?\}$|^\{\w+(?::[^=]*)?=.*\}$/.test(segment)) + 1;
  const optional = segments.slice(needed);
  return [...optional.map((_, at) => segments.slice(0, needed + at).join("/")), path];
}
