import { connect, createServer } from "node:net";
import getPort from "get-port";

export const LOOPBACK = "127.0.0.1";

/** A free port: the preferred one if nothing holds it on either loopback address. */
export async function freePort(preferred?: number): Promise<number> {
  if (preferred === undefined || (await acceptsConnections("::1", preferred, 100))) return getPort({ host: LOOPBACK });
  const port = await getPort({ host: LOOPBACK, port: preferred });
  // get-port holds back for a while any port that it has handed out, as it has for a daemon that just crashed.
  return port === preferred || !(await canBind(preferred)) ? port : preferred;
}

function canBind(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const server = createServer().on("error", () => resolve(false));
    server.listen(port, LOOPBACK, () => server.close(() => resolve(true)));
  });
}

export function acceptsConnections(host: string, port: number, timeoutMs: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect({ host, port, timeout: timeoutMs });
    const finish = (accepted: boolean) => () => {
      socket.destroy();
      resolve(accepted);
    };
    // A timer can fire before the connection's event is read, so that gets one more turn.
    socket
      .on("connect", finish(true))
      .on("error", finish(false))
      .on("timeout", () => setImmediate(finish(false)));
  });
}
