import type * as z from "zod";
import { DocentError, errorText } from "../errors.ts";
import type { JsonObject } from "../json.ts";

export interface ToolAnnotations {
  readOnlyHint?: boolean;
  destructiveHint?: boolean;
  idempotentHint?: boolean;
  openWorldHint?: boolean;
}

/** All that is known of a tool without running it. Listing, validation and the reference derive from this. */
export interface ToolDefinition<Input extends z.ZodObject = z.ZodObject, Output extends z.ZodObject = z.ZodObject> {
  name: string;
  description: string;
  annotations: ToolAnnotations;
  input: Input;
  output: Output;
}

/** Who is calling. A remote caller may name only what the config names, and never a path. */
export interface Caller {
  /** The folder that relative paths resolve against. Remote callers have none. */
  cwd?: string;
  remote: boolean;
}

export interface Progress {
  progress: number;
  total?: number;
  message?: string;
}

export interface ToolContext {
  caller: Caller;
  signal: AbortSignal;
  /** Reaches the client, and extends the call's deadline. */
  progress(update: Progress): void;
}

/** Some clients show the model only the text and some only the data, so each is complete by itself. */
export interface ToolReply<Data> {
  text: string;
  data: Data;
  /** What the agent should know, such as a partial index. Added to both the text and the data. */
  notes?: string[];
}

export type ToolResult = { content: { type: "text"; text: string }[]; structuredContent?: JsonObject; isError?: true };

export interface Tool {
  definition: ToolDefinition;
  /** Never rejects: a failure is a result with `isError`. */
  call(args: unknown, context: ToolContext): Promise<ToolResult>;
}

export function defineTool<Input extends z.ZodObject, Output extends z.ZodObject>(
  definition: ToolDefinition<Input, Output>,
): ToolDefinition<Input, Output> {
  return definition;
}

/** Joins a definition to its handler, which the supervisor must not import for a daemon's tools. */
export function withHandler<Input extends z.ZodObject, Output extends z.ZodObject>(
  definition: ToolDefinition<Input, Output>,
  handler: (args: z.output<Input>, context: ToolContext) => Promise<ToolReply<z.output<Output>>>,
): Tool {
  return {
    definition,
    async call(args, context) {
      try {
        return toResult(await handler(parseArguments(definition, args), context));
      } catch (error) {
        return errorResult(error);
      }
    },
  };
}

export function parseArguments<Input extends z.ZodObject>(
  definition: ToolDefinition<Input>,
  args: unknown,
): z.output<Input> {
  const parsed = definition.input.safeParse(args ?? {});
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) => {
    const fault = message.endsWith("received undefined") ? "is required" : message.replace(/^Invalid input: /, "");
    return `${path.length > 0 ? `"${path.join(".")}"` : "arguments"} ${fault}`;
  });
  const names = Object.keys(definition.input.shape).join(", ") || "no arguments";
  throw new DocentError("INVALID_INPUT", `${faults.join("; ")}. ${definition.name} takes: ${names}.`);
}

function toResult({ text, data, notes = [] }: ToolReply<JsonObject>): ToolResult {
  if (notes.length === 0) return { content: [{ type: "text", text }], structuredContent: data };
  const noted = `${text}\n\n${notes.map((note) => `Note: ${note}`).join("\n")}`;
  return { content: [{ type: "text", text: noted }], structuredContent: { ...data, notes } };
}

export function errorResult(error: unknown): ToolResult {
  return { isError: true, content: [{ type: "text", text: errorText(error) }] };
}
