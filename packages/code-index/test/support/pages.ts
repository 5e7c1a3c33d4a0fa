import { expect } from "vitest";

/** Follows `nextOffset` to the end, and checks that the pages together are as many results as the first one promised. */
export async function allPages(ask, repository, query, more = {}) {
  const first = await ask(repository, query, { maxResults: 100, ...more });
  const results = [...first.results];
  for (let { nextOffset } = first; nextOffset !== undefined; ) {
    expect(nextOffset).toBe(results.length);
    const page = await ask(repository, query, { maxResults: 100, ...more, offset: nextOffset });
    expect(page.results).not.toEqual([]);
    results.push(...page.results);
    nextOffset = page.nextOffset;
  }
  expect(results).toHaveLength(first.total);
  return { ...first, results };
}

/** `file:line` of each result's first line, sorted. */
export const startsOf = ({ results }) => results.map(({ file, lines }) => `${file}:${lines.split("-")[0]}`).sort();
