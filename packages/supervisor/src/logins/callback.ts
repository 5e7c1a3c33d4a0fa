import { once } from "node:events";
import { createServer } from "node:http";
import { messageOf } from "@docent/common/errors";

/** Port 0 stands for a free one. */
export const ANY_PORT = "http://127.0.0.1:0/callback";

export interface Callback {
  redirectUri: string;
  close(): void;
}

/** The query of an address that a service has sent the browser to, or undefined for any other text. */
export function replyIn(address: string): URLSearchParams | undefined {
  const [beforeHash = ""] = address.trim().split("#");
  const query = new URLSearchParams(beforeHash.slice(beforeHash.indexOf("?") + 1));
  return query.has("code") || query.has("error") ? query : undefined;
}

/** Listens on loopback for the browser's return. The page shows what `take` resolves with, or why it rejects. */
export async function listenAt(uri: string, take: (reply: URLSearchParams) => Promise<string>): Promise<Callback> {
  const url = new URL(uri);
  const server = createServer((request, response) => {
    // As plain text, nothing that a service says can act in the page.
    const headers = { "content-type": "text/plain; charset=utf-8", "x-content-type-options": "nosniff" };
    const show = (status: number, text: string) =>
      response.writeHead(status, { ...headers, "cache-control": "no-store", connection: "close" }).end(`${text}\n`);
    const address = request.url ?? "";
    const reply = address.split("?")[0] === url.pathname ? replyIn(address) : undefined;
    if (!reply) return void show(404, "Docent is waiting here for a login.");
    take(reply).then(
      (text) => show(200, text),
      (error) => show(400, messageOf(error)),
    );
  });
  await once(server.listen(Number(url.port || 80), url.hostname === "[::1]" ? "::1" : "127.0.0.1"), "listening");
  const address = server.address();
  if (typeof address === "object" && address) url.port = String(address.port);
  // A registered URI must come back letter for letter.
  return { redirectUri: uri === ANY_PORT ? url.href : uri, close: () => void server.close() };
}
