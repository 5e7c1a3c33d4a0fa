import {
  contextPathIn,
  moduleOf,
  servletPathFor,
  settingIn,
  settingsFor,
  withSettings,
} from "../../application-settings.ts";
import { methodsMapped, SPRING_MAPPING } from "../../mappings.ts";
import { fromBraces, joinPaths } from "../../paths.ts";
import type { RouteRun } from "../../route-run.ts";
import { ANY, type Router } from "../../router.ts";
import type { Place } from "../../running/call.ts";
import { lineageOf } from "../../running/members.ts";
import { placeOf } from "../../running/starts.ts";
import { annotatedMethodsOf, inheritedMarks, markNamed, pathsIn } from "../annotations.ts";
import type { Framework } from "../framework.ts";
import { describeJvmHandler } from "./jvm-handlers.ts";
import { applyPrefixes, contextPathSetIn, prefixesOf } from "./spring-prefixes.ts";

/** `**` takes the rest of a path, and `*` one segment. */
export const fromSpring = (path: string): string =>
  fromBraces(path.replace(/:\.[*+]\}/g, "}"))
    .replace(/(?<=\/|^)\*\*(?=\/|$)/g, "{rest*}")
    .replace(/(?<=\/|^)\*(?=\/|$)/g, "{any}");

export async function springApplicationAt(place: Place, run: RouteRun): Promise<Router> {
  const settings = await settingsFor(place.path, run.sources);
  const application = run.sharedRouter(spring, moduleOf(place.path, run.sources), place);
  const contextPath = prefixesOf(run).contextPaths.get(moduleOf(place.path, run.sources)) ?? contextPathIn(settings);
  const mapped = await servletPathFor(place.path, /DispatcherServlet/, run.sources);
  const servletPath = mapped ?? settingIn(settings, "spring.mvc.servlet.path").replace(/\/$/, "");
  application.prefix = joinPaths(contextPath, servletPath);
  return application;
}

export const spring: Framework = {
  name: "Spring",
  files: /\.(?:java|kt)$/,
  sign: /@(?:[\w.]*Controller|(?:Request|Get|Post|Put|Patch|Delete)Mapping)\b|\.(?:addPathPrefix|setContextPath)\(/,

  onCall(call, run) {
    if (call.name === "addPathPrefix") prefixesOf(run).rules.push(call);
    return undefined;
  },

  async onFile(module, run) {
    const contextPath = await contextPathSetIn(module, run);
    if (contextPath === undefined) return;
    prefixesOf(run).contextPaths.set(moduleOf(module.path, run.sources), contextPath);
    await springApplicationAt({ path: module.path, line: 1, end: 1 }, run);
  },

  onEnd: applyPrefixes,

  async onDeclared(controller, _marks, run) {
    if (controller.is !== "class" || controller.code.kind) return;
    const marks = await inheritedMarks(controller, run);
    if (!markNamed(marks, /^(?:Rest|RepositoryRest|BasePathAware)?Controller$/)) return;
    // An interface that the build generates from a spec has mappings that cannot be seen.
    const lineage = await lineageOf(controller, run);
    if (lineage.some((base) => base.is === "opaque" && base.name.endsWith("Api")))
      run.unfinished.add(controller.scope.path);
    const application = await springApplicationAt(placeOf(controller), run);
    const settings = await settingsFor(controller.scope.path, run.sources);
    const router = run.group(application, "", placeOf(controller));
    prefixesOf(run).controllers.push({ router, marks });
    const outer = markNamed(marks, SPRING_MAPPING);

    for (const method of await annotatedMethodsOf(controller, run)) {
      const mapping = markNamed(method.marks, SPRING_MAPPING);
      if (!mapping) continue;
      const methods = [...new Set([...methodsMapped(mapping), ...methodsMapped(outer)])];
      const handler = placeOf(method.handler);
      const paths = pathsIn(outer, "path", "url").flatMap((start) =>
        pathsIn(mapping, "path", "url").map((end) =>
          joinPaths(withSettings(start, settings), withSettings(end, settings)),
        ),
      );
      for (const path of paths) {
        run.route(router, {
          methods: methods.length > 0 ? methods : [ANY],
          path: fromSpring(path),
          // A mapping on an interface may be a client's too.
          place: mapping.place.path === handler.path ? mapping.place : handler,
          handler,
          describe: () => describeJvmHandler(method, marks, "spring", run),
        });
      }
    }
  },
};
