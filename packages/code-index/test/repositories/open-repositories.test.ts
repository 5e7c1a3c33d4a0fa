import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { project } from "../support/project.ts";
import { startService } from "../support/service.ts";

const stored = ({ paths }, folder) => readdirSync(join(paths.data, "code", folder));

it("frees the clone and the index of a repository that the config has dropped", async () => {
  const first = await startService({ repositories: [{ name: "shop", url: project({ "a.txt": "mark" }).path }] });
  expect(await first.service.index("shop", first.context())).toMatchObject({ state: "completed", filesDone: 1 });
  await expect(first.service.remove("shop", {})).rejects.toThrow(/config still names/);
  await first.service.close();
  const second = await startService({ home: first.home });
  expect(await second.service.remove("shop", {})).toBe(true);
  expect([stored(second, "clones"), stored(second, "indexes")]).toEqual([[], []]);
  expect(await second.service.remove("shop", {})).toBe(false);
});

it("frees a folder that was only named by path, but not an index that another folder uses", async () => {
  const shop = project({ "lib/a.txt": "mark" });
  const started = await startService();
  const { ask, service, parsed } = started;
  await ask(shop, "mark");
  await ask(join(shop.path, "lib"), "mark");
  expect(await service.remove("shop", {})).toBe(true);
  expect((await ask(join(shop.path, "lib"), "mark")).total).toBe(1);
  expect(parsed).toHaveLength(1);
  expect(await service.remove(join(shop.path, "lib"), {})).toBe(true);
  expect(stored(started, "indexes")).toEqual([]);
});

it("refuses a list of repositories from a newer release", async () => {
  const shop = project({ "a.txt": "mark" });
  const first = await startService();
  await first.ask(shop, "mark");
  await first.service.close();
  writeFileSync(join(first.paths.data, "code/repositories.json"), '{"version": 2}');
  await expect((await startService({ home: first.home })).ask(shop, "mark")).rejects.toThrow(/newer Docent/);
});

it("tells a folder of code from one of specs and notes", async () => {
  const { service, context } = await startService();
  const hasCode = (files) => service.inspect(project(files, { git: false }), context());
  expect(await hasCode({ "src/Main.kt": "fun main() {}" })).toBe(true);
  expect(await hasCode({ "openapi.json": "{}", "README.md": "", "node_modules/a/index.js": "" })).toBe(false);
});
