import { singularize, underscore } from "inflection";
import { allIn, dottedName } from "../../../languages/sketch/code.ts";
import { joinPaths } from "../../paths.ts";
import type { RouteRun } from "../../route-run.ts";
import type { Call } from "../../running/call.ts";
import { textOf } from "../../running/texts.ts";
import { entryOf } from "../../running/values.ts";
import { serviceOf } from "../../services.ts";
import { type Mapping, optionOf, routeName } from "./rails-mapping.ts";
import { addRoute, namesIn } from "./rails-routes.ts";

/** By the module that a model lists: its controller, and each route's methods, action and path. */
const ROUTES: Record<string, [controller: string, routes: string[]]> = {
  database_authenticatable: ["sessions", ["GET new sign_in", "POST create sign_in", "DELETE destroy sign_out"]],
  recoverable: [
    "passwords",
    ["GET new password/new", "GET edit password/edit", "PATCH,PUT update password", "POST create password"],
  ],
  registerable: [
    "registrations",
    ["GET cancel cancel", "GET new sign_up", "GET edit edit", "PATCH,PUT update", "DELETE destroy", "POST create"],
  ],
  confirmable: ["confirmations", ["GET new confirmation/new", "GET show confirmation", "POST create confirmation"]],
  lockable: ["unlocks", ["GET new unlock/new", "GET show unlock", "POST create unlock"]],
};

/** What the lines such as `devise :registerable` in a model list. */
async function modulesOf(model: string, from: string, run: RouteRun): Promise<string[]> {
  const service = serviceOf(from, run.sources.paths);
  const path = run.sources.paths.find(
    (one) => one.endsWith(`app/models/${model}.rb`) && serviceOf(one, run.sources.paths) === service,
  );
  const module = path === undefined ? undefined : await run.module(path);
  return allIn(module?.code ?? [])
    .flatMap((code) => (code.is === "call" && dottedName(code.callee) === "devise" ? code.args : []))
    .flatMap(({ value }) => (value.is === "literal" ? value.text : []));
}

/** For `devise_for :users`. Only a controller that `controllers` names can be the repository's own. */
export async function addDeviseRoutes(outer: Mapping, call: Call, run: RouteRun): Promise<void> {
  const { args, named, place } = call;
  const plural = textOf(args[0]);
  const singular = optionOf(named, "singular") ?? singularize(plural);
  const model = underscore(optionOf(named, "class_name") ?? singularize(plural));
  const skipped = namesIn(named.get("skip"));
  const isWanted = (controller: string) =>
    named.has("only")
      ? namesIn(named.get("only")).includes(controller)
      : !skipped.includes("all") && !skipped.includes(controller);
  const renamed = (segment: string) => textOf(entryOf(named.get("path_names"), segment), segment);
  const start = joinPaths(outer.path, optionOf(named, "path") ?? plural);
  const modules = await modulesOf(model, place.path, run);
  for (const [module, [kind, routes]] of Object.entries(ROUTES)) {
    if (!modules.includes(module) || !isWanted(kind)) continue;
    const controller = textOf(
      entryOf(named.get("controllers"), kind),
      `${optionOf(named, "module") ?? "devise"}/${kind}`,
    );
    const base = kind === "registrations" ? textOf(entryOf(named.get("path_names"), "registration")) : "";
    for (const [methods = "", action = "", end = ""] of routes.map((route) => route.split(" "))) {
      const path = joinPaths(start, base, ...end.split("/").map(renamed));
      const isInName = /^(?:new|edit|cancel)$/.test(action) || end === "sign_out";
      const name = [isInName && action, routeName(outer, singular), singularize(kind)].filter(Boolean).join("_");
      await addRoute(outer, { methods: methods.split(","), path, name, controller, action }, call, run);
    }
  }
}
