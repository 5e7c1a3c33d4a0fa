import { join } from "node:path";
import { type DaemonReport, daemonReport } from "@docent/common/daemon/report";
import type { Paths } from "@docent/common/paths";
import { StateFile } from "@docent/common/state-file";
import * as z from "zod";

const SAVE_DELAY_MS = 1000;

/** The last word of each built-in daemon, kept so that listings and `status` never have to start one. */
export class Reports {
  readonly #file;
  readonly #reports: Record<string, DaemonReport>;
  #saving: NodeJS.Timeout | undefined;

  constructor(paths: Paths) {
    this.#file = new StateFile(
      join(paths.state, "reports.json"),
      z.object({ reports: z.record(z.string(), daemonReport) }),
    );
    this.#reports = this.#file.readCache()?.reports ?? {};
  }

  of(id: string): DaemonReport {
    return this.#reports[id] ?? { busy: false };
  }

  take(id: string, params: unknown): void {
    const report = daemonReport.safeParse(params).data;
    if (!report) return;
    // `busy` is what gets a job resumed after a crash, so it cannot wait.
    const urgent = report.busy !== this.of(id).busy;
    this.#reports[id] = report;
    if (urgent) this.save();
    else this.#saving ??= setTimeout(() => this.save(), SAVE_DELAY_MS).unref();
  }

  save(): void {
    clearTimeout(this.#saving);
    this.#saving = undefined;
    this.#file.writeCache({ reports: this.#reports });
  }
}
