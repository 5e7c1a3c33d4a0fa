import fc from "fast-check";
import { expect, test } from "vitest";
import { parseHtml } from "../../src/html/parse.ts";
import { squeeze, textOf } from "../../src/html/tree.ts";
import { commonMark, escapeHtml, toMarkdown } from "../support/convert.ts";

test.each([
  [
    "a heading loses its permalink",
    `<h2 id="a">Use <code>x</code><a class="headerlink" href="#a">¶</a></h2>`,
    "## Use `x`",
  ],
  ["a heading that is its own link keeps its text", `<h3><a href="#c">C #</a></h3>`, "### C \\#"],
  [
    "a type's parameters stay",
    "<p>Gives Promise&lt;Tree&gt; or <code>Promise&lt;Tree&gt;</code></p>",
    "Gives Promise\\<Tree> or `Promise<Tree>`",
  ],
  ["names need no escapes", "<p>snake_case, a[0] and 2 * 3</p>", "snake_case, a[0] and 2 * 3"],
  [
    "links become absolute",
    `<p><a href="../a (1).html#x">see <b>it</b></a></p>`,
    "[see **it**](https://docs.example/a%20%281%29.html#x)",
  ],
  [
    "links follow <base href>",
    `<base href="/v2/"><p><a href="a.html">a</a></p>`,
    "[a](https://docs.example/v2/a.html)",
  ],
  ["a script link is text", `<p><a href="javascript:go()">go</a> on</p>`, "go on"],
  [
    "an inline image is its description",
    `<p><img alt="Plot" src="data:image/png;base64,AA"> <img alt="B" src="b.png"></p>`,
    "Plot ![B](https://docs.example/guide/b.png)",
  ],
  ["lists nest without end tags", "<ol start=3><li><p>a<ul><li>b<li>c</ul><li>d</ol>", "3. a\n   - b\n   - c\n4. d"],
  ["a task list keeps its boxes", "<ul><li><input type=checkbox checked> a</ul>", "- [x] a"],
  ["definitions stay under their terms", "<dl><dt>a<dd><p>b<dt>c<dd>d</dl>", "- **a**\n\n  b\n\n- **c**\n\n  d"],
  [
    "a signature is code",
    `<dl><dt class="sig"><b>f</b>(<em>*args</em>)<dd>Calls.</dl>`,
    "- **`f(*args)`**\n\n  Calls.",
  ],
  [
    "an admonition keeps its title",
    `<div class="admonition note"><p class="admonition-title">Note</p><p>a</p></div>`,
    "> **Note**\n>\n> a",
  ],
  [
    "an admonition gains the kind that its colour showed",
    `<div class="alert alert-danger">Hot</div>`,
    "> **Danger**\n>\n> Hot",
  ],
  ["a fold shows its content", "<details><summary>More</summary><p>a</p></details>", "**More**\n\na"],
  [
    "a table keeps pipes and paragraphs",
    "<table><tr><th>a<th>b<tr><td><p><code>x|y</code><td><p>1<p>2</table>",
    "| a | b |\n| --- | --- |\n| `x\\|y` | 1 <br>2 |",
  ],
  [
    "spanning cells keep the columns in line",
    "<table><tr><th colspan=2>a<th>b<tr><td rowspan=2>1<td>2<td>3<tr><td>4<td>5</table>",
    "| a |  | b |\n| --- | --- | --- |\n| 1 | 2 | 3 |\n| 1 | 4 | 5 |",
  ],
  [
    "roles make a table of divs",
    `<div role="table"><div role="row"><div role="columnheader">a</div><div role="columnheader">b</div></div></div>`,
    "| a | b |\n| --- | --- |",
  ],
  [
    "a table that gives code a file name is unwrapped",
    "<table><tr><th>a.py<tr><td class=linenos><pre>1</pre><td><pre>run()</pre></table>",
    "a.py\n\n```\nrun()\n```",
  ],
  ["a diagram's source is code", '<div class="mermaid">graph\n  a --> b</div>', "```\ngraph\n  a --> b\n```"],
  ["a table that lays out a page is unwrapped", "<table><tr><td><h2>a</h2><p>b<td>c</table>", "## a\n\nb\n\nc"],
  [
    "KaTeX gives its source once",
    `<p>So <span class="katex"><span><math><mi>x</mi><annotation encoding="application/x-tex">x_1^*</annotation></math></span><span aria-hidden="true">x1</span></span>.</p>`,
    "So $x_1^*$.",
  ],
  ["MathJax's display maths is a block", `<div class="math">\\[a_1\n+ b\\]</div>`, "$$\na_1 + b\n$$"],
  ["MathJax's script is maths", `<p>a <script type="math/tex">x<y</script></p>`, "a $x<y$"],
  [
    "TeX in text is maths where a script typesets it",
    `<script src="MathJax.js"></script><p>a \\( x_* \\) b</p>`,
    "a $x_*$ b",
  ],
  [
    "MathML becomes TeX",
    "<p><math><mfrac><mi>a</mi><msup><mi>b</mi><mn>2</mn></msup></mfrac></math></p>",
    "$\\frac{a}{b^{2}}$",
  ],
  ["a power stays one", "<p>2<sup>32</sup></p>", "2<sup>32</sup>"],
  [
    "hidden text and controls go",
    `<p>Press <button>Save</button><span hidden>x</span><span class="sr-only">y</span></p><button>Menu</button>`,
    "Press Save",
  ],
])("%s", (_, html, markdown) => expect(toMarkdown(html)).toBe(markdown));

test("any text, in any inline markup, reads back as the same text", () => {
  const text = fc.string({ unit: fc.constantFrom(..."ab1 .!#-+=|:*_`~<>[]()&;\\é", "&amp;", "1."), maxLength: 6 });
  const piece = fc.tuple(fc.constantFrom("span", "span", "em", "b", "code", "a href=x"), text);
  fc.assert(
    fc.property(fc.constantFrom("<p>", "<h2>", "<ul><li>"), fc.array(piece, { maxLength: 5 }), (block, pieces) => {
      const html = pieces.map(([tag, words]) => `<${tag}>${escapeHtml(words)}</${tag.split(" ")[0]}>`).join("");
      const read = textOf(parseHtml(commonMark.render(toMarkdown(block + html))));
      expect(squeeze(read)).toBe(squeeze(pieces.map(([, words]) => words).join("")));
    }),
    { numRuns: 1500 },
  );
});

test("any soup of tags converts without losing a word", () => {
  const tags = "div p li ul dl dt dd table tr td th pre code a b h2 blockquote span details caption br".split(" ");
  const token = fc.constantFrom("word", "word", ...tags.flatMap((tag) => [`<${tag}>`, `</${tag}>`]));
  fc.assert(
    fc.property(fc.array(token, { maxLength: 25, size: "max" }), (tokens) => {
      const count = (text) => text.split("word").length;
      expect(count(toMarkdown(tokens.join(" ")))).toBe(count(tokens.join(" ")));
    }),
    { numRuns: 1500 },
  );
});
