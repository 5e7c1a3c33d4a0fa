// npm runs this before it packs Docent, also in a fresh clone and for an install from a git URL.
import { execSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, realpathSync, unlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = realpathSync(fileURLToPath(new URL("..", import.meta.url)));
const { name, dependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

/** The installs here are local and real, whatever the npm that runs this script was told. Its output stays its own. */
function install(command, cwd) {
  const local = { npm_config_global: "false", npm_config_location: "project", npm_config_dry_run: "false" };
  execSync(command, { cwd, env: { ...process.env, ...local }, stdio: ["ignore", process.stderr, process.stderr] });
}

/**
 * `npm install --global <git URL>` prepares its temporary clone with a second npm, which inherits `--global`. That one
 * replaces the folder being installed, dependencies and all, with a link to the clone, which is then deleted.
 */
function restoreGlobalFolder() {
  const { _PACOTE_NO_PREPARE_: isGitInstall, npm_config_global_prefix: prefix } = process.env;
  if (!isGitInstall || !prefix) return;
  const folder = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules", name);
  if (!existsSync(folder) || realpathSync(folder) !== root) return;
  unlinkSync(folder);
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), JSON.stringify({ dependencies }));
  install("npm install --prefix . --no-package-lock --ignore-scripts --no-audit --no-fund", folder);
}

restoreGlobalFolder();
if (!existsSync(join(root, "node_modules", "esbuild"))) {
  install("npx --yes pnpm@10 install --frozen-lockfile --ignore-scripts --prod=false", root);
}
await import("./build.mjs");
