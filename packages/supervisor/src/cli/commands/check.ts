import { errorText } from "@docent/common/errors";
import { placeOf } from "../../engines/api/format.ts";
import { checkEndpointsOf, type Findings } from "../../operations/check.ts";
import { counted, harmless, type JsonOption, print, printFailure } from "../output.ts";

/** As with `diff` and `grep`, a check that could not be made does not exit with 1. */
const EXIT = { agreement: 0, disagreement: 1, failure: 2 };

type Finding = Partial<Findings["unresolved"][number] & Findings["unserved"][number]>;

function describe({ method, path, operationId, file, lines, symbol, reason }: Finding): string {
  const request = [method, path, operationId].filter(Boolean).join(" ");
  const place = [file && (lines ? placeOf(file, lines) : file), symbol].filter(Boolean).join(" ");
  return `  ${[request, place, reason].filter(Boolean).join("  ")}`.replace(/[\r\n]+/g, " ");
}

function section(title: string, findings: Finding[]): string[] {
  return findings.length > 0 ? [[`${title}:`, ...findings.map(describe)].join("\n")] : [];
}

function report(findings: Findings, disagreements: number): string {
  const { project, operations, unserved, unspecified, unanswered, unresolved, notes } = findings;
  const basis = operations === undefined ? "no spec" : `${counted(operations, "operation")} in its specs`;
  const verdict = `${counted(disagreements, "disagreement")}, ${unresolved.length} unresolved`;
  return [
    ...section("Operations that nothing serves", unserved),
    ...section("Routes that no spec has", unspecified),
    ...section("Calls that nothing answers", unanswered),
    ...section("Unresolved, and not counted as wrong", unresolved),
    ...notes.map((note) => `Note: ${note}`),
    `${project} (${basis}): ${verdict}.`,
  ].join("\n\n");
}

export async function check(project: string, options: JsonOption): Promise<void> {
  try {
    const findings = await checkEndpointsOf(project);
    const disagreements = findings.unserved.length + findings.unspecified.length + findings.unanswered.length;
    process.exitCode = disagreements > 0 ? EXIT.disagreement : EXIT.agreement;
    print(options, { ok: disagreements === 0, ...findings }, harmless(report(findings, disagreements)));
  } catch (error) {
    printFailure(errorText(error), EXIT.failure);
  }
}
