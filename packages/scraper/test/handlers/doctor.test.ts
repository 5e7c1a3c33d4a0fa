import { existsSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Database } from "@docent/retrieval/sqlite";
import { expect, test } from "vitest";
import { link, page, serveSite, testDaemon } from "../support/site.ts";

async function scraped() {
  const routes = { "/": page("Home", link("a")), "/a": page("Walrus") };
  const [site, daemon] = await Promise.all([serveSite(routes), testDaemon()]);
  const job = await daemon.scrape({ url: site.origin });
  return {
    daemon,
    url: site.origin,
    name: job.site,
    folder: dirname(job.partialsDir),
    index: join(daemon.home, "data/scraped-docs.db"),
    search: () => daemon.call("search_scraped_docs", { query: "walrus" }),
    faults: async () => (await daemon.call("doctor", {})).checks.filter(({ status }) => status === "fault"),
  };
}

const DAMAGE = [
  ["cut short", (file) => truncateSync(file, 40)],
  ["of another shape", (file) => writeFileSync(file, '{"format":1}')],
  ["deleted", (file) => rmSync(file)],
];

test.each(DAMAGE)("a manifest that is %s is reported, and a new scrape mends it", async (_, damage) => {
  const { daemon, url, name, folder, search, faults } = await scraped();
  expect(await faults()).toEqual([]);
  damage(join(folder, ".scrape.json"));
  expect(await faults()).toMatchObject([
    { detail: expect.stringContaining(".scrape.json"), fix: expect.stringContaining(`docent remove ${name}`) },
  ]);
  await expect(search()).rejects.toThrow(`SITE_NOT_FOUND: The scrape of ${name} is damaged`);

  await daemon.scrape({ url });
  expect(await faults()).toEqual([]);
  expect((await search()).results[0].title).toBe("Walrus");
});

test("a damaged scrape is named beside the results of others, and can be removed", async () => {
  const { daemon, name, folder, search, faults } = await scraped();
  await daemon.scrape({ url: (await serveSite({ "/": page("Walrus") })).origin });
  truncateSync(join(folder, ".scrape.json"), 40);
  expect((await search()).text).toContain(`The scrape of ${name} is damaged`);

  expect((await daemon.call("remove", { name })).removed).toBe(true);
  expect(existsSync(dirname(folder))).toBe(false);
  expect(await faults()).toEqual([]);
  expect((await search()).results).toHaveLength(1);
});

test.each(DAMAGE)("a page list that is %s is reported, and a new scrape mends it", async (_, damage) => {
  const { daemon, url, folder, search, faults } = await scraped();
  damage(join(folder, ".pages.json"));
  expect(await faults()).toMatchObject([{ detail: expect.stringContaining(".pages.json") }]);
  expect((await search()).results[0].title).toBe("Walrus");
  expect((await daemon.scrape({ url })).cached).toBe(false);
  expect(await faults()).toEqual([]);
});

test("an index that is zeroed in the middle is reported, and does not stop a removal", async () => {
  const { daemon, name, index, search } = await scraped();
  await search();
  await daemon.stop();
  const database = new Database(index);
  database.exec("PRAGMA wal_checkpoint(TRUNCATE)");
  database.close();
  writeFileSync(index, readFileSync(index).fill(0, 4096, 5 * 4096));

  const next = await testDaemon({ home: daemon.home });
  expect((await next.call("doctor", {})).checks.at(-1)).toMatchObject({ name: "docs index", status: "fault" });
  expect((await next.call("remove", { name })).removed).toBe(true);
  expect((await next.call("doctor", {})).checks.at(-1).status).toBe("ok");
});

test("an index that is deleted in use is built again on disk", async () => {
  const { index, search } = await scraped();
  await search();
  rmSync(index);
  expect((await search()).results[0].title).toBe("Walrus");
  expect(existsSync(index)).toBe(true);
});
