import { methodCalled } from "../../methods.ts";
import { fromColons, joinPaths } from "../../paths.ts";
import { textOf, textsOf } from "../../running/texts.ts";
import { addGoRoute, goFramework, methodsGiven } from "./go-routers.ts";

/** A star may also follow a part of a segment, as in `/files*`. */
const pathOf = (written: string) => fromColons(written).replace(/\*$/, "{rest*}");

export const echo = goFramework({
  name: "echo",
  sign: /\becho\.(?:New\(|Echo\b|Group\b)|\.(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|Any|Group)\(/,
  makers: /\/echo(?:\/v\d+)?\.New$/,
  appTypes: /\/echo(?:\/v\d+)?\.Echo$/,
  groupTypes: /\/echo(?:\/v\d+)?\.Group$/,

  async onRouter(router, call, run) {
    const { name, args, place } = call;
    if (name === "Group") return run.group(router, pathOf(textOf(args[0])), place);
    const takesMethods = name === "Add" || name === "Match";
    const own = methodCalled(name);
    const isStatic = /^(?:Static|File)(?:FS)?$/.test(name);
    if (!takesMethods && !own && !isStatic) return router;
    const methods = takesMethods ? methodsGiven(args[0]) : [own ?? "GET"];
    // Middleware comes after the handler.
    const [paths, handler] = args.slice(takesMethods ? 1 : 0);
    for (const written of textsOf(paths)) {
      const path = pathOf(name.startsWith("Static") ? joinPaths(written, "*") : written);
      await addGoRoute(router, { methods, path, handler: isStatic ? undefined : handler }, call, run);
    }
    return router;
  },
});
