import { test } from "vitest";
import { type Case, check } from "../check.ts";

test.each<[string, Case]>([
  [
    "calls follow source, substitutions and traps",
    {
      files: {
        "bin/lib.sh": `
# Prints a line.
say() { echo "$1"; }
LEVEL=1`,
        "bin/deploy.sh": `
source "$(dirname "$0")/lib.sh"
function clean_up { local LEVEL=2; }
trap clean_up EXIT # =>> clean_up
text=$(say hello) # =>> say
true && say "$text" | cat # =>> say
echo say`,
        "other.sh": `say alone # ~>> say`,
      },
      symbols: ["function say", "variable LEVEL", "function clean_up", "variable text"],
      definitions: { say: { doc: "Prints a line." } },
    },
  ],
  [
    "a name may hold colons",
    {
      files: {
        "a.sh": `log::info() { :; }
log::info a # =>> log::info`,
      },
    },
  ],
])("%s", (_title, example) => check(example));
