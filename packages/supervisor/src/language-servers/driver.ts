import { join, sep } from "node:path";
import { shortHash } from "@docent/common/paths";
import type { LanguageServer } from "@docent/common/settings/language-servers";
import { DaemonLog } from "../logs/daemon-log.ts";
import type { Driver } from "../supervision/driver.ts";
import type { Host } from "../supervision/host.ts";
import { startOwned } from "../supervision/owned.ts";
import type { LspLink } from "./lsp-link.ts";

export function languageServerDriver(host: Host, id: string, root: string, server: LanguageServer): Driver<LspLink> {
  const log = new DaemonLog(host.paths, id, host.secrets.redact);
  const outputFolder = join(host.paths.state, "language-servers", shortHash(root)) + sep;
  const output = server.outputVariable && { [server.outputVariable]: outputFolder };
  return {
    async start(context) {
      // Loaded here, so that a supervisor with no language server stays small.
      const { LspLink } = await import("./lsp-link.ts");
      const env = { ...host.config.env, ...output, ...server.env };
      const command = { command: server.command, args: server.args ?? [], cwd: root, env };
      return startOwned(host, log, command, context, async ({ stdin, stdout }, signal) => {
        if (!stdin || !stdout) throw new Error("It has no stdio.");
        const link = new LspLink(root, server, { stdin, stdout }, (line) => log.write(line));
        await link.initialize(signal);
        return { link, probe: (probing) => link.probe(probing), close: async () => link.close() };
      });
    },
  };
}
