import { readFileSync } from "node:fs";
import type { SecureContext } from "node:tls";
import { messageOf } from "../errors.ts";

/**
 * The certificates to trust where `env` names a CA file that this process was not started with. Node reads
 * `NODE_EXTRA_CA_CERTS` only at its launch, and a client or a service manager does not pass the variable on.
 */
export async function extraTrust(env: NodeJS.ProcessEnv): Promise<{ secureContext?: SecureContext }> {
  const file = env.NODE_EXTRA_CA_CERTS;
  if (!file || file === process.env.NODE_EXTRA_CA_CERTS) return {};
  const { createSecureContext, rootCertificates } = await import("node:tls");
  try {
    return { secureContext: createSecureContext({ ca: [...rootCertificates, readFileSync(file, "utf8")] }) };
  } catch (error) {
    // As in Node, a file that has gone must not cut off the hosts that never needed it.
    console.warn(`NODE_EXTRA_CA_CERTS is ignored: ${messageOf(error)}`);
    return {};
  }
}
