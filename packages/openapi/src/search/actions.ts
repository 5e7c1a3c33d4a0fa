import { isTemplate, segmentsOf } from "../model/paths.ts";
import { termsOf } from "../model/terms.ts";
import type { Operation } from "../model/types.ts";

/** What a request does, in the terms that REST APIs share. `act` is any other change, such as to merge or to pay. */
export type Action = "read" | "list" | "create" | "update" | "delete" | "act";

const VERBS: Partial<Record<Action, string>> = {
  read: "get retrieve fetch read show view see look lookup display describe return obtain inspect check",
  list: "list enumerate browse",
  create: "create add make new post insert register generate submit",
  update: "update edit modify change set patch put rename replace alter adjust",
  delete: "delete remove destroy erase drop discard purge wipe",
};
const ACTIONS: Action[] = ["read", "list", "create", "update", "delete"];
const BY_VERB = new Map(
  ACTIONS.flatMap((action) => termsOf(VERBS[action] ?? "").map((verb) => [verb, action] as const)),
);

export const actionOfVerb = (term: string | undefined) => BY_VERB.get(term ?? "");

/** An operation's own verb says more than its method: many APIs update and delete with POST. */
export function actionOf({ method, path }: Operation, verbs: (string | undefined)[]): Action | undefined {
  const said = verbs.map(actionOfVerb).find(Boolean);
  const endsInId = isTemplate(segmentsOf(path).at(-1) ?? "");
  if (method === "GET" || method === "HEAD")
    return !endsInId && (said === "list" || /s(\.\w+)?\/?$/.test(path)) ? "list" : "read";
  if (method === "DELETE") return "delete";
  if (said) return said;
  return method === "PUT" || method === "PATCH" ? "update" : undefined;
}

/** From -1 for the opposite of what is asked, to 1 for the same. */
export function agreement(asked: Action, offered: Action | undefined): number {
  if (asked === offered) return 1;
  const reads = (action: Action | undefined) => action === "read" || action === "list";
  if (reads(asked)) return reads(offered) ? (asked === "read" ? 1 : 0.7) : -1;
  if (asked === "act") return reads(offered) ? -0.7 : offered === "delete" ? -0.2 : 0.5;
  if (reads(offered) || offered === "delete") return -1;
  if (asked === "delete") return offered ? -1 : -0.3;
  return offered ? -0.3 : 0.3;
}
