import type { Readable, Writable } from "node:stream";
import type { JSONRPCMessage, Transport } from "@modelcontextprotocol/server";
import { splitLines } from "./lines.ts";
import { type Message, parseMessage, type RpcResponse, tooLongResponse } from "./messages.ts";

export interface LineTransportOptions {
  /** Sees each message first, and returns true to keep it from the SDK. */
  intercept?(message: Message): boolean;
  /** Sees each message that is sent. */
  onSend?(message: JSONRPCMessage): void;
  /** For the client's side: gets lines that are no message, which a server's side answers with an error. */
  onStray?(line: string): void;
}

/** JSON-RPC lines over two streams. The SDK's own stdio transport drops bad lines and goes silent past 10 MiB. */
export class LineTransport implements Transport {
  onclose?: () => void;
  onerror?: (error: Error) => void;
  onmessage?: (message: JSONRPCMessage) => void;
  #closed = false;

  constructor(
    private readonly input: Readable,
    private readonly output: Writable,
    private readonly options: LineTransportOptions = {},
  ) {}

  async start(): Promise<void> {
    const close = () => void this.close();
    const read = splitLines({
      line: (line) => this.#receive(line),
      tooLong: (head, tail) => this.#refuse(tooLongResponse(head, tail)),
    });
    this.input.on("data", read).on("end", close).on("close", close).on("error", close).resume();
    this.output.on("error", close);
  }

  async send(message: JSONRPCMessage): Promise<void> {
    if (this.#closed) throw new Error("The connection is closed");
    this.options.onSend?.(message);
    this.write(message);
  }

  write(message: Message | JSONRPCMessage): void {
    if (!this.#closed) this.output.write(`${JSON.stringify(message)}\n`);
  }

  /** Hands a message to the SDK, which checks it against the protocol's schemas. */
  deliver(message: Message): void {
    this.onmessage?.(message as JSONRPCMessage);
  }

  async close(): Promise<void> {
    if (this.#closed) return;
    this.#closed = true;
    this.output.end();
    this.onclose?.();
  }

  #receive(line: string): void {
    if (this.#closed) return;
    const parsed = parseMessage(line);
    if ("message" in parsed) this.#accept(parsed.message);
    else if (this.options.onStray) this.options.onStray(line);
    else this.write(parsed.refusal);
  }

  #accept(message: Message): void {
    if (!this.options.intercept?.(message)) this.deliver(message);
  }

  // On the client's side the long line was a reply, so the error goes to whoever waits for it.
  #refuse(response: RpcResponse): void {
    if (!this.options.onStray) this.write(response);
    else if (response.id !== null) this.#accept(response);
  }
}
