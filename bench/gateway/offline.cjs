// Preloaded into peers: they listen on loopback only, and a fetch of anything else gets an empty catalogue unsent.
require("../../e2e/support/loopback-only.cjs");

const { fetch } = globalThis;
globalThis.fetch = (resource, options) =>
  new URL(resource.url ?? resource).hostname === "127.0.0.1"
    ? fetch(resource, options)
    : Promise.resolve(Response.json({ version: "0", servers: [] }));
