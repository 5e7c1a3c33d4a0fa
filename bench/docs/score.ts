// Compares a page's Markdown with its HTML. Shares no code with the scraper, and neither of its parsers.
import domino from "@mixmark-io/domino";
import MarkdownIt from "markdown-it";

const commonMark = new MarkdownIt({ html: true, maxNesting: 100 });
const BREAKS = /^(?:P|DIV|LI|D[TDL]|T[DHR]|H\d|PRE|BR|SECTION|TABLE|[UO]L|BLOCKQUOTE|SUMMARY|CAPTION|LABEL)$/;

const all = (root, selector) => (selector ? Array.from(root.querySelectorAll(selector)) : []);
const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
const phrase = (text) => wordsOf(text).join(" ");

function textOf(node) {
  if (node.nodeType === 3) return node.data;
  let text = "";
  for (let child = node.firstChild; child; child = child.nextSibling) text += textOf(child);
  return BREAKS.test(node.nodeName) ? ` ${text} ` : text;
}

/** Only blank lines before the code and white space after it are ignored. */
function codeOf(block) {
  for (const lineBreak of all(block, "br")) lineBreak.outerHTML = "\n";
  const lines = all(block, "div.line");
  const text = lines.length > 0 ? lines.map((line) => line.textContent).join("\n") : block.textContent;
  return text
    .replaceAll("\u00a0", " ")
    .replace(/^\s*\n/, "")
    .trimEnd();
}

function textNodes(node, found = []) {
  if (node.nodeType === 3) found.push(node.data);
  for (let child = node.firstChild; child; child = child.nextSibling) textNodes(child, found);
  return found;
}

/** A table of data: at least two rows of at least two cells, and no table, heading or code block in it. */
function dataTables(root) {
  const isWide = (row) => all(row, "td, th").length > 1;
  return all(root, "table").filter(
    (table) =>
      all(table, "tr").filter(isWide).length > 1 && !table.querySelector("table, h1, h2, h3, h4, pre, .fragment"),
  );
}

const rowsOf = (table) =>
  all(table, "tr").map((row) =>
    all(row, "td, th")
      .map((cell) => phrase(textOf(cell)))
      .filter(Boolean),
  );

function missingFrom(wanted, got) {
  const left = new Map();
  for (const item of got) left.set(item, (left.get(item) ?? 0) + 1);
  return wanted.filter((item) => left.set(item, (left.get(item) ?? 0) - 1).get(item) < 0);
}

/** For each measure, how many things the page has and which of them were lost, or for furniture, kept. */
export function scorePage(html, markdown, site) {
  const page = domino.createDocument(html, true);
  for (const node of all(
    page,
    `script, style, template, noscript, svg, select${site.hidden ? `, ${site.hidden}` : ""}`,
  ))
    node.remove();
  const inner = all(page, site.furniture);
  for (const node of inner) node.remove();
  const roots = all(page, site.main);
  if (roots.length === 0) return undefined;
  const main = page.createElement("div");
  const body = page.body;
  for (const root of roots) {
    if (root === body) while (body.firstChild) main.appendChild(body.firstChild);
    else main.appendChild(root);
  }
  const text = ` ${phrase(textOf(main))} `;
  for (const node of all(main, site.hidden)) node.remove();
  const output = domino.createDocument(commonMark.render(markdown), true).body;

  const [words, outputWords] = [main, output].map((root) => wordsOf(textOf(root)));
  const outputText = ` ${outputWords.join(" ")} `;
  const outside = new Set([body, ...inner].flatMap((node) => textNodes(node)).map(phrase));
  const furniture = [...outside].filter((piece) => /\p{L}{3}/u.test(piece) && !text.includes(` ${piece} `));
  const [headings, outputHeadings] = [main, output].map((root) =>
    all(root, "h1, h2, h3, h4, h5, h6")
      .filter((node) => phrase(node.textContent))
      .map((node) => `${node.nodeName} ${phrase(textOf(node))}`),
  );
  const outputRows = all(output, "table").flatMap(rowsOf);
  const rowKeys = new Set(outputRows.map((row) => row.join("|")));
  const hasRow = (row) =>
    rowKeys.has(row.join("|")) || outputRows.some((other) => missingFrom(row, other).length === 0);
  const tables = dataTables(main).map(rowsOf);
  const selector = site.code ?? "pre";
  const code = all(main, selector)
    .filter((block) => !block.querySelector(selector))
    .map(codeOf)
    .filter(Boolean);
  const outputCode = all(output, "pre").map((block) => block.textContent.trimEnd());

  const lost = (wanted, got) => ({ total: wanted.length, faults: missingFrom(wanted, got) });
  return {
    code: lost(code, outputCode),
    headings: lost(headings, outputHeadings),
    words: lost(words, outputWords),
    tables: {
      total: tables.length,
      faults: tables.filter((rows) => !rows.every(hasRow)).map((rows) => String(rows.find((row) => !hasRow(row)))),
    },
    furniture: { total: furniture.length, faults: furniture.filter((piece) => outputText.includes(` ${piece} `)) },
  };
}
