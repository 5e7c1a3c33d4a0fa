import { posix } from "node:path";
import { memberOf } from "../../running/members.ts";
import type { Run } from "../../running/run.ts";
import type { Class, Closure, Value } from "../../running/values.ts";
import { serviceOf } from "../../services.ts";

/** The class that a text such as `App\Controller\Blog` names, in the project of a file. A name may lack its start. */
export async function classCalled(written: string, from: string, run: Run): Promise<Class | undefined> {
  const { sources } = run;
  const wanted = `\\${written.replace(/^\\/, "")}`;
  const name = wanted.slice(wanted.lastIndexOf("\\") + 1);
  if (!/^\w+$/.test(name)) return undefined;
  const candidates: { value: Class; whole: string }[] = [];
  for (const definition of await sources.definitions(name)) {
    const value = definition.path.endsWith(".php") ? await run.valueOf(definition) : undefined;
    if (value?.is !== "class") continue;
    const space = /\bnamespace +([\w\\]+) *[;{]/.exec(await sources.textOf(definition.path))?.[1];
    const whole = space ? `\\${space}\\${name}` : `\\${name}`;
    if (whole.endsWith(wanted)) candidates.push({ value, whole });
  }
  const exact = candidates.filter(({ whole }) => whole === wanted);
  const fitting = (exact.length > 0 ? exact : candidates).map(({ value }) => value);
  const isOwn = ({ scope }: Class) => serviceOf(scope.path, sources.paths) === serviceOf(from, sources.paths);
  const [only, another] = fitting.length > 1 ? fitting.filter(isOwn) : fitting;
  return another ? undefined : only;
}

/** A controller without a method's name is invoked. */
export async function methodOf(
  controller: Value | undefined,
  name = "__invoke",
  run: Run,
): Promise<Closure | undefined> {
  const method = controller?.is === "class" ? await memberOf(controller, name, run) : undefined;
  return method?.is === "function" ? method : undefined;
}

/** The path in the repository that `__DIR__ . "/../a.php"` stands for in a file. Any other text is kept. */
export function withFolderOf(file: string, written: string): string {
  return posix.normalize(written.replace("{?__DIR__}", posix.dirname(file)));
}

/** A doc comment without its tags. */
export const descriptionOf = ({ code }: Closure): string | undefined =>
  code.doc?.replace(/(?:^| )@\w.*/s, "") || undefined;
