import { join } from "node:path";

/** An Express server with no spec. Its one router is mounted under `/api`. */
export const serverWith = (routes = "") => `import express from "express";
const router = express.Router();
function feedBee(request, response) {
  response.json({});
}
router.post("/bees/:id/feed", feedBee);
${routes}
const app = express();
app.use("/api", router);
`;

export const PAGE = `export function onFeed(id) {
  return fetch(\`/api/bees/\${id}/feed\`, { method: "POST" });
}
`;

export const HIVE = { "package.json": "{}", "server.js": serverWith(), "page.js": PAGE };

/** A spec whose server has the base path `/api`. */
export const specWith = (paths = {}) => ({
  openapi: "3.0.3",
  info: { title: "Hive", version: "1" },
  servers: [{ url: "https://hive.example/api" }],
  paths: { "/bees/{bee}/feed": { post: { operationId: "feed", summary: "Feed a bee" } }, ...paths },
});

export function writeProject(box, folder, files) {
  for (const [file, content] of Object.entries(files)) box.write(join(folder, file), content);
  return join(box.root, folder);
}

/** A wait that no loaded machine outlasts, for tests that are not about a slow index. */
export const PATIENT = { codeWaitMs: 60_000 };
