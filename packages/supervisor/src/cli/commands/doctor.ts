import { type Check, check } from "@docent/common/daemon/report";
import { messageOf } from "@docent/common/errors";
import * as z from "zod";
import { listProjects } from "../../engines/api/definitions.ts";
import type { Status } from "../../serving/status.ts";
import {
  checkClient,
  checkConfig,
  checkIntrig,
  checkModel,
  checkNode,
  checkSocket,
  checkTools,
} from "../../setup/checks.ts";
import { CLIENT_NAMES } from "../../setup/client-names.ts";
import { clientNamed } from "../../setup/clients.ts";
import { type Colour, counted, harmless, type JsonOption, paint, print } from "../output.ts";
import { callAction, callTool, ensureSupervisor, paths, readStatus, request } from "../supervisor-client.ts";

const COLOURS: Record<Check["status"], Colour> = { ok: "green", absent: "dim", warning: "yellow", fault: "red" };
const SERVER_KINDS = ["stdio", "http", "sse", "rest"];

const fault = (name: string, error: unknown, fix: string): Check => ({
  name,
  status: "fault",
  detail: messageOf(error).replace(/\nSee `.*$/, ""),
  fix,
});

async function checkDaemon(name: "api" | "code" | "scraper", id: string): Promise<Check[]> {
  try {
    return z.array(check).parse((await callAction(`${name}/doctor`, {})).checks);
  } catch (error) {
    return [fault(id, error, `See \`docent logs ${id}\`.`)];
  }
}

async function checkServer({ id }: Status["daemons"][number]): Promise<Check> {
  const name = `server ${id}`;
  try {
    await request(`/daemons/start/${encodeURIComponent(id)}`, {});
    return { name, status: "ok", detail: "it starts and answers" };
  } catch (error) {
    const found = fault(name, error, `Mend "mcpServers.${id}" in ${paths.config}; see \`docent logs ${id}\`.`);
    return { ...found, fix: `${found.fix} One that is not shared is tried in the current folder.` };
  }
}

async function checkSupervisor(): Promise<Check[]> {
  await ensureSupervisor();
  const servers =
    (await readStatus())?.daemons.filter(({ id, kind }) => SERVER_KINDS.includes(kind) && !/#\d+$/.test(id)) ?? [];
  const [api, code, scraper, started] = await Promise.all([
    checkDaemon("api", "docent:openapi"),
    checkDaemon("code", "code-index"),
    checkDaemon("scraper", "scraper"),
    Promise.all(servers.map(checkServer)),
  ]);
  const listed = await callTool("list_projects", {}).catch(() => undefined);
  const projects = listProjects.output.safeParse(listed?.data).data?.projects ?? [];
  const status = await readStatus();
  if (!status) throw new Error("The supervisor does not answer.");
  const intrig = checkIntrig(
    paths,
    status,
    projects.flatMap(({ type, path }) => (type === "openapi" ? [] : path)),
  );
  return [
    checkSocket(status),
    ...code,
    ...api,
    ...intrig,
    ...scraper,
    checkModel(status.embeddings),
    ...started,
    ...checkTools(status),
  ];
}

export async function doctor(options: JsonOption): Promise<void> {
  const checks = [
    checkNode(),
    ...checkConfig(paths),
    ...(await checkSupervisor().catch((error) => [
      fault("socket", error, "Run `docent run` to see it start in the foreground."),
    ])),
    ...(await Promise.all(CLIENT_NAMES.map((name) => checkClient(clientNamed(name))))),
  ];
  const faults = checks.filter(({ status }) => status === "fault").length;
  const width = Math.max(...checks.map(({ name }) => name.length));
  const indent = `\n${" ".repeat(width + 11)}`;
  const lines = checks.map(({ name, status, detail, fix }) => {
    const text = harmless(fix ? `${detail}\nFix: ${fix}` : detail).replaceAll("\n", indent);
    return `${paint(COLOURS[status], status.padEnd(7))}  ${name.padEnd(width)}  ${text}`;
  });
  process.exitCode = faults > 0 ? 1 : 0;
  print(
    options,
    { ok: faults === 0, checks },
    [...lines, "", faults > 0 ? `${counted(faults, "fault")}.` : "No faults."].join("\n"),
  );
}
