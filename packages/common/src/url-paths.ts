export const isTemplate = (segment: string) => segment.includes("{");

/** The segments of a URL template, without the query or fragment that some specs add to tell operations apart. */
export const segmentsOf = (path: string) => (path.split(/(?<!\{)[?#]/)[0] ?? "").split("/").filter(Boolean);

/** Equal for templates that differ only in how their parameters are named or written. */
export function pathKey(path: string): string {
  const blank = path.replace(/\$?\{[^{}]*\}|(?<=\/):\w+|<[^<>]*>/g, "{}");
  return `/${blank.split("/").filter(Boolean).join("/")}`;
}

export const isVersion = (segment: string) => /^(v\d+\w*(\.\w+)*|api|rest|[\d.-]+)$/i.test(segment);

export function withoutOrigin(address: string): string {
  return address.replace(/^([a-z]+:\/\/[^/]*|[\w-]+(\.[\w-]+)+(:\d+)?(?=\/)|localhost(:\d+)?)/i, "");
}

/** How many of the given segments a template matches by fixed text. Undefined where it does not match them. */
export function fitOf(template: string[], given: string[]): number | undefined {
  let fit = 0;
  for (const [index, segment] of template.entries()) {
    const value = given[index] ?? "";
    if (segment === value) fit += 1;
    else if (!isTemplate(segment)) return undefined;
    else {
      const prefix = segment.slice(0, segment.indexOf("{"));
      const suffix = segment.slice(segment.lastIndexOf("}") + 1);
      if (!value.startsWith(prefix) || !value.endsWith(suffix)) return undefined;
      fit += prefix || suffix ? 0.5 : 0;
    }
  }
  return fit;
}
