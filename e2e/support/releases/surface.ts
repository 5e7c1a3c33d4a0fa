// What an install says that it offers, as one line for each thing. A later release must have every line.
import { readFileSync } from "node:fs";
import { join } from "node:path";

const read = (install, file) => readFileSync(join(install, file), "utf8");
const found = (text, pattern) => [...text.matchAll(pattern)].map(([, match]) => match);

/** Each key that a JSON Schema names, with the types and values that it accepts. */
function accepted(schema, path) {
  if (typeof schema !== "object") return [];
  const choices = schema.enum ?? [schema.const ?? []].flat();
  const types = [schema.type ?? []].flat().flatMap((type) => (type === "number" ? [type, "integer"] : type));
  return [
    ...[...types, ...choices.map((choice) => JSON.stringify(choice))].map((kind) => `${path} takes ${kind}`),
    ...(schema.anyOf ?? []).flatMap((choice) => accepted(choice, path)),
    ...Object.entries(schema.properties ?? {}).flatMap(([key, value]) => accepted(value, `${path}.${key}`)),
    ...accepted(schema.items, `${path}[]`),
    ...accepted(schema.additionalProperties, `${path}.*`),
  ];
}

async function tools(box, install) {
  const client = await box.connect({ bridge: join(install, "dist/bridge.cjs"), args: ["--compact"] });
  const listed = (await client.listTools()).tools;
  await client.close();
  const offers = listed.flatMap(({ name, inputSchema }) => accepted(inputSchema, `tool ${name}`));
  return { offers, required: Object.fromEntries(listed.map((tool) => [tool.name, tool.inputSchema.required ?? []])) };
}

/** The reference is generated from the definitions, and so has the optional fields that a reply may lack. */
function resultsAndErrors(install) {
  const reference = read(install, "docs/tool-reference.md");
  const fields = reference.split(/^## /m).flatMap((section) => {
    const [name] = section.split("\n");
    const [shape = ""] = found(section, /^Result: `(.*)`/gm);
    return found(shape, /(\w+)/g).map((field) => `tool ${name} has the result field ${field}`);
  });
  return [...fields, ...found(reference, /^\| `([A-Z_]+` \| \d+)/gm).map((row) => `error ${row.replace("` |", "")}`)];
}

async function commands(box, install) {
  const help = async (file, ...args) => (await box.cli([...args, "--help"], { cli: join(install, file) })).stdout;
  const flags = (text) => found(text, /(?<=^ {2}|^ {2}-\w, )(--?[a-zA-Z][\w-]*)/gm);
  const choices = (text) => found(text.replace(/\s+/g, " "), /\(choices: (.*?)\)/g).flatMap((list) => list.split(", "));
  const overview = await help("dist/docent.js");
  const lines = flags(overview).map((flag) => `command docent ${flag}`);
  for (const name of found(overview, /^ {2}(?!help|docent)([a-z]+) /gm)) {
    const text = await help("dist/docent.js", name);
    lines.push(...["", ...flags(text), ...choices(text)].map((word) => `command docent ${name} ${word}`.trim()));
  }
  const { bin } = JSON.parse(read(install, "package.json"));
  const executables = Object.entries(bin).map(([name, file]) => `executable ${name} is ${file}`);
  return [...lines, ...executables, ...flags(await help("dist/bridge.cjs")).map((flag) => `bridge ${flag}`)];
}

export async function declaredSurface(box, install) {
  const { offers, required } = await tools(box, install);
  const config = accepted(JSON.parse(read(install, "docs/config.schema.json")), "config");
  return { offers: [...offers, ...resultsAndErrors(install), ...(await commands(box, install)), ...config], required };
}
