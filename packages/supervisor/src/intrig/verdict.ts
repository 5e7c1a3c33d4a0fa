/** What is known of the process behind the port of a registry entry. */
export interface Evidence {
  /** Whether the entry's own pid holds the port. It is `unknown` where the system does not show who does. */
  entryPid: "holds the port" | "does not" | "unknown";
  /** The process works in the project's folder. */
  inProject: boolean;
  /** What it said when it was asked for its sources. */
  answer: "sources" | "empty list" | "server error" | "silence" | "something else";
}

/** Only a `proven` daemon may be signalled. A `likely` one is asked, and a `stranger` is left alone. */
export type Verdict = "proven" | "likely" | "stranger";

export function verdictOn({ entryPid, inProject, answer }: Evidence): Verdict {
  if (answer === "something else") return "stranger";
  // Any program may give an empty list, fail or stay silent, but so does a daemon that is unsynced, busy or frozen.
  const needsWitness = answer !== "sources";
  if (needsWitness && (entryPid === "does not" || !inProject)) return "stranger";
  return entryPid === "unknown" ? "likely" : "proven";
}
