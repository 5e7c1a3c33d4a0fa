import type { Services } from "../services.ts";

const BUCKETS = [0.005, 0.025, 0.1, 0.5, 2.5, 10, 60];

type Sample = [suffix: string, labels: Record<string, string>, value: number];

interface ToolCounts {
  calls: number;
  errors: number;
  seconds: number;
  buckets: number[];
}

function family(name: string, type: string, help: string, samples: Sample[]): string[] {
  const quote = (value: string) => `"${value.replace(/[\\"]/g, "\\$&").replaceAll("\n", "\\n")}"`;
  const line = ([suffix, labels, value]: Sample) => {
    const pairs = Object.entries(labels).map(([key, text]) => `${key}=${quote(text)}`);
    return `${name}${suffix}${pairs.length > 0 ? `{${pairs.join(",")}}` : ""} ${value}`;
  };
  return [`# HELP ${name} ${help}`, `# TYPE ${name} ${type}`, ...samples.map(line)];
}

/** Counts calls from every client since HTTP was switched on, and renders Prometheus's text format. */
export class Metrics {
  readonly #tools = new Map<string, ToolCounts>();

  constructor(private readonly services: Services) {}

  readonly count = ({ tool, failed, seconds }: { tool: string; failed: boolean; seconds: number }): void => {
    const { calls = 0, errors = 0, seconds: total = 0, buckets = [] } = this.#tools.get(tool) ?? {};
    const counted = BUCKETS.map((limit, index) => (buckets[index] ?? 0) + Number(seconds <= limit));
    this.#tools.set(tool, {
      calls: calls + 1,
      errors: errors + Number(failed),
      seconds: total + seconds,
      buckets: counted,
    });
  };

  render(): string {
    const tools = [...this.#tools];
    const units = this.services.units.list();
    const configured = this.services.config.current.repositories.map(({ name }) => name);
    const repositories = this.services.engines.contents().repositories.filter(({ name }) => configured.includes(name));
    const histogram = ([tool, { calls, seconds, buckets }]: (typeof tools)[number]): Sample[] => [
      ...buckets.map((count, index): Sample => ["_bucket", { tool, le: String(BUCKETS[index]) }, count]),
      ["_bucket", { tool, le: "+Inf" }, calls],
      ["_sum", { tool }, seconds],
      ["_count", { tool }, calls],
    ];
    const lag = (staleSince: number | undefined) => (staleSince ? Math.max(0, Date.now() - staleSince) / 1000 : 0);
    return [
      ...family(
        "docent_tool_calls_total",
        "counter",
        "Tool calls.",
        tools.map(([tool, { calls }]) => ["", { tool }, calls]),
      ),
      ...family(
        "docent_tool_errors_total",
        "counter",
        "Tool calls that failed.",
        tools.map(([tool, { errors }]) => ["", { tool }, errors]),
      ),
      ...family("docent_tool_duration_seconds", "histogram", "Time to answer a tool call.", tools.flatMap(histogram)),
      ...family(
        "docent_daemon_restarts_total",
        "counter",
        "Restarts of a daemon or server.",
        units.map(({ id, restarts }) => ["", { daemon: id }, restarts]),
      ),
      ...family(
        "docent_daemon_up",
        "gauge",
        "Whether a daemon or server is healthy.",
        units.map(({ id, state }) => ["", { daemon: id }, Number(state === "healthy")]),
      ),
      ...family(
        "docent_index_lag_seconds",
        "gauge",
        "How long an index has been behind its branch.",
        repositories.map(({ name, staleSince }) => ["", { repository: name }, lag(staleSince)]),
      ),
      ...family(
        "docent_index_pending_files",
        "gauge",
        "Files that wait to be indexed.",
        repositories.map((each) => ["", { repository: each.name }, each.filesTotal - each.filesDone]),
      ),
      ...family(
        "docent_index_failing",
        "gauge",
        "Whether the last fetch or indexing failed, so that the lag is unknown.",
        repositories.map(({ name, error }) => ["", { repository: name }, Number(error !== undefined)]),
      ),
      ...family("process_resident_memory_bytes", "gauge", "The supervisor's memory.", [
        ["", {}, process.memoryUsage.rss()],
      ]),
      "",
    ].join("\n");
  }
}
