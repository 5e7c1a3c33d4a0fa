import { join } from "node:path";
import * as z from "zod";
import { currentInstall } from "../install.ts";

/** One entry of `code.languageServers` in config.json. */
export const languageServerConfig = z.object({
  command: z.string().min(1).optional().describe("The program, which speaks LSP on its stdio."),
  args: z.array(z.string()).optional().describe("Its arguments."),
  env: z.record(z.string(), z.string()).optional().describe("More variables for it."),
  languages: z
    .record(z.string(), z.string())
    .optional()
    .describe('The LSP language id of each extension that it serves, as in `{"rs": "rust"}`.'),
  settings: z.record(z.string(), z.unknown()).optional().describe("What it is told when it asks for its settings."),
  initializationOptions: z.record(z.string(), z.unknown()).optional().describe("What it is given as it starts."),
});
export type LanguageServerConfig = z.infer<typeof languageServerConfig>;

export interface LanguageServer extends LanguageServerConfig {
  command: string;
  languages: Record<string, string>;
  /** How to install it. */
  install?: string;
  /** The variable that sends its build output to a folder of Docent's, and not into the project. */
  outputVariable?: string;
}

export const BUILT_IN_SERVERS: Record<string, LanguageServer> = {
  typescript: {
    command: "tsc",
    args: ["--lsp", "--stdio"],
    languages: {
      ts: "typescript",
      mts: "typescript",
      cts: "typescript",
      tsx: "typescriptreact",
      js: "javascript",
      mjs: "javascript",
      cjs: "javascript",
      jsx: "javascriptreact",
    },
    settings: {
      "js/ts": { disableAutomaticTypeAcquisition: true },
      typescript: { disableAutomaticTypeAcquisition: true },
    },
    install: "Run `npm install -g typescript@7`.",
  },
  pyright: {
    command: "pyright-langserver",
    args: ["--stdio"],
    languages: { py: "python", pyi: "python" },
    env: { PYTHONDONTWRITEBYTECODE: "1" },
    install: "Run `npm install -g pyright`.",
  },
  gopls: {
    command: "gopls",
    languages: { go: "go" },
    install: "Install Go, and run `go install golang.org/x/tools/gopls@latest`.",
  },
  roslyn: {
    command: "dotnet",
    args: ["run", "--disable-build-servers", "--project", join(currentInstall().root, "dist", "roslyn")],
    languages: { cs: "csharp" },
    env: {
      DOTNET_NOLOGO: "1",
      DOTNET_CLI_TELEMETRY_OPTOUT: "1",
      DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE: "1",
      DOTNET_GENERATE_ASPNET_CERTIFICATE: "false",
    },
    outputVariable: "ArtifactsPath",
    install: "Install the .NET SDK 10, which holds Roslyn.",
  },
};

/** A built-in server with what the config changes, or one that the config describes whole. */
export function languageServerNamed(
  name: string,
  configured: Record<string, LanguageServerConfig>,
): LanguageServer | undefined {
  const builtIn = Object.hasOwn(BUILT_IN_SERVERS, name) ? BUILT_IN_SERVERS[name] : undefined;
  const own = configured[name];
  const { command, languages, ...rest } = { ...builtIn, ...own, env: { ...builtIn?.env, ...own?.env } };
  return command && languages ? { ...rest, command, languages } : undefined;
}
