// Fails when an executable bundles code that docs/architecture.md keeps out of it.
import { existsSync, readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const daemon = (name) => new RegExp(`^packages/(${name}|common|retrieval)/`);
const allowed = {
  bridge: /^packages\/(bridge|common)\//,
  supervisor: /^packages\/(supervisor\/|common\/|(scraper|code-index)\/src\/tools\.ts$)/,
  openapi: daemon("openapi"),
  scraper: daemon("scraper"),
  "code-index": daemon("code-index"),
};
const librariesStayOut = {
  name: "libraries",
  setup: (bundler) =>
    bundler.onResolve({ filter: /^[^.]/ }, ({ path }) =>
      path.startsWith("@docent/") ? undefined : { external: true },
    ),
};

const faults = [];
for (const [name, pattern] of Object.entries(allowed)) {
  const folder = `packages/${name}/src/entries`;
  if (!existsSync(folder)) continue;
  const { metafile } = await build({
    absWorkingDir: process.cwd(),
    entryPoints: readdirSync(folder).map((file) => `./${folder}/${file}`),
    bundle: true,
    write: false,
    metafile: true,
    format: "esm",
    platform: "node",
    outdir: "dist",
    plugins: [librariesStayOut],
  });
  for (const [file, { imports }] of Object.entries(metafile.inputs)) {
    if (!pattern.test(file)) faults.push(`${name} must not import ${file}`);
    if (name !== "bridge") continue;
    for (const { path, external } of imports) {
      if (external && !path.startsWith("node:")) faults.push(`the bridge must not load ${path} (from ${file})`);
    }
  }
}
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
