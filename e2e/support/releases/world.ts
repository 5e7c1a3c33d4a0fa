// What lies outside Docent's own folders when a release is recorded, and again when its data is opened.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { PLAIN } from "../servers.ts";

// Stored data is filed under its URL, so these must not vary. Neither is dialled: see `prepareWorld`.
export const GIT_URL = "https://git.invalid/acme/users.git";
export const SPEC_URL = "http://specs.invalid/billing.json";

export const CURSOR_FILE = "user/.cursor/mcp.json";

export function specOf(thing) {
  const content = { "application/json": { schema: { $ref: `#/components/schemas/${thing}` } } };
  const get = {
    operationId: `get${thing}`,
    summary: `Get the ${thing}`,
    responses: { 200: { description: "OK", content } },
  };
  return {
    openapi: "3.0.3",
    info: { title: thing, version: "1" },
    paths: { [`/${thing.toLowerCase()}`]: { get } },
    components: { schemas: { [thing]: { type: "object", properties: { id: { type: "string" } } } } },
  };
}

/** Serves `respond` on loopback until the sandbox closes, and returns the origin. */
export async function serve(box, respond) {
  const server = createServer(respond);
  await once(server.listen(0, "127.0.0.1"), "listening");
  box.onClose(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** Writes the user's own files. Git reads `GIT_URL` from the folder `origin`, and `asProxy` answers for `SPEC_URL`. */
export async function prepareWorld(box, asProxy) {
  box.write("user/.gitconfig", `[url "file://${join(box.root, "origin")}"]\n\tinsteadOf = ${GIT_URL}\n`);
  box.write("shop/openapi.json", specOf("Order"));
  box.write("visited/openapi.json", specOf("Plant"));
  box.write("server.mjs", readFileSync(PLAIN));
  box.env.HTTP_PROXY = await serve(box, asProxy);
  box.env.NO_PROXY = "127.0.0.1";
}

export function createOrigin(box) {
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  const git = (...args) => execFileSync("git", [...identity, ...args], { cwd: join(box.root, "origin"), env: box.env });
  box.write("origin/users.ts", "export function login(name: string) {\n  return name !== '';\n}\n");
  box.write("origin/web.ts", "import { login } from './users';\n\nexport function signIn() {\n  login('a');\n}\n");
  git("init", "-q", "-b", "main");
  git("add", "-A");
  git("commit", "-qm", "Begin");
  git("checkout", "-qb", "next");
  box.write("origin/logout.ts", "export function logout() {}\n");
  git("add", "-A");
  git("commit", "-qm", "Log out");
  git("checkout", "-q", "main");
}
