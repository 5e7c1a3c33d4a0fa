import type * as z from "zod";

/** The supervisor passes a daemon its settings as JSON in this variable, and restarts it when they change. */
export const SETTINGS_VARIABLE = "DOCENT_DAEMON_SETTINGS";

export function takeSettings<Schema extends z.ZodType>(schema: Schema): z.output<Schema> {
  const text = process.env[SETTINGS_VARIABLE];
  if (text === undefined) throw new Error("This daemon is run by Docent's supervisor. Use `docent start`.");
  // Settings hold secrets, which git and the browser have no use for.
  delete process.env[SETTINGS_VARIABLE];
  return schema.parse(JSON.parse(text));
}
