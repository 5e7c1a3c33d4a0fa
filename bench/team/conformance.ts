// Usage: npx tsx bench/team/conformance.ts <the suite's dist/index.js> [the suite's options]
import { resolve } from "node:path";
import { directUrl, docentUrl, passes, runSuite } from "../../e2e/support/conformance/run.ts";
import { createSandbox } from "../../e2e/support/sandbox.ts";

const [program, ...options] = process.argv.slice(2);
if (!program) throw new Error("Give the path of the conformance suite's dist/index.js.");

const targets = {
  directly: directUrl,
  "through Docent, server on HTTP": (box) => docentUrl(box, "http"),
  "through Docent, server on stdio in the newer era": (box) => docentUrl(box, "modern-stdio"),
  "through Docent, server on stdio in the older era": (box) => docentUrl(box, "stdio"),
};
for (const [target, urlOf] of Object.entries(targets)) {
  const box = createSandbox();
  try {
    const scenarios = await runSuite(box, resolve(program), await urlOf(box), options);
    const checks = scenarios.reduce((sum, { passed }) => sum + passed, 0);
    console.log(`${target}: ${scenarios.filter(passes).length} of ${scenarios.length} scenarios, ${checks} checks`);
    for (const { name, passed, failures, warnings } of scenarios) {
      for (const failure of failures) console.log(`  failed   ${name}: ${failure.slice(0, 200)}`);
      for (const warning of warnings) console.log(`  warning  ${name}: ${warning.slice(0, 200)}`);
      if (passed + failures.length === 0) console.log(`  no check ${name}`);
    }
  } finally {
    await box.close();
  }
}
