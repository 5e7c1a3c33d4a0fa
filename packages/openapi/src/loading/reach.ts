import { dirname, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { isInside } from "@docent/common/files";
import { parseWebUrl } from "@docent/common/net/http";
import { canonicalPath, isTooBroad } from "@docent/common/paths";

export interface ReachSettings {
  root?: string | undefined;
  allowRefs: string[];
}

/** Where one spec's references may lead: the project's folder, the spec's own origin, and what the config adds. */
export class Reach {
  readonly #folders: string[];
  readonly #prefixes: URL[];

  constructor(spec: URL, { root, allowRefs }: ReachSettings) {
    const folders = [...(root ? [root] : []), ...allowRefs.filter((entry) => !parseWebUrl(entry))];
    this.#folders = folders.map((folder) => canonicalPath(folder, root ?? "/"));
    this.#prefixes = allowRefs.flatMap((entry) => parseWebUrl(entry) ?? []);
    if (spec.protocol !== "file:") {
      this.addOrigin(spec);
      return;
    }
    const ownFolder = canonicalPath(dirname(fileURLToPath(spec)), "/");
    if (!isTooBroad(ownFolder)) this.#folders.push(ownFolder);
  }

  addOrigin(url: URL): void {
    this.#prefixes.push(new URL(url.origin));
  }

  allows(url: URL): boolean {
    if (url.protocol === "file:") {
      if (url.host) return false;
      const path = canonicalPath(fileURLToPath(url), "/");
      return this.#folders.some((folder) => isInside(folder, path));
    }
    return this.#prefixes.some(({ origin, pathname }) => {
      return origin === url.origin && `${url.pathname}/`.startsWith(pathname.replace(/\/?$/, "/"));
    });
  }
}

/** A location as the agent sees it: relative to the project, and without secrets. */
export function showLocation(location: URL, root?: string): string {
  if (location.protocol === "file:" && !location.host) {
    const path = fileURLToPath(location);
    return root && isInside(root, path) ? relative(root, path) || path : path;
  }
  const url = new URL(location);
  url.username = url.password = "";
  for (const name of [...url.searchParams.keys()]) {
    if (/token|key|secret|sig|pass|auth|code|credential/i.test(name)) url.searchParams.set(name, "***");
  }
  return url.href;
}
