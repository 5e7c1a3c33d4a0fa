import { expect, test } from "vitest";
import { beginLogin, logIn, loginFiles, storedLogins } from "./support/oauth/login.ts";
import { startService } from "./support/oauth/service.ts";
import { hostedSandbox, loggedIn } from "./support/oauth/world.ts";
import { callText, plainServer } from "./support/servers.ts";
import { listen } from "./support/team/team.ts";

const failure = (pattern) => ({ code: 1, stderr: expect.stringMatching(pattern) });
const isListening = (page) =>
  fetch(page.searchParams.get("redirect_uri")).then(
    () => true,
    () => false,
  );

test("a login that is denied, has the wrong state or a bad code says so, and keeps the one before", async () => {
  const { box, service, client } = await loggedIn();
  const before = storedLogins(box);
  const cases = [
    [
      { error: "access_denied", error_description: "<b>No</b>\x1b[2J" },
      /it was denied \(access_denied: <b>No<\/b> \[2J\)/,
    ],
    [{ state: "another" }, /the wrong "state"/],
    [{ code: "made-up" }, /the service refused the grant/],
    [{ iss: "http://127.0.0.1:1" }, /issuer/i],
  ];
  for (const [changes, reason] of cases) {
    const { approve, ended } = await beginLogin(box);
    const address = await approve();
    for (const [name, value] of Object.entries(changes)) address.searchParams.set(name, value);
    expect((await fetch(new URL("/favicon.ico", address))).status).toBe(404);
    const page = await fetch(address);
    expect([page.status, page.headers.get("content-type")]).toEqual([400, "text/plain; charset=utf-8"]);
    expect(await page.text()).toMatch(reason);
    expect(await ended).toMatchObject(failure(/^LOGIN_FAILED: .*Nothing was changed\. Run `docent login hosted`/));
  }
  expect([storedLogins(box), service.count("authorization_code")]).toEqual([before, 2]);
  expect(await callText(client, "hosted__read")).toBe("read done");
});

test("a login that is interrupted, replaced or never approved frees its port, and keeps the one before", async () => {
  const { box, configure } = await loggedIn();
  const before = storedLogins(box);
  const replaced = await beginLogin(box);
  const interrupted = await beginLogin(box);
  expect(await replaced.ended).toMatchObject(failure(/a newer one took its place/));
  expect(await isListening(interrupted.page)).toBe(true);
  interrupted.child.kill("SIGINT");
  await expect.poll(() => isListening(interrupted.page)).toBe(false);

  configure({}, { loginTimeoutMs: 200 });
  const { page, ended } = await beginLogin(box);
  expect(await ended).toMatchObject(failure(/no one approved it within 0.2 s/));
  expect([await isListening(page), storedLogins(box)]).toEqual([false, before]);
});

test("a login whose command ends before it asks for the outcome frees its port", async () => {
  const { box } = await loggedIn();
  const page = new URL((await box.http("POST", "/login/begin/hosted", {})).body.url);
  expect(await isListening(page)).toBe(true);
  await expect.poll(() => isListening(page)).toBe(false);
});

test("a revoked login is tried once, stays on disk, and is mended by the next", async () => {
  const { box, service, hosted, client } = await loggedIn();
  const before = storedLogins(box);
  for (const known of [service.accessTokens, service.refreshTokens, service.clients]) known.clear();
  const replies = await Promise.all(Array.from({ length: 10 }, () => callText(client, "hosted__write", { text: "x" })));
  for (const reply of replies) expect(reply).toMatch(/^LOGIN_REQUIRED: .*revoked.*`docent login hosted`/);
  await expect.poll(async () => (await box.daemon("hosted")).state).toBe("needs-login");
  expect([service.count("refresh_token"), hosted.writes, storedLogins(box)]).toEqual([1, [], before]);

  await logIn(box);
  expect(await callText(client, "hosted__read")).toBe("read done");
});

test("a service that is down, silent or babbling costs no login", async () => {
  const { box, service, client, configure } = await loggedIn();
  configure({}, { oauthTimeoutMs: 1000 });
  await box.cli(["restart", "hosted"]);
  const before = storedLogins(box);
  service.accessTokens.clear();
  const faults = [
    [(response) => response.destroy(), /socket hang up/],
    [() => {}, /no answer within 1 s/],
    [(response) => response.writeHead(503).end("<html>"), /HTTP 503: no OAuth reply/],
    [(response) => response.end("access_token=half-a-token"), /not valid OAuth/],
    [(response) => response.end(Buffer.alloc(2 ** 20 + 1)), /larger than 1 MB/],
  ];
  for (const [fault, reason] of faults) {
    service.faults["/token"] = fault;
    const reply = await callText(client, "hosted__write", { text: "x" });
    expect(reply).toMatch(/^DAEMON_UNAVAILABLE: .*The login is kept/);
    expect(reply).toMatch(reason);
  }
  service.faults["/.well-known/oauth-authorization-server"] = (response) => response.destroy();
  expect(await logIn(box)).toMatchObject(failure(/LOGIN_FAILED: .*the request to http:\S+ failed/));
  expect(storedLogins(box)).toEqual(before);
  service.faults = {};
  await expect.poll(() => callText(client, "hosted__read")).toBe("read done");
});

test("a server that is down fails the login at once, and keeps the one before", async () => {
  const { box, hosted } = await loggedIn();
  const before = storedLogins(box);
  hosted.server.close().closeAllConnections();
  await box.cli(["restart"]);
  expect(await logIn(box)).toMatchObject(failure(/the request to http:.*ECONNREFUSED/));
  expect(storedLogins(box)).toEqual(before);
});

test("a login whose account the server bars can be replaced", async () => {
  const { box, service, hosted } = await loggedIn();
  hosted.barred = [...service.accessTokens.keys()];
  expect(await box.cli(["restart", "hosted"])).toMatchObject(failure(/answered 403.*log in with another/));
  expect((await logIn(box)).stdout).toContain("It has 4 tools.");
});

test("a token follows no redirect to another origin", async () => {
  const { box, hosted, client } = await loggedIn();
  let arrivals = 0;
  const { url } = await listen(box, (_, response) => response.end(void arrivals++));
  hosted.onCall = (response) => response.writeHead(307, { location: `${url}/mcp` }).end();
  await expect(callText(client, "hosted__write")).rejects.toThrow(/answered 307/);
  expect(arrivals).toBe(0);
});

test("a server that refuses even a new token gets one refresh for a call, and no loop", async () => {
  const { service, hosted, client } = await loggedIn();
  hosted.onCall = (_, refuse) => refuse(401, 'error="invalid_token"');
  expect(await callText(client, "hosted__read")).toMatch(/^LOGIN_REQUIRED: .*refused even a new token/);
  expect(service.count("refresh_token")).toBe(1);
});

test("a server that comes to name another service gets it neither a refresh token nor a client's secret", async () => {
  const { box, service, hosted, configure } = await hostedSandbox();
  service.clients.set("ours", { client_secret: "s3cret-of-ours", redirect_uris: { includes: () => true } });
  configure({ oauth: { clientId: "ours", clientSecret: "s3cret-of-ours" } });
  await logIn(box);
  hosted.service = await startService(box);
  service.accessTokens.clear();
  expect((await box.cli(["call", "hosted__read"])).stdout).toBe("read done\n");
  expect(await logIn(box)).toMatchObject(failure(/^FORBIDDEN: .*"oauth.issuer"/));
  expect(hosted.service.requests.map(({ path }) => path)).toEqual(["/.well-known/oauth-authorization-server"]);
});

test("a damaged store asks for a login, and one from a newer Docent is left alone", async () => {
  const { box, client } = await loggedIn();
  const [file] = loginFiles(box);
  box.write(file, "{");
  await box.cli(["restart"]);
  expect(await callText(client, "hosted__read")).toMatch(/^LOGIN_REQUIRED: .*is damaged/);
  expect((await logIn(box)).code).toBe(0);
  box.write(file, '{"version":2}');
  expect(await logIn(box)).toMatchObject(failure(/newer Docent/));
  expect(storedLogins(box)).toEqual(['{"version":2}']);
});

test("what cannot be logged in to says why", async () => {
  const { box, service, hosted } = await hostedSandbox();
  const bare = await listen(box, (request, response) => response.writeHead(request.url === "/mcp" ? 403 : 404).end());
  const mcpServers = {
    hosted: { url: hosted.url },
    plain: plainServer(box, { disabled: true }),
    keyed: { url: hosted.url, headers: { Authorization: "Bearer not-a-token" } },
    "no oauth; really": { url: `${bare.url}/mcp` },
  };
  box.configure({ mcpServers });
  expect(await logIn(box, "hostd")).toMatchObject(failure(/No server is called "hostd".*hosted/));
  expect(await box.cli(["logout", "hostd"])).toMatchObject(failure(/No server is called/));
  expect(await logIn(box, "plain")).toMatchObject(failure(/plain is disabled/));
  expect(await logIn(box, "keyed")).toMatchObject(failure(/"headers" already have an Authorization/));
  expect(await box.cli(["call", "keyed__read"])).toMatchObject(failure(/answered 401.*valid token in "headers"/));
  expect(await logIn(box, "no oauth; really")).toMatchObject(failure(/it offers no OAuth.*"headers"/));
  expect((await box.daemon("no oauth; really")).lastError).toContain("`docent login 'no oauth; really'`");

  service.metadata = { registration_endpoint: undefined };
  expect(await logIn(box)).toMatchObject(failure(/did not let Docent register itself.*"clientId"/));
  service.metadata = { issuer: bare.url };
  expect(await logIn(box)).toMatchObject(failure(/claims to be another issuer/));
  service.metadata = { authorization_endpoint: "file:///login" };
  expect(await logIn(box)).toMatchObject(failure(/login page is not an https URL/));
});
