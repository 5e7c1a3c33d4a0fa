// After each test, appends a line with the functions whose counters rose while it ran.
import { appendFileSync } from "node:fs";

const files = () => Object.values(globalThis.__coverage__ ?? {});

beforeEach(() => {
  for (const file of files()) for (const id of Object.keys(file.f)) file.f[id] = 0;
});

afterEach(({ task }) => {
  const ran = files().flatMap(({ path, f, fnMap }) =>
    Object.keys(f).flatMap((id) => (f[id] > 0 ? [`${path}:${fnMap[id].decl.start.line}`] : [])),
  );
  const test = { file: task.file.filepath, line: task.location?.line };
  appendFileSync(process.env.COVERAGE, `${JSON.stringify({ test, ran })}\n`);
});
