import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { expect, test } from "vitest";
import { codeIn } from "../support/convert.ts";
import { link, page, serveSite, testDaemon, typed } from "../support/site.ts";

const LINES = Array.from({ length: 1500 }, (_, at) => `  step(${at});`);
const ROUTES = {
  "/docs/": page("Home", ...["hooks", "api", "long"].map((name) => link(name))),
  "/docs/hooks": page(
    "Hooks",
    "<h2>Styling</h2><p>Use this effect to fade, and use that effect to slide.</p>",
    `<h2>Side effects</h2><p>Call <code>useEffect</code>, as ${link("api", "the API")} says.</p><pre># no heading</pre>`,
    "<h2>Retries</h2><p>Failed requests are retried. 缓存配置</p>",
  ),
  "/docs/api": page(
    "API",
    `<dl><dt class="sig">os.path.join(a, b)<dd>Gives one path.<dt class="sig">os.path.split(a)<dd>The reverse of join, for a path.</dl>`,
  ),
  "/docs/long": page("Long", `<pre class="language-js">${LINES.join("\n")}</pre>`),
};

async function scraped(options) {
  const [site, daemon] = await Promise.all([serveSite({ ...ROUTES }), testDaemon(options)]);
  const job = await daemon.scrape({ url: `${site.origin}/docs/` });
  const search = (query, args) => daemon.call("search_scraped_docs", { query, ...args });
  return { site, daemon, job, search, best: async (query, args) => (await search(query, args)).results[0] };
}

test("the best section comes first, with its page's URL", async () => {
  const { site, best, search } = await scraped();
  expect(await best("useEffect")).toEqual({
    url: `${site.origin}/docs/hooks`,
    title: "Hooks",
    heading: "Side effects",
    content: "Call `useEffect`, as the API says.\n\n```\n# no heading\n```",
  });
  expect((await best("how do I retry a request?")).heading).toBe("Retries");
  expect((await best("缓存")).heading).toBe("Retries");
  expect((await best("path.join")).heading).toBe("os.path.join(a, b)");
  for (const query of ['zzz" OR * NEAR(', "?!"]) expect((await search(query)).results).toEqual([]);
});

test("a reply stays within its budget, and offset gives the rest", async () => {
  const { search } = await scraped();
  const first = await search("step", { limit: 50 });
  for (const form of [first.text, JSON.stringify(first.results)]) expect(encode(form).length).toBeLessThan(4000);
  expect(first.nextOffset).toBe(first.results.length);
  const second = await search("step", { offset: first.nextOffset });
  expect(encode(second.text).length).toBeLessThan(2000);
  expect(first.results).not.toContainEqual(second.results[0]);
});

test("a page's URL gives the page, in parts that each hold whole lines of code", async () => {
  const { site, search } = await scraped();
  const lines = [];
  let parts = 0;
  for (let offset = 0; offset !== undefined; parts++) {
    const { results, nextOffset, text } = await search(`${site.origin}/docs/long/#top`, { offset });
    expect(encode(text).length).toBeLessThan(4000);
    for (const { code } of codeIn(results[0].content)) lines.push(...code.split("\n"));
    offset = nextOffset;
  }
  expect(parts).toBeGreaterThan(1);
  expect(lines).toEqual(LINES);
  await expect(search(`${site.origin}/docs/long`, { offset: parts })).rejects.toThrow(/^INVALID_INPUT/);
  await expect(search(`${site.origin}/docs/none`)).rejects.toThrow(/^RESOURCE_NOT_FOUND/);
});

test("site and version narrow the search, and an unknown one lists those there are", async () => {
  const { site, daemon, job, best, search } = await scraped();
  site.routes["/docs/"] = page("Rewritten");
  await daemon.scrape({ url: `${site.origin}/docs/`, version: "2" });
  expect(await best("rewritten", { site: job.site, version: "latest" })).toBeUndefined();
  for (const name of [job.site, "127.0.0.1", `${site.origin}/docs/api`]) {
    expect((await best("rewritten", { site: name, version: "2" })).title).toBe("Rewritten");
  }
  await expect(search("x", { site: "other" })).rejects.toThrow(
    `SITE_NOT_FOUND: There is no site "other". Sites: ${job.site} (2), ${job.site} (latest).`,
  );
});

test("the index follows the partials, and is built again when it is damaged", async () => {
  const { daemon, job, best } = await scraped();
  expect(await best("useEffect")).toBeDefined();
  rmSync(
    join(
      job.partialsDir,
      readdirSync(job.partialsDir).find((name) => name.startsWith("hooks")),
    ),
  );
  expect(await best("retried")).toBeUndefined();
  await daemon.stop();
  for (const suffix of ["", "-wal"])
    writeFileSync(join(daemon.home, `data/scraped-docs.db${suffix}`), "damaged".repeat(999));
  const { results } = await (await testDaemon({ home: daemon.home })).call("search_scraped_docs", { query: "split" });
  expect(results[0].heading).toBe("os.path.split(a)");
});

test("with embeddings, a section is found by its meaning alone", async () => {
  const service = await serveSite({
    "/v1/embeddings": async (request, response) => {
      const vectors = [(await json(request)).input]
        .flat()
        .map((text) => (/retried|resilience/.test(text) ? [1, 0] : [0, 1]));
      typed("application/json", JSON.stringify({ data: vectors.map((embedding, index) => ({ embedding, index })) }))(
        request,
        response,
      );
    },
  });
  const { best } = await scraped({ embeddings: { provider: "openai", model: "m", url: `${service.origin}/v1` } });
  await expect.poll(async () => (await best("resilience"))?.heading).toBe("Retries");
});
