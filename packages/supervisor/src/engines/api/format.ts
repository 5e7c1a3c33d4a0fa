import type { ApiSource } from "@docent/common/api-routes";
import type * as z from "zod";
import type { Documentation } from "../../intrig/rest/shapes.ts";
import type { getProject, listProjects, search } from "./definitions.ts";

const SCHEMA_LENGTH = 12_000;

const section = (title: string, lines: string[]) =>
  lines.length > 0 ? [`## ${title}\n${lines.map((line) => `- ${line}`).join("\n")}`] : [];
/** A path or a name may come from anyone's code, and must not start a line of its own. */
export const oneLine = (text: string) => text.replace(/[\r\n\u0085\u2028\u2029]+/g, " ");
export const placeOf = (file: string, lines: string) => `${file}:${lines.replace(/^(\d+)-\1$/, "$1")}`;
const joined = (...parts: (string | false | undefined)[]) => parts.filter(Boolean).join(", ");

export function formatProjects({ projects, repositories, sites }: z.output<typeof listProjects.output>): string {
  const apis = projects.map(({ projectName, path, type, running, port }) => {
    const where = port ? `running on port ${port}` : "running";
    return `${projectName}: ${joined(path, type, running ? where : "starts on first use")}`;
  });
  const code = repositories.map(({ name, location, branch, state }) => `${name}: ${joined(location, branch, state)}`);
  const docs = sites.map(({ site, version, url, pages }) => `${site} ${version}: ${url}, ${pages} pages`);
  const sections = [...section("API projects", apis), ...section("Repositories", code), ...section("Sites", docs)];
  if (sections.length > 0) return sections.join("\n\n");
  return "No projects yet. Pass the absolute path of a folder or a spec file to `search` or `Query`.";
}

function formatSource({ id, url, type, title, endpoints, schemas, warnings = [], error }: ApiSource): string {
  const counts = endpoints !== undefined && `${endpoints} endpoints, ${schemas ?? 0} schemas`;
  const flaws = [...(error ? [`Error: ${error}`] : []), ...warnings.map((warning) => `Warning: ${warning}`)];
  return [`${id}: ${joined(title, url, type, counts)}`, ...flaws].join("\n  - ");
}

export function formatProject({ projectName, path, url, type, sources }: z.output<typeof getProject.output>): string {
  const head = `# ${projectName}\n${joined(path, type, url)}`;
  return [head, ...section("Sources", sources.map(formatSource))].join("\n\n");
}

export function formatResults({ results, total, query }: z.output<typeof search.output>): string {
  if (results.length === 0) return `No results for "${query}". Try fewer or other words, a path, or a name.`;
  const [source, ...others] = new Set(results.map((result) => result.source));
  const lines = results.map(({ id, name, type, source, method, path, description }) => {
    const route = (type === "endpoint" && oneLine([method, path].filter(Boolean).join(" "))) || type;
    const where = others.length > 0 ? `, source ${source}` : "";
    return `- ${route}${name === route ? "" : ` ${name}`} (id ${id}${where})${description ? `: ${description}` : ""}`;
  });
  const count = `${results.length} of ${Math.max(total, results.length)} results`;
  return [others.length > 0 ? `${count}:` : `${count} in ${source}:`, ...lines].join("\n");
}

/** The types that an Intrig endpoint names, which its own list leaves out. */
export function relatedTypesOf({ relatedTypes = [], requestBody, response, variables }: Documentation) {
  const all = [...relatedTypes, requestBody, response, ...variables.map(({ relatedType }) => relatedType)];
  return [...new Map(all.flatMap((each) => (each ? [[each.id, each] as const] : []))).values()];
}

export function formatDocumentation(found: Documentation): string {
  const { name, source, method, path, description, variables, requestBody, response, jsonSchema, tabs } = found;
  const facts = Object.entries({
    Source: source,
    Method: method?.toUpperCase(),
    Path: path,
    Parameters: variables.map((each) => (each.in ? `${each.name} (${each.in})` : each.name)).join(", "),
    Body: requestBody && joined(requestBody.name, found.contentType),
    Response: response?.name,
  }).flatMap(([label, value]) => (value ? `**${label}:** ${oneLine(value)}` : []));
  const showsSchema = jsonSchema === undefined || tabs.some((tab) => /json schema/i.test(tab.name));
  const body = [
    `# ${name}`,
    facts.join("\n"),
    description,
    ...tabs.map((tab) => (tab.name ? `## ${tab.name}\n\n${tab.content.trim()}` : tab.content.trim())),
    !showsSchema && `## JSON Schema\n\n\`\`\`json\n${cut(JSON.stringify(jsonSchema))}\n\`\`\``,
  ]
    .filter(Boolean)
    .join("\n\n");

  // The built-in daemon takes a name for an id, so what its text already names needs no second mention.
  const ownTabs = tabs.slice(0, tabs.findLastIndex((tab) => !tab.name) + 1);
  const contract = ownTabs.map((tab) => tab.content).join("\n");
  const list = (items: { name: string; id: string }[] = []) =>
    items
      .filter((item) => !contract.includes(item.name))
      .map((item) => (item.id === item.name ? item.name : `${item.name} (id ${item.id})`));
  const types = section("Related types", list(relatedTypesOf(found)));
  return [body, ...types, ...section("Related endpoints", list(found.relatedEndpoints))].join("\n\n");
}

function cut(text: string): string {
  if (text.length <= SCHEMA_LENGTH) return text;
  return `${text.slice(0, SCHEMA_LENGTH)}… (cut at ${SCHEMA_LENGTH} of ${text.length} characters)`;
}
