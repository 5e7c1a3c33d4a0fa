import { isTemplate, segmentsOf } from "@docent/common/url-paths";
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

/** How well what is offered suits what is asked, from -1 for the opposite to 1 for the same. */
const AGREEMENT: Record<Action, Record<Action | "unknown", number>> = {
  read: { read: 1, list: 1, create: -1, update: -1, delete: -1, act: -1, unknown: -1 },
  list: { read: 0.7, list: 1, create: -1, update: -1, delete: -1, act: -1, unknown: -1 },
  create: { read: -1, list: -1, create: 1, update: -0.3, delete: -1, act: -0.3, unknown: 0.3 },
  update: { read: -1, list: -1, create: -0.3, update: 1, delete: -1, act: -0.3, unknown: 0.3 },
  delete: { read: -1, list: -1, create: -1, update: -1, delete: 1, act: -1, unknown: -0.3 },
  act: { read: -0.7, list: -0.7, create: 0.5, update: 0.5, delete: -0.2, act: 1, unknown: 0.5 },
};

export const agreement = (asked: Action, offered: Action | undefined) => AGREEMENT[asked][offered ?? "unknown"];
