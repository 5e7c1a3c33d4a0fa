import { tmpdir } from "node:os";
import type { Check } from "@docent/common/daemon/report";
import { messageOf } from "@docent/common/errors";
import { isNewer } from "@docent/common/install";
import { gitText } from "./run.ts";

const OLDEST = "2.29";

export async function checkGit(signal: AbortSignal): Promise<Check> {
  const fix = `Install git ${OLDEST} or newer.`;
  try {
    const detail = await gitText(["--version"], { cwd: tmpdir(), signal });
    const [version = OLDEST] = /\d+\.\d+/.exec(detail) ?? [];
    return isNewer(OLDEST, version)
      ? { name: "git", status: "warning", detail, fix }
      : { name: "git", status: "ok", detail };
  } catch (error) {
    return { name: "git", status: "warning", detail: `${messageOf(error)} Only plain folders can be searched.`, fix };
  }
}
