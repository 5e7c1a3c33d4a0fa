import { fieldsOf } from "../../document/fields.ts";
import type { Declared } from "../../router.ts";
import { argumentOf } from "../../running/call.ts";
import type { Run } from "../../running/run.ts";
import { knownText } from "../../running/texts.ts";
import type { Class, Closure } from "../../running/values.ts";
import { typeOfSerializer } from "./python-schemas.ts";
import { describeView, typedParametersIn } from "./python-views.ts";

/** What a view reads, and the schemas in the decorators of flask-smorest, APIFlask, webargs and flask-apispec. */
export async function describeFlask(
  view: Closure | Class | undefined,
  rule: string,
  path: string,
  run: Run,
): Promise<Declared> {
  const declared = describeView(view, typedParametersIn(rule, path));
  for (const mark of view ? await run.marksOf(view.code.marks, view) : []) {
    if (/^(?:arguments|input|use_args|use_kwargs)$/.test(mark.name)) {
      const type = await typeOfSerializer(mark.args[0], "in", run);
      const location = knownText(mark.named.get("location")) ?? "json";
      if (type && location === "json") declared.body = { type };
      const fields = location.startsWith("query") ? fieldsOf(type?.type.fields ?? [], path) : [];
      for (const field of fields) declared.parameters?.unshift({ ...field, in: "query" });
    } else if (/^(?:response|output|marshal_with)$/.test(mark.name)) {
      const isStatusFirst = mark.name === "response";
      const status = knownText(argumentOf(mark, isStatusFirst ? 0 : 1, "status_code", "code"));
      const type = await typeOfSerializer(argumentOf(mark, isStatusFirst ? 1 : 0, "schema"), "out", run);
      if (type && (status ?? "2").startsWith("2")) declared.response = { type, status };
    }
  }
  return declared;
}
