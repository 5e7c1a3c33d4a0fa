import * as z from "zod";

const LOOPBACK_URL = /^http:\/\/(localhost|127\.0\.0\.1|\[::1\]):[1-9]\d*(\/[^#]*)?$/;

const text = (meaning: string) => z.string().min(1).optional().describe(meaning);

/** The `oauth` key of a server. Most servers need none of it. */
export const oauthConfig = z
  .object({
    enabled: z.boolean().default(true).describe("With `false`, a refusal is an error and not a call for a login."),
    clientId: text("A client that was registered beforehand. Without one, Docent registers itself."),
    clientSecret: text("That client's secret, best given as `${VARIABLE}`."),
    clientMetadataUrl: text("The HTTPS URL of a client metadata document, for services that take one as the id."),
    scopes: z.array(z.string().min(1)).optional().describe("What to ask for; by default what the server names."),
    callbackPort: z.coerce
      .number()
      .int()
      .min(1)
      .max(65_535)
      .optional()
      .describe("The browser returns to `http://localhost:<port>/callback`; by default to a free port."),
    redirectUri: z
      .string()
      .refine(
        (uri) => LOOPBACK_URL.test(uri) && URL.canParse(uri),
        "must be an http URL of this machine with a port, such as http://127.0.0.1:8976/callback",
      )
      .optional()
      .describe("The whole loopback URL that the browser returns to, in place of `callbackPort`."),
    grant: z
      .enum(["authorization_code", "client_credentials"])
      .default("authorization_code")
      .describe("With `client_credentials`, Docent gets its tokens by itself, with no user and no browser."),
    privateKey: text("A PKCS #8 key in PEM, with which the client proves itself in place of a secret."),
    signingAlgorithm: z.string().min(1).default("RS256").describe("The algorithm of `privateKey`, such as `ES256`."),
    issuer: text("The only authorisation server to use; by default the one that the server names at first."),
  })
  .refine(
    ({ clientId, clientSecret, privateKey }) => clientId ?? !(clientSecret ?? privateKey),
    'needs a "clientId" beside its secret or key',
  )
  .refine(
    ({ grant, clientSecret, privateKey }) => grant !== "client_credentials" || (clientSecret ?? privateKey),
    'needs a "clientId" with a "clientSecret" or a "privateKey" for this grant',
  );

export type OAuthConfig = z.infer<typeof oauthConfig>;
