import { expect } from "vitest";
import { sandbox } from "../test-sandbox.ts";
import { logIn } from "./login.ts";
import { startProtected, startService } from "./service.ts";

/** A sandbox whose server `hosted` wants a login. `entry` adds to its config. */
export async function hostedSandbox(entry = {}) {
  const box = sandbox();
  const service = await startService(box);
  const hosted = await startProtected(box, service, { sse: entry.type === "sse" });
  const configure = (more, timings) =>
    box.configure({ mcpServers: { hosted: { url: hosted.url, ...entry, ...more } }, timings });
  configure({});
  return { box, service, hosted, configure };
}

/** The same after a login, with a client. */
export async function loggedIn(entry) {
  const world = await hostedSandbox(entry);
  expect(await logIn(world.box)).toMatchObject({ code: 0 });
  return { ...world, client: await world.box.connect() };
}
