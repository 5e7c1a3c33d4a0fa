import fc from "fast-check";
import { expect, test } from "vitest";
import { codeIn, escapeHtml, toMarkdown } from "../support/convert.ts";

const CODE = "if a < b:\n    run()\n\n\tend";

test.each([
  ["plain text", `<pre><code class="language-py">\nif a &lt; b:\n    run()\n\n\tend\n</code></pre>`, "py"],
  ["Windows line ends", `<pre lang="python">if a &lt; b:\r\n    run()\r\n\r\n\tend</pre>`, "python"],
  [
    "spans of white space",
    `<div class="highlight-python notranslate"><div class="highlight"><pre><span>if</span><span class="w"> </span>a &lt; b:\n<span class="w">    </span>run()\n\n\tend</pre></div></div>`,
    "python",
  ],
  [
    "a span and a br for each line",
    `<pre class="language-py"><code><span class="token-line">if a &lt; b:<br></span><span class="token-line">    run()<br></span><span class="token-line"><br></span><span class="token-line">\tend<br></span></code></pre>`,
    "py",
  ],
  [
    "a div and a br for each line, and a newline in the empty one",
    `<pre><code><div class="token-line">if a &lt; b:<br></div><div class="token-line">    run()<br></div><div class="token-line"><span style="display:inline-block">\n</span></div><div class="token-line">\tend</div></code></pre>`,
    "",
  ],
  [
    "a br after each line, and a newline in the empty one too",
    `<pre lang="elm"><span class="token-line">if a &lt; b:<br></span><span class="token-line">    run()<br></span><span class="token-line"><span style="display:inline-block">\n</span><br></span><span class="token-line">\tend<br></span></pre>`,
    "elm",
  ],
  [
    "spans that are shown as blocks",
    `<pre lang="en" class="code hy literal-block">${["if a &lt; b:", "    run()\n", "\n", "\tend"].map((line) => `<span style="display: block">${line}</span>`).join("")}</pre>`,
    "hy",
  ],
  [
    "the items of a list, under a toolbar",
    `<pre><div class="toolbar">app.py</div><a class="copy-code">Copy</a><code><ol><li>if a &lt; b:<li>    run()<li><li>\tend</ol></code></pre>`,
    "",
  ],
  [
    "lines that only a style breaks",
    `<pre data-language="py"><code><span class="line">if a &lt; b:</span><span class="line">    run()</span><span class="line"></span><span class="line">\tend</span></code></pre>`,
    "py",
  ],
  [
    "lines with newlines between them",
    `<div class="language-py"><button>Copy</button><pre><code><span class="line">if a &lt; b:</span>\n<span class="line">    run()</span>\n<span class="line"></span>\n<span class="line">\tend</span></code></pre></div>`,
    "py",
  ],
  [
    "nested divs with a gutter",
    `<pre><code>${["if a &lt; b:", "    run()", "\n", "\tend"].map((line, at) => `<div class="ec-line"><div class="gutter"><div class="ln">${at + 1}</div></div><div class="code">${line}</div></div>`).join("")}</code></pre>`,
    "",
  ],
  [
    "line numbers inside the lines",
    `<pre>${["if a &lt; b:", "    run()", "", "\tend"].map((line, at) => `<span style="user-select:none"> ${at + 1}</span>${line}`).join("\n")}</pre>`,
    "",
  ],
  [
    "line numbers in a table's first column",
    `<table><tr><td><pre>1\n2\n3\n4</pre></td><td><pre class="sourceCode python">if a &lt; b:\n    run()\n\n\tend</pre></td></tr></table>`,
    "python",
  ],
  [
    "a table within the pre",
    `<pre><code><table><tr><td class="rouge-gutter gl"><pre class="lineno">1\n2\n3\n4\n</pre></td><td class="rouge-code"><pre>if a &lt; b:\n    run()\n\n\tend\n</pre></td></tr></table></code></pre>`,
    "",
  ],
  [
    "a row for each line",
    `<table class="highlight">${["if a &lt; b:", "    run()", "\n", "\tend"].map((line) => `<tr>\n<td class="blob-num"></td><td>${line}</td></tr>`).join("\n")}</table>`,
    "",
  ],
  [
    "divs without a pre, and a hover card",
    `<div class="fragment"><div class="line">if a &lt; b:</div>\n<div class="line">&nbsp;&nbsp;&nbsp;&nbsp;run()</div>\n<div class="line"></div>\n<div class="line">\tend</div><div class="card">void run()</div></div>`,
    "",
  ],
  [
    "a closed tab",
    `<div role="tabpanel" hidden><pre>if a &lt; b:\n    run()\n\n\tend<button>Copy</button></pre></div>`,
    "",
  ],
])("code written as %s is kept exactly", (_, html, language) => {
  const markdown = toMarkdown(html, { generatorRules: false });
  expect(codeIn(markdown)).toEqual([{ language, code: CODE }]);
  expect(markdown.replace(/```.*```/s, "")).toBe("");
});

test("each flavour of an example becomes a block of its own", () => {
  const html = `<pre><input type="checkbox"><code class="language-mjs">import a</code><code class="language-cjs">require(a)</code></pre>`;
  expect(codeIn(toMarkdown(html))).toEqual([
    { language: "mjs", code: "import a" },
    { language: "cjs", code: "require(a)" },
  ]);
});

test("the lines that mdBook hides are left out by its generator rule", () => {
  const html = `<pre><pre class="playground"><code class="language-rust"><span class="boring">fn main() {\n</span>let a = 1;\n<span class="boring">}</span></code></pre></pre>`;
  expect(codeIn(toMarkdown(html))).toEqual([{ language: "rust", code: "let a = 1;" }]);
});

test("a number in a table is not taken for a line number", () => {
  const markdown = toMarkdown("<table><tr><th>Step<th>Run<tr><td>1<td><pre>make\nmake test</pre></table>");
  expect(markdown).toContain("| 1 | (see 1 below) |");
  expect(codeIn(markdown)).toEqual([{ language: "", code: "make\nmake test" }]);
});

test("any code survives in any nesting of lists, quotes and definitions", () => {
  const line = fc.string({ unit: fc.constantFrom(..."ab `~<>&#*-\t\\$|", "```") }).map((text) => text.trimEnd());
  const wrappers = ["<ul><li>", "<ol start=9><li>x", "<blockquote>", "<dl><dt>t<dd>", '<div class="note">'];
  fc.assert(
    fc.property(fc.array(line), fc.array(fc.constantFrom(...wrappers), { maxLength: 4 }), (lines, around) => {
      const code = ["start", ...lines, "end"].join("\n");
      expect(codeIn(toMarkdown(`${around.join("")}<pre>${escapeHtml(code)}</pre>`))).toEqual([{ language: "", code }]);
    }),
    { numRuns: 300 },
  );
});
