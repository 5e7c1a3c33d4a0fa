// A language server that misbehaves as its first argument says: it crashes at a question, or never answers one.
import { createRequire } from "node:module";

const require = createRequire(new URL("../../packages/supervisor/", import.meta.url));
const { createMessageConnection } = require("vscode-jsonrpc/node");

const connection = createMessageConnection(process.stdin, process.stdout);
connection.onRequest("initialize", () => ({ capabilities: { definitionProvider: true, referencesProvider: true } }));
connection.onRequest("textDocument/references", () =>
  process.argv[2] === "crash" ? process.exit(3) : new Promise(() => {}),
);
connection.listen();
