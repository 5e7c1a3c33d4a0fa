import { createHash } from "node:crypto";
import { listen } from "./scratch.ts";
import { tinyModel } from "./tiny-model.ts";

/** Like Hugging Face, it redirects weights to another origin, and names them by their SHA-256. */
export async function startHub(files = tinyModel()) {
  const hub = {
    files,
    env: {},
    requests: [],
    status: 200,
    /** Sends this many bytes of the weights, and the rest on `release()`. */
    holdAfter: undefined,
    release: () => {},
    hangUp: () => {},
    corrupt: false,
    downloads: () => hub.requests.filter(({ at }) => at === "storage"),
  };
  const storage = await listen(({ url, headers }, response) => {
    hub.requests.push({ at: "storage", ...headers });
    const body = Buffer.from(hub.files[url.slice(1)]);
    if (hub.corrupt) body[body.length - 1] ^= 1;
    response.writeHead(200, { "content-length": body.length });
    const sent = hub.holdAfter ?? body.length;
    response.write(body.subarray(0, sent));
    hub.release = () => response.end(body.subarray(sent));
    hub.hangUp = () => response.destroy();
    if (hub.holdAfter === undefined) hub.release();
  });
  const front = await listen(({ url, headers }, response) => {
    hub.requests.push({ at: "hub", url, ...headers });
    const name = url.replace("/acme/tiny/resolve/main/", "");
    const file = hub.files[name];
    if (hub.status !== 200 || !file) return response.writeHead(file ? hub.status : 404).end();
    if (!name.endsWith(".safetensors")) return response.end(file);
    const tag = `"${createHash("sha256").update(file).digest("hex")}"`;
    response.writeHead(302, { location: `${storage.url}/${name}`, "x-linked-etag": tag }).end();
  });
  hub.env = { HF_ENDPOINT: front.url };
  return hub;
}
