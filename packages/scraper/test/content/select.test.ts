import { describe, expect, test } from "vitest";
import { contentsOf } from "../support/convert.ts";

const TOPICS = ["Install", "Routing", "Caching", "Testing", "Deploying"];
const links = (names) => `<ul>${names.map((name) => `<li><a href="${name}.html">${name} guide</a>`).join("")}</ul>`;
const sentence = (topic) =>
  `${topic} works as this page explains, step by step, with one example for each of its cases.`;
const body = (topic) =>
  `<p>${sentence(topic)}</p><h2>Example</h2><pre>npm install acme</pre><h2>Licence</h2><p>MIT.</p>`;
const expected = (topic) =>
  `# ${topic}\n\n${sentence(topic)}\n\n## Example\n\n\`\`\`\nnpm install acme\n\`\`\`\n\n## Licence\n\nMIT.`;
const article = (topic) => `<h1>${topic}</h1>${body(topic)}`;
const pager = (at) =>
  `<a href="p.html">« ${TOPICS[at - 1] ?? "Home"}</a> <a href="n.html">${TOPICS[at + 1] ?? "End"} »</a>`;

const LAYOUTS = {
  landmarks: (topic) =>
    `<header><h1>Acme</h1></header><nav>${links(TOPICS)}</nav><main><article>${article(topic)}</article><aside><h2>On this page</h2><a href="#e">Example</a></aside></main><footer><h2>Company</h2><p>Made by Acme.</p></footer>`,
  "meaningless names": (topic, at) =>
    `<div class="k1"><a href="/">Acme</a> Fast things</div><div class="k2"><div class="k3"><h3>Guides</h3>${links(TOPICS)}</div><div class="k4">${article(topic)}</div><div class="k5">${pager(at)}</div></div><div class="k6">Made by Acme. All rights reserved.</div>`,
  "no names": (topic) =>
    `<div>${links(TOPICS)}</div><div>${article(topic)}</div><div>Made by Acme on 2024-01-0${topic.length}</div>`,
  "a table": (topic) =>
    `<table><tr><td colspan=2>Acme manual<tr><td>${links(TOPICS)}<td>${article(topic)}</table><hr><address>The Acme team</address>`,
  "a flat body": (topic, at) =>
    `<p><a href="/">Home</a> | <a href="i.html">Index</a></p><hr>${article(topic)}<hr><p>${pager(at)}</p><p>© Acme</p>`,
  "furniture inside the content": (topic, at) =>
    `<main><ol class="breadcrumbs"><li><a href="/">Docs</a><li>${topic}</ol><h1>${topic}</h1><div><p>On this page</p><ul class="toc"><li><a href="#e">Example of it</a><li><a href="#l">Licence</a></ul></div>${body(topic)}<div class="feedback"><h4>Was this helpful?</h4><button>Yes</button></div><div>${pager(at)}</div></main>`,
  "a title apart from the text": (topic) =>
    `<div class="x">${links(TOPICS)}</div><div class="page-header"><a href="/">Docs</a><h1>${topic}</h1></div><div class="y">${body(topic)}</div>`,
  "a title that is no heading": (topic) =>
    `<div class="x">${links(TOPICS)}</div><div class="y"><div class="title">${topic}</div>${body(topic)}</div>`,
  "a footer wrapped like the text": (topic) =>
    `<h1>${topic}</h1><div class="row">${body(topic)}</div><div class="row"><div class="footer">Made by Acme</div></div>`,
  "a wrapper named for its sidebar": (topic) =>
    `<div class="layout-sidebar"><div class="sidebar">${links(TOPICS)}</div><div class="text">${article(topic)}</div></div>`,
};

describe.each([1, 2, 5])("on a site of %i pages", (count) => {
  test.each(Object.keys(LAYOUTS))("just the content is kept from a layout with %s", (layout) => {
    const topics = TOPICS.slice(0, count);
    const pages = topics.map((topic, at) => `<title>${topic} | Acme</title>${LAYOUTS[layout](topic, at)}`);
    expect(contentsOf(...pages)).toEqual(topics.map((topic) => ({ title: topic, markdown: expected(topic) })));
  });
});

test("prose that only its repetition gives away is dropped, even where it outweighs the content", () => {
  const pitch = `<div class="a"><h2>Why Acme</h2><p>${"Acme is the best there is. ".repeat(20)}</p></div>`;
  const pages = TOPICS.map(
    (topic) =>
      `${pitch}<div class="b">${article(topic)}</div><div class="c"><p>Join the chat.</p><pre>acme chat</pre></div>`,
  );
  expect(contentsOf(...pages).map(({ markdown }) => markdown)).toEqual(TOPICS.map(expected));
});

test("a sidebar that comes after the title is known by its links", () => {
  const pages = TOPICS.map(
    (topic) =>
      `<h1>${topic}</h1><div class="r"><div class="a">${links(TOPICS)}</div><div class="b">${body(topic)}</div></div>`,
  );
  expect(contentsOf(...pages).map(({ markdown }) => markdown)).toEqual(TOPICS.map(expected));
});

test("sections that every page repeats stay when they lie in the content", () => {
  const sections = `<div class="s1"><h2>Setup</h2><pre>npm i</pre></div><div class="s2"><h2>See also</h2><p>The FAQ.</p></div>`;
  const pages = TOPICS.map(
    (topic) =>
      `<div>${links(TOPICS)}</div><div class="w"><div class="s0"><h1>${topic}</h1><p>${sentence(topic)}</p></div>${sections}</div>`,
  );
  for (const { markdown } of contentsOf(...pages))
    expect(markdown).toMatch(/## Setup\n\n```\nnpm i\n```\n\n## See also\n\nThe FAQ.$/);
});

test("no content is dropped for its wording, or for an id made from it", () => {
  const words = ["Navigation", "Sidebar", "Cookies", "Search", "Footer"];
  const sections = words.map(
    (word) => `<div id="${word.toLowerCase()}"><h2>${word}</h2><p>Next.js and ${word}.</p></div>`,
  );
  const [{ markdown }] = contentsOf(
    `<h1>Next steps</h1>${sections.join("")}<p>Previous versions differ. Edit this page's file.</p>`,
  );
  for (const word of words) expect(markdown).toContain(`## ${word}\n\nNext.js and ${word}.`);
  expect(markdown).toContain("Previous versions differ. Edit this page's file.");
});

test("an index page keeps its list of links", () => {
  const [{ markdown }] = contentsOf(
    `<div class="c"><div><h1>Guides</h1></div><div class="toc">${links(TOPICS)}</div></div>`,
  );
  expect(markdown).toContain("- [Caching guide](https://docs.example/guide/Caching.html)");
});

test("footnotes and remarks at the end stay", () => {
  const end = `<aside><p>A remark of its own.</p></aside><aside class="footnote"><p>1. A source.</p></aside>`;
  expect(contentsOf(`<main>${article("Install")}${end}</main>`)[0].markdown).toMatch(
    /A remark of its own.\n\n1\\. A source.$/,
  );
});

test("a page's last section stays though its class could name furniture", () => {
  const last = `<div class="cookies"><h2>Sessions</h2><p>Each session is kept in a signed cookie.</p></div>`;
  const pages = TOPICS.map((topic, at) => `<main>${article(topic)}${at === 0 ? last : ""}</main>`);
  expect(contentsOf(...pages)[0].markdown).toMatch(/## Sessions\n\nEach session is kept in a signed cookie.$/);
});

test("a table of facts beside the title stays, though every page has the same", () => {
  const facts = "<table><tr><th>Since<td>2.0<tr><th>Stability<td>stable</table>";
  const pages = TOPICS.map(
    (topic) =>
      `<div>${links(TOPICS)}</div><div id="c"><div class="header">${facts}<h1>${topic}</h1></div><div class="t">${body(topic)}</div></div>`,
  );
  for (const { markdown } of contentsOf(...pages)) expect(markdown).toContain("| Stability | stable |");
});

test("a page's own banner, a closed fold and a wrapped table that every page ends with all stay", () => {
  const banner = `<div class="banner">This module is deprecated since version 2.0.</div>`;
  const fold = `<div role="region" hidden><p>One click away.</p></div>`;
  const table = `<div class="scroll"><table><tr><th>Code<th>Meaning<tr><td>200<td>Done</table></div>`;
  const pages = TOPICS.map((topic, at) => `<main>${at === 0 ? banner : ""}${article(topic)}${fold}${table}</main>`);
  expect(contentsOf(...pages)[0].markdown).toMatch(/^This module is deprecated.*One click away.*\| 200 \| Done \|$/s);
});
