import { isTooBroad } from "@docent/common/paths";
import { isGeneratedPath } from "../files/generated.ts";
import { listPlainFolder, listWorkingTree } from "../git/listing.ts";
import { locate } from "../git/locate.ts";
import { isCodeLanguage, languageOf } from "../languages/registry.ts";
import { isFolder } from "./source.ts";

/** Languages that are searched as text. */
const OTHER_SOURCE = /\.(erl|hs|mli?|clj[sc]?|zig|nim|jl|r|pl|pm|ps1|sql|tf|mm?|fs|vb|groovy|sol|s?css|html?)$/i;

export function isSourceFile(path: string): boolean {
  return isCodeLanguage(languageOf(path)) || OTHER_SOURCE.test(path);
}

export async function hasCode(folder: string, scratch: string, signal: AbortSignal): Promise<boolean> {
  if (!isFolder(folder) || isTooBroad(folder)) return false;
  const git = await locate(folder, signal);
  if (git?.bare) return true;
  const { paths } = await (git ? listWorkingTree(git, signal) : listPlainFolder(folder, scratch, signal));
  return paths.some((path) => isSourceFile(path) && !isGeneratedPath(path));
}
