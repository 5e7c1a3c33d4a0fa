import type { Requester } from "../calls/client.ts";
import type { UserServer } from "./user-server.ts";

/** Copies that were waiting connect, and those that run are asked what the new login may use. */
export async function afterLogin(server: UserServer, requester: Requester): Promise<void> {
  for (const { unit } of server.copies) if (unit.state === "needs-login") unit.send({ type: "restart" });
  const running = server.copies.filter(({ unit }) => unit.link);
  await Promise.all([server.start(requester), ...running.map((copy) => copy.refresh())]);
}

/** Ends the sessions that the login had opened. */
export async function afterLogout(server: UserServer): Promise<void> {
  const running = server.copies.map(({ unit }) => unit).filter(({ state }) => state !== "stopped");
  for (const unit of running) unit.send({ type: "restart" });
  const signal = AbortSignal.timeout(server.unit.policy.firstListingMs);
  await Promise.allSettled(running.map((unit) => unit.whenHealthy(signal)));
}
