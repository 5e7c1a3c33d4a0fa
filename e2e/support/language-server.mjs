// A language server that misbehaves as its first argument says: it crashes at a question, hangs, or knows nothing.
import { createRequire } from "node:module";

const require = createRequire(new URL("../../packages/supervisor/", import.meta.url));
const { createMessageConnection } = require("vscode-jsonrpc/node");

const ANSWERS = { crash: () => process.exit(3), hang: () => new Promise(() => {}), ignorant: () => null };

const connection = createMessageConnection(process.stdin, process.stdout);
connection.onRequest("initialize", () => ({ capabilities: { definitionProvider: true } }));
connection.onRequest("textDocument/definition", ANSWERS[process.argv[2]]);
connection.listen();
