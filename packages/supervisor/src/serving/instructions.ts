/** What an agent reads before it has called anything. */
export const INSTRUCTIONS = `Look things up here before you guess.
- An HTTP API (OpenAPI, Intrig, or routes in code): search, then get_documentation, which also names an endpoint's handlers and callers. "project" is a name or an absolute path.
- A library's documentation: search_scraped_docs. If the site is missing, scrape_documentation it first.
- Code (an overview, where is X, what calls X, what breaks, which tests, what changed): Query.
- list_projects shows the projects, repositories and sites there are.
Tools named server__tool come from the user's other MCP servers.`;

/** A remote caller has names to go by, and no paths. */
export const REMOTE_INSTRUCTIONS = `Look things up here before you guess. This is a team's server: give names, never paths.
- list_projects shows the projects, repositories and sites there are.
- An HTTP API: search, then get_documentation.
- A library's documentation: search_scraped_docs.
- Committed code (an overview, where is X, what calls X, what breaks, which tests, what changed): Query.`;
