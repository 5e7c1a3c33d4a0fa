import { moduleOf, servletPathFor, settingIn, settingsFor } from "../../application-settings.ts";
import { fromBraces, joinPaths } from "../../paths.ts";
import type { RouteRun } from "../../route-run.ts";
import { METHODS, type Router } from "../../router.ts";
import type { Call } from "../../running/call.ts";
import { concreteClassesOf } from "../../running/implementations.ts";
import { placeOf } from "../../running/starts.ts";
import { textOf } from "../../running/texts.ts";
import { type Class, type Closure, text } from "../../running/values.ts";
import { annotatedMethodsOf, inheritedMarks, markNamed, textIn, valueIn } from "../annotations.ts";
import type { Framework } from "../framework.ts";
import { describeJvmHandler } from "./jvm-handlers.ts";

/** A servlet of an implementation, or the application's own class. */
const SERVLET = /jersey|resteasy|cxf|\.ws\.rs\.|\wApplication</i;
const ROOT_SETTINGS = ["quarkus.http.root-path", "server.servlet.context-path", "server.applicationContextPath"];
const PATH_SETTINGS = [
  "quarkus.rest.path",
  "quarkus.resteasy-reactive.path",
  "quarkus.resteasy.path",
  "spring.jersey.application-path",
  "server.rootPath",
];

const pathIn = (mark: Call | undefined) => fromBraces(textOf(valueIn(mark)).replace(/\{\s*(\w+)\s*/g, "{$1"));

const applicationOf = (type: Class, run: RouteRun) =>
  run.sharedRouter(jaxRs, moduleOf(type.scope.path, run.sources), placeOf(type));

/** A method with a path and no verb hands the rest of the path to the resource that it returns. */
async function subResourcesOf({ code, scope }: Closure, run: RouteRun): Promise<Class[]> {
  const type = /^(?:Class|Uni)$/.test(code.returns?.name ?? "") ? code.returns?.args?.[0] : code.returns;
  const resource = type && (await run.classNamed({ type, path: scope.path }));
  return resource ? concreteClassesOf(resource, run) : [];
}

async function addResource(resource: Class, router: Router, way: Class["code"][], run: RouteRun): Promise<void> {
  if (way.includes(resource.code)) return;
  const classMarks = await inheritedMarks(resource, run);
  for (const method of await annotatedMethodsOf(resource, run)) {
    const { marks, handler } = method;
    const path = markNamed(marks, /^Path$/);
    const verb = marks.find(({ name }) => METHODS.includes(name))?.name ?? textIn(markNamed(marks, /^HttpMethod$/));
    const place = placeOf(handler);
    if (verb) {
      const describe = () => describeJvmHandler(method, classMarks, "jax-rs", run);
      run.route(router, { methods: [verb], path: pathIn(path).replace(/^\/$/, ""), place, handler: place, describe });
    } else if (path) {
      for (const inner of await subResourcesOf(handler, run))
        await addResource(inner, run.group(router, pathIn(path), place), [...way, resource.code], run);
    }
  }
}

export const jaxRs: Framework = {
  name: "JAX-RS",
  files: /\.(?:java|kt)$/,
  sign: /\b(?:javax|jakarta)\.ws\.rs\.(?:\*|Path\b|ApplicationPath\b|GET|POST|PUT|DELETE)/,

  async onDeclared(type, marks, run) {
    if (type.is !== "class") return;
    const root = markNamed(marks, /^ApplicationPath$/);
    if (root) applicationOf(type, run).settings.set("path", text(pathIn(root)));
    if (!markNamed(marks, /^Path$/) || markNamed(marks, /^RegisterRestClient$/)) return;
    for (const resource of await concreteClassesOf(type, run)) {
      const path = pathIn(markNamed(await inheritedMarks(resource, run), /^Path$/));
      await addResource(resource, run.group(applicationOf(resource, run), path, placeOf(resource)), [], run);
    }
  },

  async onEnd(run) {
    for (const application of run.routers.filter(({ framework, isApp }) => framework === jaxRs.name && isApp)) {
      const settings = await settingsFor(application.place.path, run.sources);
      const path = textOf(application.settings.get("path"), settingIn(settings, ...PATH_SETTINGS));
      const servlet = await servletPathFor(application.place.path, SERVLET, run.sources);
      application.prefix = joinPaths(settingIn(settings, ...ROOT_SETTINGS), servlet ?? path.replace(/\/?\*?$/, ""));
    }
  },
};
