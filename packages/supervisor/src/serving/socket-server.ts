import { once } from "node:events";
import { chmodSync, mkdirSync, rmSync, statSync } from "node:fs";
import { createServer, type IncomingMessage, type Server } from "node:http";
import { dirname } from "node:path";
import type { Duplex } from "node:stream";
import { tryParseJson } from "@docent/common/json";
import { assertOwnSocketFolder } from "@docent/common/launch/socket-folder";
import {
  BRIDGE_PATH,
  BRIDGE_PROTOCOL,
  type GoodbyeReason,
  HELLO_HEADER,
  type Hello,
} from "@docent/common/wire/bridge-protocol";
import * as z from "zod";
import { BridgeConnection } from "./bridge-connection.ts";
import type { Services } from "./services.ts";
import { type Control, environmentSchema, socketRoutes } from "./socket-routes.ts";

const helloSchema = z.object({
  install: z.object({ root: z.string(), version: z.string(), node: z.string() }),
  pid: z.number(),
  cwd: z.string(),
  client: z.string().optional(),
  env: environmentSchema.optional(),
  tools: z.array(z.string()).optional(),
  compact: z.boolean().default(false),
  resumed: z.boolean().default(false),
});

/** A header holds a whole environment, which a system may allow 2 MiB, and encoding can triple it. */
const MAX_HEADER_BYTES = 8 * 1024 * 1024;

const isPipe = process.platform === "win32";

/** The owner's socket: plain routes, and the upgrade that bridges use. */
export class SocketServer {
  readonly bridges = new Set<BridgeConnection>();
  #server: Server | undefined;
  #inode: number | undefined;
  #openRoutes = 0;
  #holding = false;

  constructor(
    private readonly services: Services,
    private readonly control: Control,
    private readonly onHello: (hello: Hello) => void,
  ) {}

  get openRequests(): number {
    return [...this.bridges].reduce((sum, bridge) => sum + bridge.openRequests, this.#openRoutes);
  }

  /** Whether the path still leads here. A temp cleaner may have removed it. */
  get isReachable(): boolean {
    return isPipe || statSync(this.services.paths.socket, { throwIfNoEntry: false })?.ino === this.#inode;
  }

  /** The caller holds the lock, so whatever lies at the path is left from a crash. */
  async listen(): Promise<void> {
    const { paths } = this.services;
    const routes = socketRoutes(this.services, this.control);
    this.#server?.close();
    if (!isPipe) {
      mkdirSync(dirname(paths.socket), { recursive: true, mode: 0o700 });
      assertOwnSocketFolder(paths);
      rmSync(paths.socket, { force: true });
    }
    const server = createServer({ maxHeaderSize: MAX_HEADER_BYTES, requireHostHeader: false }, (request, response) => {
      this.#openRoutes++;
      response.on("close", () => this.#openRoutes--);
      void routes(request, response);
    }).on("upgrade", (request, socket, head) => this.#upgrade(request, socket, head));
    this.#server = server;
    // The mask closes the gap between the socket's creation and its chmod.
    const mask = process.umask(0o077);
    server.listen(paths.socket);
    process.umask(mask);
    await once(server, "listening");
    if (isPipe) return;
    chmodSync(paths.socket, 0o600);
    this.#inode = statSync(paths.socket).ino;
  }

  /** Leaves the bridges' further tool calls unread. Each bridge sends them again to the next supervisor. */
  holdNewRequests(): void {
    this.#holding = true;
  }

  close(reason: GoodbyeReason): void {
    for (const bridge of this.bridges) bridge.goodbye(reason);
    this.#server?.close();
  }

  #upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    socket.on("error", () => socket.destroy());
    const header = new URLSearchParams(`hello=${request.headers[HELLO_HEADER]}`).get("hello") ?? "";
    const hello = helloSchema.safeParse(tryParseJson(header)).data;
    // Even a bridge that speaks another protocol gets to replace an older supervisor.
    if (hello) this.onHello(hello);
    if (
      !hello ||
      request.url !== BRIDGE_PATH ||
      request.headers.upgrade !== BRIDGE_PROTOCOL ||
      this.control.isClosing()
    ) {
      socket.end(`HTTP/1.1 426 Upgrade Required\r\nUpgrade: ${BRIDGE_PROTOCOL}\r\nConnection: close\r\n\r\n`);
      return;
    }
    socket.write(`HTTP/1.1 101 Switching Protocols\r\nUpgrade: ${BRIDGE_PROTOCOL}\r\nConnection: Upgrade\r\n\r\n`);
    if (head.length > 0) socket.unshift(head);
    const bridge = new BridgeConnection(this.services, socket, hello, () => this.#holding);
    this.bridges.add(bridge);
    socket.on("close", () => this.bridges.delete(bridge));
  }
}
