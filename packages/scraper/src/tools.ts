import { check, jobStatus } from "@docent/common/daemon/report";
import { defineTool } from "@docent/common/tools/definition";
import * as z from "zod";

export const JOB_URI_PREFIX = "slurp://scrape-jobs/";

export const scrapeDocumentation = defineTool({
  name: "scrape_documentation",
  description: "Start saving a documentation site as Markdown. Returns at once; call again to see progress.",
  annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: true },
  input: z.object({
    url: z.string().min(1),
    version: z.string().optional().describe("Label to store it under"),
    maxPages: z.int().min(1).optional(),
    basePath: z.string().optional().describe("URL prefix to stay within"),
    useHeadless: z.boolean().optional().describe("Render in a browser"),
    force_refresh: z.boolean().optional(),
  }),
  output: z.object({
    jobId: z.string(),
    resourceUri: z.string(),
    status: jobStatus.shape.status,
    pagesDone: z.number(),
    cached: z.boolean(),
    partialsDir: z.string().optional(),
    site: z.string().optional(),
    error: z.string().optional(),
  }),
});

export const compileDocumentation = defineTool({
  name: "compile_documentation",
  description: "Join a scrape's pages into one Markdown file and return its path.",
  annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: false },
  input: z.object({ partialsDir: z.string().min(1), force_refresh: z.boolean().optional() }),
  output: z.object({ path: z.string(), pages: z.number(), cached: z.boolean() }),
});

export const searchScrapedDocs = defineTool({
  name: "search_scraped_docs",
  description: "Search scraped documentation, or read one page of it.",
  annotations: { readOnlyHint: true, openWorldHint: false },
  input: z.object({
    query: z.string().min(1).describe("Words, or a result's URL to read that page"),
    site: z.string().optional(),
    version: z.string().optional(),
    limit: z.int().min(1).optional(),
    offset: z.int().min(0).optional().describe("For more results, or a page's next part"),
  }),
  output: z.object({
    results: z.array(z.object({ url: z.string(), title: z.string(), heading: z.string(), content: z.string() })),
    nextOffset: z.number().optional(),
  }),
});

/** What the CLI asks of the daemon. Agents never see these. */
export const scraperActions = {
  cancel: defineTool({
    name: "cancel",
    description: "Cancel a job.",
    annotations: { idempotentHint: true },
    input: z.object({ jobId: z.string() }),
    output: z.object({ status: jobStatus.shape.status }),
  }),
  remove: defineTool({
    name: "remove",
    description: "Delete every version of a scraped site.",
    annotations: { idempotentHint: true },
    input: z.object({ name: z.string() }),
    output: z.object({ removed: z.boolean() }),
  }),
  rank: defineTool({
    name: "rank",
    description: "Order texts for a query, by meaning and by a given order of their places.",
    annotations: { readOnlyHint: true },
    input: z.object({ query: z.string(), texts: z.array(z.string()), byWords: z.array(z.int()) }),
    output: z.object({ order: z.array(z.int()), byMeaning: z.boolean() }),
  }),
  doctor: defineTool({
    name: "doctor",
    description: "Check the browser and the output folder.",
    annotations: { readOnlyHint: true },
    input: z.object({}),
    output: z.object({ checks: z.array(check) }),
  }),
};
