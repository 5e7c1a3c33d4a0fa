import { methodCalled } from "../../methods.ts";
import { fromColons, joinPaths } from "../../paths.ts";
import { textOf, textsOf } from "../../running/texts.ts";
import { addGoRoute, goFramework, methodsGiven } from "./go-routers.ts";

export const gin = goFramework({
  name: "gin",
  sign: /\bgin\.(?:New\(|Default\(|Engine\b|RouterGroup\b|IRoute)|\.(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|Any|Group)\(/,
  makers: /\/gin\.(?:New|Default)$/,
  appTypes: /\/gin\.Engine$/,
  groupTypes: /\/gin\.(?:RouterGroup|IRouter|IRoutes)$/,

  async onRouter(router, call, run) {
    const { name, args, place } = call;
    if (name === "Group") return run.group(router, fromColons(textOf(args[0])), place);
    const takesMethods = name === "Handle" || name === "Match";
    const own = methodCalled(name);
    const isStatic = /^Static(?:FS|File|FileFS)?$/.test(name);
    if (!takesMethods && !own && !isStatic) return router;
    const methods = takesMethods ? methodsGiven(args[0]) : [own ?? "GET"];
    for (const written of textsOf(args[takesMethods ? 1 : 0])) {
      const path = fromColons(/^Static(?:FS)?$/.test(name) ? joinPaths(written, "*filepath") : written);
      await addGoRoute(router, { methods, path, handler: isStatic ? undefined : args.at(-1) }, call, run);
    }
    return router;
  },
});
