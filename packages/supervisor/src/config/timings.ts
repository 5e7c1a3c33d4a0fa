import * as z from "zod";

const whole = (fallback: number, meaning: string, least = 1) =>
  z
    .int()
    .min(least)
    .max(2 ** 31 - 1)
    .default(fallback)
    .describe(meaning);

/** Every default of supervision, and the `timings` key of config.json. */
export const timingsConfig = z.object({
  retries: whole(2, "How often a read is sent again after its daemon fails.", 0),
  retryDelayMs: whole(500, "The wait before an API daemon is asked again.", 0),
  startTimeoutMs: whole(10_000, "How long an Intrig daemon may take to start."),
  serverStartTimeoutMs: whole(45_000, "How long any other daemon or server may take to start."),
  portProbeMs: whole(100, "How long a port may take to accept a connection."),
  callTimeoutMs: whole(50_000, "A call's deadline, which progress extends."),
  progressLimitMs: whole(3_600_000, "The age of a call after which progress no longer extends its deadline."),
  codeWaitMs: whole(5000, "How long an API tool that has an answer waits for the code index to add to it."),
  firstListingMs: whole(4000, "How long a listing waits for a server whose tools were never seen.", 0),
  probeIntervalMs: whole(4000, "The time between probes of a healthy daemon."),
  probeTimeoutMs: whole(2500, "How long a probe waits for its answer."),
  frozenMs: whole(8000, "Silence without CPU use, after which a daemon is replaced."),
  busyMs: whole(120_000, "Silence with CPU use, after which a daemon is replaced."),
  backoffMs: whole(200, "The longest first wait before a restart. It doubles with each crash."),
  crashLimit: whole(5, "Crashes in a row, with no call served between them, that end in `failed`."),
  crashWindowMs: whole(60_000, "Crashes further apart than this are not in a row."),
  failedPauseMs: whole(5000, "How long calls are refused after a crash loop, before one may try again.", 0),
  failedRetryMs: whole(20_000, "The first wait before a failed server that should be up is tried again. It doubles."),
  failedRetryMaxMs: whole(600_000, "The longest such wait."),
  idleMs: whole(600_000, "The time without a call after which a daemon or server is stopped."),
  loginTimeoutMs: whole(600_000, "How long `docent login` waits for the user's approval."),
  oauthTimeoutMs: whole(15_000, "How long an authorisation server may take to answer."),
  exitGraceMs: whole(2000, "The time that a stdio server gets to exit once its input has ended, before SIGTERM.", 0),
  stopGraceMs: whole(2000, "The time between SIGTERM and SIGKILL."),
});

export type Timings = z.infer<typeof timingsConfig>;
