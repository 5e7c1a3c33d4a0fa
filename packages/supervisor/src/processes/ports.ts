import { connect } from "node:net";
import getPort, { clearLockedPorts } from "get-port";

export const LOOPBACK = "127.0.0.1";

/** A free port: the preferred one if nothing holds it on either loopback address. */
export async function freePort(preferred?: number): Promise<number> {
  const isHeldOnIpv6 = preferred !== undefined && (await acceptsConnections("::1", preferred, 100));
  // get-port holds back for a while any port that it has handed out, as it has for a daemon that just crashed.
  clearLockedPorts();
  return getPort({ host: LOOPBACK, port: isHeldOnIpv6 ? undefined : preferred });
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
