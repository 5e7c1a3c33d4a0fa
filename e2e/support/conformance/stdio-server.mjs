import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { createOffer } from "./offer.mjs";

serveStdio(
  () => {
    const server = createOffer((kind) => server.notification({ method: `notifications/${kind}/list_changed` }));
    return server;
  },
  process.argv[2] === "modern-stdio" ? { legacy: "reject" } : {},
);
