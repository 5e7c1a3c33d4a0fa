import { appendFileSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { codeIn } from "../support/convert.ts";
import { link, page, redirect, scratchFolder, serveSite, testDaemon } from "../support/site.ts";

async function scraped(routes) {
  const [site, daemon] = await Promise.all([serveSite(routes), testDaemon()]);
  const { partialsDir } = await daemon.scrape({ url: site.origin });
  return { site, partialsDir, compile: (args) => daemon.call("compile_documentation", { partialsDir, ...args }) };
}

test("the file has every page once, in the menu's order, with its source and working links", async () => {
  const menu = `<nav><ul>${["zebra", "mole", "ant"].map((name) => `<li>${link(name)}`).join("")}</ul></nav>`;
  const { site, partialsDir, compile } = await scraped({
    "/":
      page("Home", `<p>${link("ant#legs", "legs")}, ${link("old", "moles")}, ${link("zebra?copy", "stripes")}</p>`) +
      menu,
    "/zebra": page("Zebra") + menu,
    "/old": redirect("mole"),
    "/mole": (request, response) =>
      response.end(page("Mole", `<pre>[a](http://${request.headers.host}/ant)</pre>`) + menu),
    "/ant": page("Ant", '<section id="legs"><h2>Six legs</h2><p>Yes.</p></section>') + menu,
  });
  const { path, ...result } = await compile();
  expect(path).toBe(join(dirname(partialsDir), "compiled_docs.md"));
  expect(result).toMatchObject({ pages: 4, cached: false });

  const text = readFileSync(path, "utf8");
  expect([...text.matchAll(/^Source: <(.*)>$/gm)].map(([, url]) => url.slice(site.origin.length))).toEqual([
    "/",
    "/zebra",
    "/mole",
    "/ant",
  ]);
  const targets = [...text.matchAll(/\[(\w+)\]\(#([\w-]+)\)/g)].map(([, label, id]) => {
    return `${label}: ${new RegExp(`<a id="${id}"></a>\n\n#+ (.*)`).exec(text)?.[1]}`;
  });
  expect(targets).toEqual([
    "Home: Home",
    "Zebra: Zebra",
    "Mole: Mole",
    "Ant: Ant",
    "legs: Six legs",
    "moles: Mole",
    "stripes: Zebra",
  ]);
  expect(codeIn(text)).toEqual([{ language: "", code: `[a](${site.origin}/ant)` }]);
});

test("a print view, which repeats the other pages, is left out", async () => {
  const names = ["a", "b", "c", "d"];
  const text = (name) =>
    `<p>${`Chapter ${name} has a long first paragraph. `.repeat(3)}</p><p>${`${name} goes on. `.repeat(60)}</p>`;
  const { compile } = await scraped({
    "/": page("Home", ...[...names, "print"].map((name) => link(name))),
    "/print": page("Print", ...names.map(text)),
    ...Object.fromEntries(names.map((name) => [`/${name}`, page(name, text(name))])),
  });
  const { path, pages } = await compile();
  expect(pages).toBe(5);
  expect(readFileSync(path, "utf8")).not.toContain("All about Print");
});

test("the result is cached until a partial changes or force_refresh is given", async () => {
  const { partialsDir, compile } = await scraped({ "/": page("Home") });
  const cached = async (args) => (await compile(args)).cached;
  expect([await cached(), await cached(), await cached({ force_refresh: true })]).toEqual([false, true, false]);
  appendFileSync(join(partialsDir, readdirSync(partialsDir)[0]), "\nMy own remark.\n");
  expect(readFileSync((await compile()).path, "utf8")).toContain("My own remark.");
});

test("nothing outside the output folder is read, by path or by link", async () => {
  const { partialsDir, compile } = await scraped({ "/": page("Home") });
  const outside = join(scratchFolder(), "partials");
  mkdirSync(outside);
  writeFileSync(join(outside, "private.md"), "Private text");
  symlinkSync(outside, join(dirname(partialsDir), "linked"));
  symlinkSync(join(outside, "private.md"), join(partialsDir, "linked.md"));
  for (const path of [outside, `${partialsDir}/../linked`, `${partialsDir}/../../../..`, `${partialsDir}/missing`]) {
    await expect(compile({ partialsDir: path })).rejects.toThrow(/^INVALID_INPUT/);
  }
  expect(readFileSync((await compile()).path, "utf8")).not.toContain("Private text");
});
