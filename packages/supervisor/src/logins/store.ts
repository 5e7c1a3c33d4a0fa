import { join } from "node:path";
import { entriesIn } from "@docent/common/files";
import { type Paths, shortHash } from "@docent/common/paths";
import { StateFile } from "@docent/common/state-file";
import * as z from "zod";

const LOGIN_VERSION = 1;

const savedLogin = z.object({
  server: z.string(),
  /** The one URL that its tokens are sent to. */
  url: z.string(),
  /** The one authorisation server that its refresh token and its client's secret are sent to. */
  service: z.object({
    issuer: z.string(),
    tokenUrl: z.url(),
    revocationUrl: z.string().optional(),
    authMethods: z.array(z.string()).optional(),
  }),
  resource: z.string().optional(),
  resourceMetadataUrl: z.url().optional(),
  /** It has a secret only if Docent registered it. One from the config stays there. */
  client: z.object({
    client_id: z.string(),
    client_secret: z.string().optional(),
    token_endpoint_auth_method: z.string().optional(),
  }),
  redirectUri: z.url().optional(),
  accessToken: z.string(),
  refreshToken: z.string().optional(),
  scope: z.string().optional(),
  /** When the access token should be replaced, in milliseconds since 1970. */
  renewAt: z.number().optional(),
});

export type SavedLogin = z.infer<typeof savedLogin>;

const folderOf = ({ data }: Paths) => join(data, "logins");
const fileAt = (path: string) => new StateFile(path, savedLogin, { version: LOGIN_VERSION });

/** A login belongs to a name and a URL together, so an entry that is pointed elsewhere takes no token along. */
export function loginFile(paths: Paths, server: string, url: string): StateFile<SavedLogin> {
  return fileAt(join(folderOf(paths), `${shortHash(server)}-${shortHash(url)}.json`));
}

/** The logins under a name, for every URL that it has had. */
export function loginFilesOf(paths: Paths, server: string): StateFile<SavedLogin>[] {
  return entriesIn(folderOf(paths))
    .filter(({ name }) => name.startsWith(`${shortHash(server)}-`))
    .map(({ name }) => fileAt(join(folderOf(paths), name)));
}
