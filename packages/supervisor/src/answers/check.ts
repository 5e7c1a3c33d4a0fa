import { codeActions, endpointActions } from "@docent/code-index/tools";
import { DocentError } from "@docent/common/errors";
import type { ToolContext } from "@docent/common/tools/definition";
import type { checkEndpoints } from "../engines/api/definitions.ts";
import type { ReplyOf } from "../engines/api/replies.ts";
import type { EngineContext } from "../engines/engine.ts";
import type { Readers } from "./project-calls.ts";

/** Holds a project's specs against its code. Unlike a page of documentation, this fails if either cannot be read. */
export async function checkReply(
  engine: EngineContext,
  { api, code, deadline }: Readers,
  context: ToolContext,
): ReplyOf<typeof checkEndpoints> {
  const { name } = api.workspace;
  const { routes, around } = code.placesOf(api.workspace);
  const repository = routes ?? around;
  if (!repository) {
    const fix = "Check the folder that holds the server's code, or give a repository in the config the project's name.";
    throw new DocentError("REPOSITORY_NOT_FOUND", `"${name}" has no code to check.`, { fix });
  }
  const { operations, notes: ofSpecs = [] } = await api.operations();
  // The code index has a deadline of its own, which its progress extends.
  deadline.pause();
  // A part of the code would show no disagreement, and so pass a check that it should fail.
  await engine.ask(codeActions.index, { repository }, context);
  const { data, notes } = await engine.ask(endpointActions.check, { repository, operations }, context);
  return {
    text: `${name} was checked.`,
    data: { project: name, operations: operations?.length, ...data },
    notes: [...ofSpecs, ...notes],
  };
}
