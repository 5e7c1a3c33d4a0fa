import { spawnSync } from "node:child_process";
import { homedir } from "node:os";
import { join } from "node:path";
import { findExecutable } from "@docent/common/executables";
import { readService, serviceEnvironment } from "@docent/common/launch/records";
import type { Paths } from "@docent/common/paths";
import { LAUNCHD_LABEL, launchdAgent, type ServiceSpec, systemdUnit } from "./service-files.ts";

const UNIT = "docent.service";

/** The platform's service manager: the file that it reads, and its commands. */
export interface ServiceManager {
  file: string;
  render(spec: ServiceSpec): string;
  load: string[][];
  unload: string[][];
  /** After the file is gone. */
  forget: string[][];
  start: string[];
  stop: string[];
}

export function serviceManager(): ServiceManager {
  const tool = (name: string) => findExecutable(name, process.env.PATH, "/") ?? name;
  if (process.platform === "darwin") {
    const file = join(homedir(), "Library", "LaunchAgents", `${LAUNCHD_LABEL}.plist`);
    const [launchctl, domain] = [tool("launchctl"), `gui/${process.getuid?.()}`];
    const agent = `${domain}/${LAUNCHD_LABEL}`;
    const [load, unload] = [[[launchctl, "bootstrap", domain, file]], [[launchctl, "bootout", agent]]];
    return {
      file,
      render: launchdAgent,
      load,
      unload,
      forget: [],
      start: [launchctl, "kickstart", agent],
      stop: [launchctl, "kill", "SIGTERM", agent],
    };
  }
  if (process.platform !== "linux")
    throw new Error("A service needs systemd or launchd. Here, a client starts Docent when it needs it.");
  const systemctl = (...args: string[]) => [tool("systemctl"), "--user", ...args];
  return {
    file: join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "systemd", "user", UNIT),
    render: systemdUnit,
    load: [systemctl("daemon-reload"), systemctl("enable", "--now", UNIT)],
    unload: [systemctl("disable", "--now", UNIT)],
    forget: [systemctl("daemon-reload")],
    start: systemctl("start", UNIT),
    stop: systemctl("stop", UNIT),
  };
}

/** Returns why the command failed, if it did. */
export function runManager([command = "", ...args]: string[]): string | undefined {
  const { status, stderr, error } = spawnSync(command, args, {
    env: serviceEnvironment(),
    encoding: "utf8",
    timeout: 30_000,
  });
  return status === 0 ? undefined : `\`${[command, ...args].join(" ")}\` failed: ${error?.message ?? stderr.trim()}`;
}

/** Also calls off a restart that the manager has pending. */
export function stopService(paths: Paths): void {
  if (readService(paths)) runManager(serviceManager().stop);
}
