// Runs another project's tests with Istanbul's counters in its src folder, and records which functions each test runs.
// COVERAGE=<file> npx vitest run --config bench/reach/vitest.config.ts --root <project> [folder]
import { join } from "node:path";
import { createInstrumenter } from "istanbul-lib-instrument";

const instrumenter = createInstrumenter({ esModules: true, compact: false, parserPlugins: ["typescript"] });
const isProduct = (path) => /\/src\/.*\.ts$/.test(path) && !/node_modules|\.(test|spec)\.ts$/.test(path);

export default {
  plugins: [
    {
      name: "count-calls",
      enforce: "pre",
      transform: (code, path) => (isProduct(path) ? instrumenter.instrumentSync(code, path) : undefined),
    },
  ],
  resolve: { alias: JSON.parse(process.env.ALIASES ?? "{}") },
  test: {
    globals: true,
    includeTaskLocation: true,
    include: [process.env.INCLUDE ?? "**/*.{test,spec}.ts"],
    setupFiles: [join(import.meta.dirname, "record-calls.ts")],
  },
};
