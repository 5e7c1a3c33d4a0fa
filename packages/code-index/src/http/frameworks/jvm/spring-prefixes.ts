import { allIn } from "../../../languages/sketch/code.ts";
import { moduleOf, settingsFor, withSettings } from "../../application-settings.ts";
import type { RouteRun } from "../../route-run.ts";
import type { Router } from "../../router.ts";
import type { Call } from "../../running/call.ts";
import type { Module } from "../../running/modules.ts";
import { holeFor, textOf } from "../../running/texts.ts";

/** The calls of `addPathPrefix(prefix, predicate)`, and the controllers that they may apply to. */
interface Prefixes {
  rules: Call[];
  controllers: { router: Router; marks: Call[] }[];
  /** By module, the context path that code sets over that of the settings. */
  contextPaths: Map<string, string>;
}

const known = new WeakMap<RouteRun, Prefixes>();

export function prefixesOf(run: RouteRun): Prefixes {
  const prefixes = known.get(run) ?? { rules: [], controllers: [], contextPaths: new Map() };
  known.set(run, prefixes);
  return prefixes;
}

/** A customizer of the web server is mostly a lambda that only Spring calls, so the call is looked for and not run. */
export async function contextPathSetIn({ path, code }: Module, run: RouteRun): Promise<string | undefined> {
  if (!(await run.sources.textOf(path)).includes("WebServerFactory")) return undefined;
  const calls = allIn(code).filter((one) => one.is === "call");
  const given = calls.find(({ callee }) => callee.is === "member" && callee.name === "setContextPath")?.args[0]?.value;
  if (!given) return undefined;
  return given.is === "literal" ? given.text : holeFor("contextPath");
}

/** Undefined for any predicate but one test of an annotation or a package, or `true`. */
function isChosen({ code }: Call, path: string, marks: Call[]): boolean | undefined {
  const written = allIn(code.args.slice(1).map(({ value }) => value));
  const [test, another] = written.filter((one) => one.is === "call");
  if (!test) return written.some((one) => one.is === "literal" && one.text === "true") || undefined;
  const name = another || !("name" in test.callee) ? "" : test.callee.name;
  const given = test.args.map(({ value }) => value);
  if (name === "forAnnotation" || name === "isAnnotationPresent")
    return given.some((one) => "name" in one && marks.some((mark) => mark.name === one.name));
  const folders = given.flatMap((one) => (one.is === "literal" ? `/${one.text.replaceAll(".", "/")}/` : []));
  return name === "forBasePackage" && folders.length > 0 ? folders.some((one) => `/${path}`.includes(one)) : undefined;
}

/** Spring takes the first rule that chooses a controller. */
export async function applyPrefixes(run: RouteRun): Promise<void> {
  const { rules, controllers } = prefixesOf(run);
  for (const { router, marks } of controllers) {
    const { path } = router.place;
    const own = rules.filter(({ place }) => moduleOf(place.path, run.sources) === moduleOf(path, run.sources));
    const rule = own.find((one) => isChosen(one, path, marks) !== false);
    if (!rule) continue;
    const prefix = withSettings(textOf(rule.args[0]), await settingsFor(path, run.sources));
    router.prefix = isChosen(rule, path, marks) ? prefix : holeFor("prefix");
  }
}
