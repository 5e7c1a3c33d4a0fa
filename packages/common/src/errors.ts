/** Every failure code, with its status on the socket routes. */
export const ERROR_STATUS = {
  INVALID_INPUT: 400,
  FORBIDDEN: 403,
  PROJECT_NOT_FOUND: 404,
  RESOURCE_NOT_FOUND: 404,
  TOOL_NOT_FOUND: 404,
  REPOSITORY_NOT_FOUND: 404,
  BRANCH_NOT_FOUND: 404,
  SITE_NOT_FOUND: 404,
  SPEC_INVALID: 422,
  DAEMON_START_FAILED: 500,
  TOOL_FAILED: 500,
  INTERNAL_ERROR: 500,
  OUTCOME_UNKNOWN: 502,
  SCRAPE_FAILED: 502,
  GIT_FAILED: 502,
  DAEMON_UNAVAILABLE: 503,
  STORE_UNAVAILABLE: 503,
  TIMEOUT: 504,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUS;

/** A failure that the user or the agent can act on. The message says what happened and what to do next. */
export class DocentError extends Error {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export function isErrorCode(text: string): text is ErrorCode {
  return Object.hasOwn(ERROR_STATUS, text);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system error, such as `ENOENT`. */
export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

/** The public form of a failure: `CODE: what happened, and what to do next`. */
export function errorText(error: unknown): string {
  return `${error instanceof DocentError ? error.code : "INTERNAL_ERROR"}: ${messageOf(error)}`;
}

export function parseErrorText(text: string): DocentError | undefined {
  const [, code, message = ""] = /^([A-Z_]+): (.*)$/s.exec(text) ?? [];
  return code !== undefined && isErrorCode(code) ? new DocentError(code, message) : undefined;
}
