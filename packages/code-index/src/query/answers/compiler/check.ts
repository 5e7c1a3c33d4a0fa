import type { Callees, Definition, Links } from "../../../graph/graph.ts";
import { count } from "../../hit.ts";
import type { EdgeRelation } from "../links/finding.ts";
import type { Question } from "../question.ts";
import { checkCallees } from "./callees.ts";
import type { Checked, Checking } from "./checking.ts";
import { CompilerFailure } from "./compilers.ts";
import { checkImplementers } from "./implementers.ts";
import { checkIncoming } from "./incoming.ts";

/** The index's links, corrected by the language servers of the subjects' files. One that fails only adds a note. */
export async function checkWithCompilers(
  relation: EdgeRelation,
  fromIndex: Links | Callees,
  subjects: Definition[],
  { compilers, session, pathFilter }: Question,
): Promise<{ links: Links | Callees; notes: string[] }> {
  let links = fromIndex;
  const notes: string[] = [];
  for (const compiler of compilers.filter(({ serves }) => subjects.some(({ path }) => serves(path)))) {
    try {
      const checked = await check(relation, links, {
        compiler,
        session,
        subjects,
        isInScope: (path) => pathFilter.has(path),
      });
      links = checked.links;
      if (checked.unchecked > 0) {
        notes.push(
          `${compiler.name} was not asked about ${count(checked.unchecked, "line")}; a narrower \`path\` gets them checked.`,
        );
      }
    } catch (error) {
      if (!(error instanceof CompilerFailure)) throw error;
      notes.push(`The index answered alone, because the language server ${compiler.name} ${error.message}.`);
    }
  }
  return { links, notes };
}

function check(relation: EdgeRelation, links: Links | Callees, checking: Checking): Promise<Checked<Links | Callees>> {
  if ("outside" in links) return checkCallees(links, checking);
  if (relation === "implementers") return checkImplementers(links, checking);
  return checkIncoming(links, relation === "callers", checking);
}
