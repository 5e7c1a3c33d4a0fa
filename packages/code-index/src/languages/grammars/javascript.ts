import type { Language } from "../language.ts";
import { declarations } from "./ecmascript/declarations.ts";
import { findModule } from "./ecmascript/find-module.ts";
import { modules } from "./ecmascript/modules.ts";
import { types, values } from "./ecmascript/values.ts";

const shared = {
  family: "javascript",
  rules: { ...declarations, ...modules, ...values, ...types },
  wrappers: ["export_statement", "ambient_declaration"],
  explicitExports: true,
  findModule,
};

export const javascript: Language = {
  ...shared,
  id: "javascript",
  extensions: ["js", "jsx", "mjs", "cjs"],
  grammar: "javascript",
};

/** The grammar knows neither variance on type parameters nor `export type *`. */
const prepare = (text: string) =>
  text.replace(
    /(?<=(?:[<,]|\*\/)\s{0,20})(?:in out|out|in)(?= [A-Z]\w*(?: extends | =|[,>]))|(?<=export )type(?= \*)/g,
    (word) => " ".repeat(word.length),
  );

export const typescript: Language = {
  ...shared,
  id: "typescript",
  extensions: ["ts", "mts", "cts"],
  grammar: "typescript",
  prepare,
};

export const tsx: Language = { ...shared, id: "tsx", extensions: ["tsx"], grammar: "tsx", prepare };
