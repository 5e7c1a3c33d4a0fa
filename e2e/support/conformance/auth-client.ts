// The client that the suite's authorisation scenarios run: a user of a new Docent, who logs in when a call says to.
import { logIn } from "../oauth/login.ts";
import { createSandbox, textOf } from "../sandbox.ts";

/** More than the suite allows, so that it is Docent that must stop asking. */
const MAX_LOGINS = 6;

const scenario = process.env.MCP_CONFORMANCE_SCENARIO;
const given = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? "{}");
const oauth = {
  clientId: given.client_id,
  clientSecret: given.client_secret,
  privateKey: given.private_key_pem,
  signingAlgorithm: given.signing_algorithm,
  ...(scenario.includes("client-credentials") && { grant: "client_credentials" }),
  // The suite compares this id with its own. Nothing fetches it.
  ...(scenario.includes("cimd") && { clientMetadataUrl: "https://conformance-test.local/client-metadata.json" }),
};

const box = createSandbox({ config: { mcpServers: { suite: { url: process.argv.at(-1), oauth } } } });
try {
  const client = await box.connect();
  const call = () => client.callTool({ name: "suite__test-tool", arguments: {} }).then(textOf, String);
  let outcome = await call();
  for (let logins = 0; outcome.startsWith("LOGIN_REQUIRED") && logins < MAX_LOGINS; logins++) {
    const { code, stderr } = await logIn(box, "suite");
    outcome = code === 0 ? await call() : stderr;
  }
  console.log(outcome);
} finally {
  await box.close();
}
