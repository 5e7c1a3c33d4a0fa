// Whether an endpoint's first handler is the labelled one, and the precision and recall of its callers.
// npx tsx bench/routes/links.ts <clones> [project…] [--home <folder>] [--misses]
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { openService } from "../code/service.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { home: { type: "string" }, misses: { type: "boolean" } },
});
const [clones, ...wanted] = positionals;
const projects = JSON.parse(readFileSync(new URL("endpoints.json", import.meta.url), "utf8"));

/** A label is `repository:file:line`. A call may span lines, and a handler's lines may begin with its decorators. */
function isAt(label, { repository, file, lines }, slack = 0) {
  const [start, end] = lines.split("-").map(Number);
  const [, place, line] = /^(.*):(\d+)$/.exec(label);
  return place === `${repository}:${file}` && start - slack <= line && line <= end;
}

const rows = [];
for (const { name, repositories, endpoints } of projects.filter(
  (one) => wanted.length === 0 || wanted.includes(one.name),
)) {
  const configured = repositories.map(({ folder }) => ({ name: folder, path: resolve(clones, folder) }));
  const { service, context, close } = await openService({ home: values.home, repositories: configured });
  const row = {
    name,
    endpoints: endpoints.length,
    handlers: 0,
    callers: 0,
    found: 0,
    users: 0,
    "users found": 0,
    listed: 0,
    right: 0,
  };
  for (const { method, path, operationId, handler, callers, users = [] } of endpoints) {
    const { data } = await service.linksOf(configured[0].name, { method, path, operationId, basePaths: [] }, context);
    const lacking = (labels) => labels.filter((label) => !data.callers.some((one) => isAt(label, one, 2)));
    const wrong = data.callers.filter((one) => ![...callers, ...users].some((label) => isAt(label, one, 2)));
    const isRight = data.handlers.length > 0 && isAt(handler, data.handlers[0], 2);
    row.handlers += Number(isRight);
    row.callers += callers.length;
    row.found += callers.length - lacking(callers).length;
    row.users += users.length;
    row["users found"] += users.length - lacking(users).length;
    row.listed += data.callers.length;
    row.right += data.callers.length - wrong.length;
    const misses = [
      ...(isRight ? [] : [`handler ${handler}, not ${data.handlers[0]?.file}:${data.handlers[0]?.lines}`]),
      ...lacking([...callers, ...users]).map((label) => `missing ${label}`),
      ...wrong.map(({ file, lines, certainty }) => `extra ${file}:${lines} ${certainty}`),
    ];
    if (values.misses && misses.length > 0) console.log([`${method} ${path}`, ...misses].join("\n  "));
  }
  await close();
  rows.push(row);
}
const sums = Object.keys(rows[0])
  .slice(1)
  .map((key) => [key, rows.reduce((sum, row) => sum + row[key], 0)]);
console.table([...rows, { name: "all", ...Object.fromEntries(sums) }]);
