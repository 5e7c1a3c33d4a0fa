import { connect, type Socket } from "node:net";
import { BRIDGE_PATH, BRIDGE_PROTOCOL, HELLO_HEADER, type Hello } from "@docent/common/wire/bridge-protocol";

const UPGRADE_TIMEOUT_MS = 3000;

/** A paused, upgraded connection, or undefined where no supervisor answers. By hand, since node:http is slow to load. */
export function connectOnce(path: string, hello: Hello): Promise<Socket | undefined> {
  return new Promise((resolve) => {
    const socket = connect(path);
    const timer = setTimeout(() => socket.destroy(), UPGRADE_TIMEOUT_MS);
    let reply = Buffer.alloc(0);
    const read = (chunk: Buffer) => {
      reply = Buffer.concat([reply, chunk]);
      const end = reply.indexOf("\r\n\r\n");
      if (end === -1) return;
      if (!reply.toString("latin1", 0, end).startsWith("HTTP/1.1 101")) return void socket.destroy();
      clearTimeout(timer);
      socket.off("data", read).pause();
      if (reply.length > end + 4) socket.unshift(reply.subarray(end + 4));
      resolve(socket);
    };
    socket.on("data", read).on("error", () => socket.destroy());
    socket.on("close", () => {
      clearTimeout(timer);
      resolve(undefined);
    });
    socket.write(
      `GET ${BRIDGE_PATH} HTTP/1.1\r\nHost: docent\r\nConnection: Upgrade\r\nUpgrade: ${BRIDGE_PROTOCOL}\r\n` +
        `${HELLO_HEADER}: ${encodeURIComponent(JSON.stringify(hello))}\r\n\r\n`,
    );
  });
}
