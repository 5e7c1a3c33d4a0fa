// Stands in for `systemctl --user`, which needs a login session. Like systemd, it runs the unit's ExecStart in a bare
// environment, ignores a start while the unit is active, and starts it again after any exit but a clean one.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const { HOME, TMPDIR } = process.env;
const active = join(HOME, "unit-active");
const [verb] = process.argv.slice(2).filter((word) => !word.startsWith("--"));

if (verb === "supervise") {
  const unit = readFileSync(join(HOME, ".config/systemd/user/docent.service"), "utf8");
  const words = (key) =>
    [...unit.matchAll(new RegExp(`^${key}=(.*)$`, "gm"))].flatMap(([, line]) =>
      JSON.parse(`[${line.replaceAll('" "', '","')}]`),
    );
  const [command, ...args] = words("ExecStart");
  const env = { HOME, TMPDIR, ...Object.fromEntries(words("Environment").map((pair) => pair.split("="))) };
  const isStopping = () => !existsSync(active) || readFileSync(active, "utf8") === "stopping";
  for (let code; code !== 0 && !isStopping(); ) {
    const child = spawn(command, args, { env, stdio: "ignore" });
    const watch = setInterval(() => isStopping() && child.kill(), 50);
    [code] = await once(child, "exit");
    clearInterval(watch);
  }
  rmSync(active, { force: true });
} else if ((verb === "start" || verb === "enable") && !existsSync(active)) {
  writeFileSync(active, "");
  spawn(process.execPath, [process.argv[1], "supervise"], { detached: true, stdio: "ignore" }).unref();
} else if ((verb === "stop" || verb === "disable") && existsSync(active)) {
  writeFileSync(active, "stopping", { flag: "r+" });
  while (existsSync(active)) await sleep(20);
}
