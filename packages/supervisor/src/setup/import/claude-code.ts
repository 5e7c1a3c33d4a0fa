import { existsSync } from "node:fs";
import type { JsonObject } from "@docent/common/json";
import { canonicalPath } from "@docent/common/paths";
import { clean } from "../../catalog/names.ts";
import { EditableJson } from "../../config/editable.ts";
import { ENTRY_NAME, type McpClient } from "../clients.ts";
import { type Found, projectAt, serversIn, serversInRepository } from "./found.ts";
import { claudeCodeSettings, objectIn, type Settings, stringsIn } from "./settings.ts";

/** The list in a project's entry of `~/.claude.json` that switches servers off there, by name. */
export const SWITCHED_OFF = "disabledMcpServers";

interface Project {
  folder: string;
  /** What Claude Code keeps for it in `~/.claude.json`. */
  state: JsonObject;
  /** The settings that apply in it. */
  settings: JsonObject[];
  /** Names that the user approves with this command. */
  approved: string[];
}

const names = (list: unknown, name: string): boolean => stringsIn(list).some((each) => clean(each) === clean(name));

/** Why Claude Code would not start a server of a project's `.mcp.json`. A repository cannot approve its own. */
function whyNotLoaded({ state, settings, approved }: Project, name: string): string | undefined {
  if (names(state[SWITCHED_OFF], name)) return "it is switched off in Claude Code";
  if ([state, ...settings].some((each) => names(each.disabledMcpjsonServers, name)))
    return "you rejected it in Claude Code";
  const approvers = state.hasTrustDialogAccepted === true ? [state, ...settings] : [state];
  const approves = (each: JsonObject) =>
    each.enableAllProjectMcpServers === true || names(each.enabledMcpjsonServers, name);
  if (approved.includes(name) || approvers.some(approves)) return undefined;
  return `you have not approved it. Read its entry, then run this in its project with --approve and its name`;
}

/** A project's servers. Of two with one name, the local one hides that of `.mcp.json`, and both hide the user's. */
function serversOf(project: Project, client: McpClient, ofUser: Found[]): Found[] {
  const { folder, state } = project;
  const has = (servers: Found[], name: string) => servers.some((each) => each.name === name);
  const inFile = serversInRepository(folder, ".mcp.json", client.section);
  const local = Object.entries(objectIn(state[client.section])).map(
    ([name, original]): Found => ({
      name,
      original,
      file: client.file,
      project: folder,
      stays: existsSync(folder) ? undefined : "its project's folder is not there",
      offIn: names(state[SWITCHED_OFF], name) ? [folder] : [],
      leavesNamesake: has(inFile, name) || has(ofUser, name),
    }),
  );
  const shared = inFile.map((found) => {
    const hidden = has(local, found.name) ? "the project's local server of that name hides it" : undefined;
    return { ...found, stays: found.stays ?? hidden ?? whyNotLoaded(project, found.name), leavesNamesake: true };
  });
  // There the bridge does not run, so a server that moved would be out of reach.
  const stays = names(state[SWITCHED_OFF], ENTRY_NAME) ? "Docent is switched off in its project" : undefined;
  return [...local, ...shared].map((found) => ({ ...found, stays: found.stays ?? stays }));
}

/** A policy on which servers may run would not see one that runs behind Docent. */
function policyIn(settings: Settings[]): string | undefined {
  const governs = ({ value }: Settings) =>
    value.allowedMcpServers !== undefined || [value.deniedMcpServers ?? []].flat().length > 0;
  const file = settings.find(governs)?.file;
  return file && `${file} says which servers may run, and would no longer apply to it`;
}

/** The servers of all three scopes, in every project that Claude Code knows and in the one at `folder`. */
export function findInClaudeCode(client: McpClient, folder: string, approved: string[]) {
  const states = new EditableJson(client.file).section("projects");
  const current = projectAt(folder);
  const isCurrent = (key: string) => canonicalPath(key, "/") === current;
  const folders = Object.keys(states).some(isCurrent) ? Object.keys(states) : [...Object.keys(states), current];
  // Claude Code reads the settings of the folder that it is started in, which may be a subfolder or a worktree.
  const isKnown = folders.some((key) => canonicalPath(key, "/") === canonicalPath(folder, "/"));
  const settings = claudeCodeSettings(isKnown ? folders : [...folders, folder]);
  const settingsIn = (project?: string) =>
    settings.filter((each) => each.project === undefined || each.project === project);

  const ofUser = serversIn(client.file, client.section);
  const projects = folders.map((key) => ({
    folder: key,
    state: objectIn(states[key]),
    settings: settingsIn(key).map(({ value }) => value),
    approved: isCurrent(key) ? approved : [],
  }));
  const ofProjects = projects.flatMap((project) => serversOf(project, client, ofUser));
  const offIn = (name: string) => {
    const hiding = ofProjects.filter((each) => each.name === name && !(each.inRepository && each.stays));
    const isOff = (project: Project) =>
      names(project.state[SWITCHED_OFF], name) || hiding.some((each) => each.project === project.folder);
    return projects.filter(isOff).map((project) => project.folder);
  };

  const notes = projects
    .filter(({ state }) => names(state[SWITCHED_OFF], ENTRY_NAME))
    .map((project) => `out of reach in ${project.folder} until you switch Docent on there`);
  const everywhere = ofUser.map((each) => ({ ...each, offIn: offIn(each.name), notes }));
  const found = [...everywhere, ...ofProjects].map((each): Found => {
    const applying = settingsIn(each.project);
    const timeouts = applying.map(({ value }) => Number(objectIn(value.env).MCP_TOOL_TIMEOUT));
    const defaultTimeoutMs = [Number(process.env.MCP_TOOL_TIMEOUT), ...timeouts].findLast((ms) => ms > 0);
    return { ...each, stays: each.stays ?? policyIn(applying), defaultTimeoutMs };
  });
  return { found, settings };
}
