import type { Check } from "@docent/common/daemon/report";
import { runChecks } from "../../operations/doctor.ts";
import { type Colour, counted, harmless, type JsonOption, paint, print } from "../output.ts";

const COLOURS: Record<Check["status"], Colour> = { ok: "green", absent: "dim", warning: "yellow", fault: "red" };

export async function doctor(options: JsonOption): Promise<void> {
  const checks = await runChecks();
  const faults = checks.filter(({ status }) => status === "fault").length;
  const width = Math.max(...checks.map(({ name }) => name.length));
  const indent = `\n${" ".repeat(width + 11)}`;
  const lines = checks.map(({ name, status, detail, fix }) => {
    const text = harmless(fix ? `${detail}\nFix: ${fix}` : detail).replaceAll("\n", indent);
    return `${paint(COLOURS[status], status.padEnd(7))}  ${name.padEnd(width)}  ${text}`;
  });
  process.exitCode = faults > 0 ? 1 : 0;
  const verdict = faults > 0 ? `${counted(faults, "fault")}.` : "No faults.";
  print(options, { ok: faults === 0, checks }, [...lines, "", verdict].join("\n"));
}
