import { posix } from "node:path";
import { parse } from "jsonc-parser";
import * as z from "zod";
import { chunkByLines } from "./chunks/by-lines.ts";
import type { Language } from "./language.ts";
import { Lines } from "./syntax/lines.ts";

const config = z.object({
  extends: z.union([z.array(z.string()), z.string().transform((one) => [one])]).catch([]),
  references: z.array(z.object({ path: z.string() })).catch([]),
  compilerOptions: z
    .object({
      baseUrl: z.string().optional().catch(undefined),
      paths: z.record(z.string(), z.array(z.string()).catch([])).catch({}),
    })
    .catch({ paths: {} }),
});

/** It defines no symbol. Its facts say which files the imports below it mean. */
export const tsconfig: Language = {
  id: "tsconfig",
  extensions: [],
  fileNames: ["tsconfig.*", "jsconfig.*"],
  isData: true,
  extract(text) {
    const lines = new Lines(text);
    const chunks = chunkByLines(lines, 1, lines.count);
    const read = config.safeParse(parse(text));
    if (!read.success) return { chunks };
    const { baseUrl, paths } = read.data.compilerOptions;
    const aliases = Object.entries({ ...paths, ...(baseUrl !== undefined && !paths["*"] && { "*": ["*"] }) });
    const modulePaths = aliases.flatMap(([pattern, targets]) =>
      targets.map((target) => ({ pattern, target: posix.join(baseUrl ?? ".", target) })),
    );
    const otherConfigs = [...read.data.extends, ...read.data.references.map(({ path }) => path)];
    return { chunks, moduleConfig: { modulePaths, otherConfigs } };
  },
};
