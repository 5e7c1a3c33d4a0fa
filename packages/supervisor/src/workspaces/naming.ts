import { basename, dirname, extname } from "node:path";
import { isFile } from "@docent/common/files";

/** A folder's name, or a spec file's; one called `openapi.yaml` or the like takes its folder's. */
export function defaultName(path: string): string {
  if (!isFile(path)) return basename(path);
  const stem = basename(path, extname(path));
  return /^(openapi|swagger|api|spec)$/i.test(stem) ? basename(dirname(path)) || stem : stem;
}
