import type { RepositoryStatus } from "@docent/common/daemon/report";
import { Counter, Gauge, Histogram, Registry } from "prom-client";
import type { FinishedCall } from "../../catalog/catalog.ts";
import type { Services } from "../services.ts";

const BUCKETS = [0.005, 0.025, 0.1, 0.5, 2.5, 10, 60];

/** Counts the calls of every client since HTTP was switched on, for Prometheus. */
export function createMetrics({ units, config, engines }: Services) {
  const registry = new Registry();
  const metric = (name: string, help: string, ...labelNames: string[]) => ({
    name,
    help,
    labelNames,
    registers: [registry],
  });

  const calls = new Counter(metric("docent_tool_calls_total", "Tool calls.", "tool"));
  const errors = new Counter(metric("docent_tool_errors_total", "Tool calls that failed.", "tool"));
  const durations = new Histogram({
    ...metric("docent_tool_duration_seconds", "Time to answer a tool call.", "tool"),
    buckets: BUCKETS,
  });
  const restarts = new Counter(metric("docent_daemon_restarts_total", "Restarts of a daemon or server.", "daemon"));
  const up = new Gauge(metric("docent_daemon_up", "Whether a daemon or server is healthy.", "daemon"));
  const ofIndex = (name: string, help: string) => new Gauge(metric(`docent_index_${name}`, help, "repository"));
  const lag = ofIndex("lag_seconds", "How long an index has been behind its branch.");
  const pending = ofIndex("pending_files", "Files that wait to be indexed.");
  const failing = ofIndex("failing", "Whether the last fetch or indexing failed, so that the lag is unknown.");
  const memory = new Gauge(metric("process_resident_memory_bytes", "The supervisor's memory."));

  function count({ tool, failed, seconds }: FinishedCall): void {
    calls.inc({ tool });
    errors.inc({ tool }, Number(failed));
    durations.observe({ tool }, seconds);
  }

  function render(): Promise<string> {
    for (const each of [restarts, up, lag, pending, failing]) each.reset();
    for (const unit of units.list()) {
      restarts.inc({ daemon: unit.id }, unit.restarts);
      up.set({ daemon: unit.id }, Number(unit.state === "healthy"));
    }
    const isConfigured = ({ name }: RepositoryStatus) => config.current.repositories.some((each) => each.name === name);
    for (const index of engines.contents().repositories.filter(isConfigured)) {
      const labels = { repository: index.name };
      lag.set(labels, index.staleSince ? Math.max(0, Date.now() - index.staleSince) / 1000 : 0);
      pending.set(labels, index.filesTotal - index.filesDone);
      failing.set(labels, Number(index.error !== undefined));
    }
    memory.set(process.memoryUsage.rss());
    return registry.metrics();
  }

  return { count, render, contentType: registry.contentType };
}
