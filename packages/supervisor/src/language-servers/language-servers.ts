import {
  type FileChange,
  type LanguageServerAnswer,
  type LanguageServerQuestion,
  languageServerId,
} from "@docent/common/daemon/language-server";
import type { Check } from "@docent/common/daemon/report";
import { DocentError } from "@docent/common/errors";
import { send } from "../calls/send.ts";
import { withDeadline } from "../supervision/deadline.ts";
import type { Host } from "../supervision/host.ts";
import type { Unit } from "../supervision/unit.ts";
import { checkServer, chosenServers } from "./chosen.ts";
import { languageServerDriver } from "./driver.ts";
import type { LspLink } from "./lsp-link.ts";

interface Supervised {
  unit: Unit<LspLink>;
  /** What it was made from, as JSON. */
  choice: string;
  /** The changes to files that it has not heard of yet, by path. */
  unheard: Map<string, FileChange>;
}

/** The language servers of all repositories. Each is a unit, made when it is first asked. */
export class LanguageServers {
  readonly #supervised = new Map<string, Supervised>();

  constructor(private readonly host: Host) {
    host.config.onChange(() => {
      const choices = new Set(chosenServers(host.config).map((chosen) => JSON.stringify(chosen)));
      for (const [id, { choice }] of this.#supervised) if (!choices.has(choice)) this.#remove(id);
    });
  }

  checks(): Check[] {
    return chosenServers(this.host.config).map((chosen) => checkServer(chosen, this.host.config));
  }

  /** Never rejects. A failure is a few words that follow the server's name in a note. */
  async ask(question: LanguageServerQuestion, signal: AbortSignal): Promise<LanguageServerAnswer> {
    const id = languageServerId(question.server, question.repository);
    if (!question.changes) this.#remove(id);
    const supervised = this.#supervised.get(id) ?? this.#add(id);
    if (!supervised) return { places: [], failure: "cannot be started; `docent doctor` says how to install it" };
    const { unit, unheard } = supervised;
    for (const change of question.changes ?? []) unheard.set(change.path, change);
    try {
      const places = await withDeadline(question.waitMs, signal, (deadline) =>
        send(unit, { repeatable: true, deadline }, async (link, attempt) => {
          const changes = [...unheard.values()];
          unheard.clear();
          await link.noteChanges(changes);
          return link.ask(question, attempt);
        }),
      );
      return { places };
    } catch (error) {
      const isLate = error instanceof DocentError && error.code === "TIMEOUT";
      const late = unit.state === "starting" ? "is still starting" : "did not answer in time";
      return { places: [], failure: isLate ? late : `failed; see \`docent logs ${id}\`` };
    }
  }

  #add(id: string): Supervised | undefined {
    const { host } = this;
    const chosen = chosenServers(host.config).find((one) => one.id === id);
    if (!chosen?.root || !chosen.server || checkServer(chosen, host.config).status !== "ok") return undefined;
    const driver = languageServerDriver(host, id, chosen.root, chosen.server);
    const unit = host.units.add({
      id,
      kind: "language-server",
      driver,
      policy: { stopsWhenIdle: true, callsProtect: false },
    });
    const supervised = { unit, choice: JSON.stringify(chosen), unheard: new Map() };
    this.#supervised.set(id, supervised);
    return supervised;
  }

  #remove(id: string): void {
    const unit = this.#supervised.get(id)?.unit;
    this.#supervised.delete(id);
    if (unit) void this.host.units.remove(unit);
  }
}
