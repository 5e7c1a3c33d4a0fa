import type { DaemonReport } from "@docent/common/daemon/report";
import type { DaemonChannel } from "@docent/common/daemon/serve";
import type { JobRecord } from "../model/job.ts";
import { uriOf } from "./views.ts";

const INTERVAL_MS = 250;

/** Tells the supervisor of changes: a new status at once, and progress a few times a second. */
export class Reporter {
  #channel: DaemonChannel | undefined;
  #changed = new Set<string>();
  #timer: NodeJS.Timeout | undefined;

  constructor(private readonly report: () => DaemonReport) {}

  connect(channel: DaemonChannel): void {
    this.#channel = channel;
    this.flush();
  }

  jobChanged(job: JobRecord, milestone: boolean): void {
    this.#changed.add(uriOf(job));
    if (milestone) this.flush();
    else this.#timer ??= setTimeout(() => this.flush(), INTERVAL_MS);
  }

  flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#channel?.report(this.report());
    for (const uri of this.#changed) this.#channel?.resourceUpdated(uri);
    this.#changed.clear();
  }
}
