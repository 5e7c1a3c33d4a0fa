import {
  type AskLanguageServer,
  type FileChange,
  type LanguageServerQuestion,
  languageServerId,
  type Position,
} from "@docent/common/daemon/language-server";
import { messageOf } from "@docent/common/errors";
import type { CodeDaemonSettings } from "@docent/common/settings/code";
import { languageServerNamed } from "@docent/common/settings/language-servers";
import type { View } from "../../../indexing/view.ts";
import type { Session } from "../../session.ts";

/** A language server, as one query may use it. */
export interface Compiler {
  name: string;
  /** What commands call it. */
  id: string;
  serves(path: string): boolean;
  /** For each position, the places that the server gives. It rejects with a `CompilerFailure`. */
  ask(what: LanguageServerQuestion["ask"], positions: Position[]): Promise<Position[][]>;
}

/** Its message follows the server's name in a sentence. */
export class CompilerFailure extends Error {}

/** A server may notice a change on disk late, so this many changed files are also handed to it. */
export const MAX_HANDED = 50;

type BlobsByPath = Map<string, number | undefined>;

/** The language servers that the config allows, and the state of the files that each has been told of. */
export class Compilers {
  readonly #told = new Map<string, BlobsByPath>();
  readonly #blobsOfViews = new WeakMap<View, BlobsByPath>();

  constructor(
    private readonly settings: CodeDaemonSettings,
    private readonly askSupervisor: AskLanguageServer,
  ) {}

  /** Those of a working tree. Together they get the time that the config gives one query. */
  of(repository: string, session: Session): Compiler[] {
    const { repositories, code } = this.settings;
    const names = repositories.find(({ name }) => name === repository)?.languageServers ?? [];
    let deadline: number | undefined;
    const timeLeft = () => {
      deadline ??= Date.now() + code.languageServerWaitSeconds * 1000;
      return Math.max(1, deadline - Date.now());
    };
    return [...new Set(names)].flatMap((name) => {
      const server = languageServerNamed(name, code.languageServers);
      if (!server) return [];
      const serves = (path: string) => Object.hasOwn(server.languages, path.slice(path.lastIndexOf(".") + 1));
      let changed: string[] = [];
      const ask: Compiler["ask"] = async (what, positions) => {
        if (positions.length === 0) return [];
        const changes = this.#takeChanges(`${name} ${repository}`, session.view);
        const edited = changes?.filter(({ path, type }) => type !== "deleted" && serves(path)) ?? [];
        changed = [...changed, ...edited.map(({ path }) => path)].slice(0, MAX_HANDED);
        const documents = await textsOf([...positions.map(({ path }) => path), ...changed], session);
        const question = { repository, server: name, changes, documents, ask: what, positions, waitMs: timeLeft() };
        const { places, failure } = await this.askSupervisor(question, session.signal).catch((error) => {
          session.signal.throwIfAborted();
          this.#told.delete(`${name} ${repository}`);
          return { places: [], failure: `could not be asked: ${messageOf(error)}` };
        });
        if (failure) throw new CompilerFailure(failure);
        return places;
      };
      return [{ name, id: languageServerId(name, repository), serves, ask }];
    });
  }

  /** What differs from the files that a server was last told of. Undefined the first time. */
  #takeChanges(key: string, view: View): FileChange[] | undefined {
    const before = this.#told.get(key);
    const now = this.#blobsOfViews.get(view) ?? new Map(view.paths.map((path) => [path, view.files.get(path)?.id]));
    this.#blobsOfViews.set(view, now);
    this.#told.set(key, now);
    if (!before) return undefined;
    if (before === now) return [];
    const changes: FileChange[] = [];
    for (const [path, blob] of now) {
      if (before.get(path) !== blob) changes.push({ path, type: before.has(path) ? "changed" : "created" });
    }
    for (const path of before.keys()) if (!now.has(path)) changes.push({ path, type: "deleted" });
    return changes;
  }
}

async function textsOf(paths: string[], session: Session): Promise<Record<string, string>> {
  const texts: [string, string][] = [];
  for (const path of new Set(paths)) texts.push([path, `${(await session.lines(path)).join("\n")}\n`]);
  return Object.fromEntries(texts);
}
