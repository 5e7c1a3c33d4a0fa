import { roleOf } from "@docent/common/file-role";
import { allIn } from "../../languages/sketch/code.ts";
import { lineageOf } from "./members.ts";
import type { Run } from "./run.ts";
import type { Class } from "./values.ts";

/** The class itself, or for an interface or an abstract class those outside the tests that can be made. */
export async function concreteClassesOf(type: Class, run: Run): Promise<Class[]> {
  if (!type.code.kind) return [type];
  const definitions = (await run.sources.definitions(type.code.name)).filter(({ path }) => path === type.scope.path);
  const found: Class[] = [];
  for (const path of new Set((await run.sources.usersOf(definitions)).map((user) => user.path))) {
    const module = roleOf(path) === "test" ? undefined : await run.module(path);
    for (const code of allIn(module?.code ?? [])) {
      const one = code.is === "class" && !code.kind ? module?.valueOf(code) : undefined;
      if (one?.is !== "class") continue;
      if ((await lineageOf(one, run)).some((base) => base.is === "class" && base.code === type.code)) found.push(one);
    }
  }
  return found;
}
