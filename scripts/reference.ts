// Writes the tool reference, the config reference and the config's JSON Schema from the definitions in the source.
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import * as z from "zod";
import { ERROR_STATUS } from "../packages/common/src/errors.ts";
import { ENGINES } from "../packages/supervisor/src/answers/engine-list.ts";
import { COMPACT_TOOLS } from "../packages/supervisor/src/catalog/compact.ts";
import { configJsonSchema } from "../packages/supervisor/src/config/schema.ts";

const GENERATED = "Generated from the source by `pnpm reference`.";

const code = (text) => `\`${text}\``;
const table = (header, rows) =>
  [header, header.map(() => "---"), ...rows]
    .map((row) => `| ${row.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`)
    .join("\n");

function typeOf(schema) {
  if (schema.enum ?? schema.const)
    return [schema.enum ?? schema.const]
      .flat()
      .map((value) => JSON.stringify(value))
      .join(" | ");
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(" | ");
  return schema.type === "array"
    ? `${typeOf(schema.items).replace(/.*\|.*/, "($&)")}[]`
    : [schema.type ?? "any"].flat().join(" | ");
}

function shapeOf(schema) {
  if (schema.items) return `[${shapeOf(schema.items)}]`;
  const fields = Object.entries(schema.properties ?? {}).map(([name, field]) => {
    const nested = (field.items ?? field).properties ? `: ${shapeOf(field)}` : "";
    return `${name}${schema.required?.includes(name) ? "" : "?"}${nested}`;
  });
  return `{${fields.join(", ")}}`;
}

function rowsOf(schema, prefix = "") {
  return Object.entries(schema.properties ?? {}).flatMap(([name, field]) => {
    const hasDefault = field.default !== undefined && typeof field.default !== "object";
    const absent = hasDefault ? code(JSON.stringify(field.default)) : schema.required?.includes(name) ? "required" : "";
    return [
      [code(prefix + name), code(typeOf(field)), absent, field.description ?? ""],
      ...rowsOf(field, `${prefix}${name}.`),
      ...rowsOf(field.items ?? {}, `${prefix}${name}[].`),
      ...rowsOf(field.additionalProperties ?? {}, `${prefix}${name}.<name>.`),
    ];
  });
}

function toolSection({ name, description, annotations, input, output }) {
  const rows = rowsOf(z.toJSONSchema(input, { io: "input" }));
  const result = Object.keys(output.shape).length > 0 ? code(shapeOf(z.toJSONSchema(output))) : "that tool's own";
  const head = [`## ${name}`, `${description}${annotations.readOnlyHint ? " Read-only." : ""}`];
  return [
    ...head,
    ...(rows.length > 0 ? [table(["Argument", "Type", "Default", "Meaning"], rows)] : []),
    `Result: ${result}`,
  ].join("\n\n");
}

export function referenceFiles() {
  const tools = [...ENGINES.flatMap((engine) => engine.tools), ...COMPACT_TOOLS];
  return {
    "docs/tool-reference.md": `# Tool reference

${GENERATED}

Each reply has Markdown in \`content\` and the result's fields in \`structuredContent\`; either is complete by itself, and
either may add \`notes\`. The last two tools are listed only to a bridge started with \`--compact\`.

${tools.map(toolSection).join("\n\n")}

## Errors

A failure has \`isError: true\` and the text \`CODE: what happened, and what to do next\`.

${table(
  ["Code", "Status on the socket routes"],
  Object.entries(ERROR_STATUS).map(([name, status]) => [code(name), String(status)]),
)}
`,
    "docs/config-reference.md": `# Config reference

${GENERATED} [Configuration](configuration.md) says where the file is and how it is read.

${table(["Key", "Type", "Default", "Meaning"], rowsOf(configJsonSchema()))}
`,
    "docs/config.schema.json": `${JSON.stringify({ title: "Docent's config.json", allowComments: true, allowTrailingCommas: true, ...configJsonSchema() }, null, 2)}\n`,
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const [file, text] of Object.entries(referenceFiles()))
    writeFileSync(new URL(`../${file}`, import.meta.url), text);
}
