import { grouped } from "@docent/common/lists";
import { nameOf } from "../../../languages/path-index.ts";
import { allIn, type CallCode, type Code, dottedName, type Item } from "../../../languages/sketch/code.ts";
import { fieldTree, type NestedField } from "../../document/field-tree.ts";
import type { Declared } from "../../router.ts";
import { memberOf } from "../../running/members.ts";
import type { Run } from "../../running/run.ts";
import type { Closure } from "../../running/values.ts";
import { serviceOf } from "../../services.ts";
import { declaredInput } from "../request-input.ts";

const controllerFiles = new WeakMap<readonly string[], Map<string, string[]>>();

/** Rails loads `admin/users` from `admin/users_controller.rb`. Of several such files, only one of the same project counts. */
function fileOf(controller: string, from: string, paths: readonly string[]): string | undefined {
  const byName =
    controllerFiles.get(paths) ??
    grouped(
      paths.filter((path) => path.endsWith("_controller.rb")),
      nameOf,
    );
  controllerFiles.set(paths, byName);
  const end = `controllers${controller}_controller.rb`;
  const files = byName.get(nameOf(end))?.filter((path) => path.endsWith(end)) ?? [];
  const own = files.filter((path) => serviceOf(path, paths) === serviceOf(from, paths));
  const [shortest] = own.toSorted((a, b) => a.length - b.length);
  return shortest ?? (files.length === 1 ? files[0] : undefined);
}

/** The method of a controller, such as `/admin/users`, that a route file names. It may be inherited. */
export async function actionOf(
  controller: string,
  action: string,
  from: string,
  run: Run,
): Promise<Closure | undefined> {
  const path = fileOf(controller, from, run.sources.paths);
  const module = path === undefined ? undefined : await run.module(path);
  const wanted = `${nameOf(controller).replaceAll("_", "")}controller`;
  const code = allIn(module?.code ?? []).find((one) => one.is === "class" && one.name.toLowerCase() === wanted);
  const method = module && code?.is === "class" ? await memberOf(module.valueOf(code), action, run) : undefined;
  return method?.is === "function" ? method : undefined;
}

const textOf = (code: Code | undefined) => (code?.is === "literal" ? code.text : undefined);

/** The keys that lead from `params` to some code, such as `user` for `params.require(:user)`. */
function wayTo(code: Code): string[] | undefined {
  if (code.is === "member") return wayTo(code.of)?.concat(code.name);
  if (code.is !== "call") return undefined;
  const { callee, args } = code;
  if (dottedName(callee) === "params") return [];
  const key = textOf(args[0]?.value);
  const isStep = callee.is === "member" && /^(?:require|fetch|dig)$/.test(callee.name);
  return isStep && key !== undefined ? wayTo(callee.of)?.concat(key) : undefined;
}

/** The fields in a filter such as `:name, tags: [], address: [:city]`. Double brackets stand for a list of objects. */
function permitted(items: Item[], way: string[]): NestedField[] {
  return items.flatMap(({ name, value }): NestedField[] => {
    const inner = name === undefined ? way : [...way, name];
    if (value.is === "literal") return [{ way: [...inner, value.text] }];
    if (value.is === "table") return [{ way: inner }, ...permitted(value.items, inner)];
    if (value.is !== "list") return [{ way: inner }];
    const isList = value.items.every((one) => one.value.is === "list");
    const below = isList ? [...inner, "*"] : inner;
    return [{ way: below }, ...permitted(value.items, below)];
  });
}

function fieldsOfCall(call: CallCode): NestedField[] {
  const { callee, args } = call;
  const above = callee.is === "member" ? wayTo(callee.of) : undefined;
  if (!above || callee.is !== "member") return [];
  if (callee.name === "permit") return permitted(args, above);
  if (callee.name === "expect") {
    const fields = permitted(args, above);
    return [...fields, ...fields.map(({ way }) => ({ way: way.slice(0, above.length + 1), isRequired: true }))];
  }
  const way = wayTo(call);
  return way ? [{ way, isRequired: callee.name === "require" }] : [];
}

/** An action's code, with that of the controller's methods that it calls, such as `user_params`. */
async function codeOf({ code, self }: Closure, run: Run): Promise<Code[]> {
  const own = allIn(code.body);
  const names = new Set(own.flatMap((one) => (one.is === "call" && one.callee.is === "name" ? one.callee.name : [])));
  const all = [...own];
  for (const name of names) {
    const helper = self && (await memberOf(self, name, run));
    if (helper?.is === "function") allIn(helper.code.body, all);
  }
  return all;
}

export async function describeAction(action: Closure, methods: string[], path: string, run: Run): Promise<Declared> {
  const all = await codeOf(action, run);
  const called = new Set(all.flatMap((one) => (one.is === "call" ? one.callee : [])));
  const fields = all.flatMap((one): NestedField[] => {
    if (one.is === "call") return fieldsOfCall(one);
    const way = one.is === "member" && !called.has(one) ? wayTo(one) : undefined;
    return way ? [{ way }] : [];
  });
  const sent = fields.filter(({ way }) => !/^(?:controller|action|format)$/.test(way[0] ?? ""));
  return { description: action.code.doc, ...declaredInput(fieldTree(sent, action.scope.path), methods, path) };
}
