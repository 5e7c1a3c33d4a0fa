import { apiEngine } from "./api/engine.ts";
import { codeEngine } from "./code.ts";
import { docsEngine } from "./docs.ts";
import type { Engine } from "./engine.ts";

/** The catalog, the actions, status, `doctor` and the tool reference all read this list. Tools are listed in its order. */
export const ENGINES: Engine[] = [apiEngine, docsEngine, codeEngine];
