import type { Readable, Writable } from "node:stream";
import { systemCode } from "@docent/common/errors";
import { isObject, type JsonObject } from "@docent/common/json";
import type { Message } from "@docent/common/wire/messages";
import { NotSent, RpcError } from "../calls/failures.ts";
import type { RequestOptions } from "./link.ts";

/** Far above the ids of the SDK's client, which shares the pipe. Some servers take only numbers. */
const FIRST_ID = 1_000_000_000;

interface Open extends Pick<RequestOptions, "onProgress"> {
  settle(outcome: JsonObject | Error): void;
}

/**
 * Requests written straight to a stdio server of the older era. They need no translation, and the SDK would check each
 * against its schemas several times, which costs more than the call.
 */
export class DirectRequests {
  readonly #open = new Map<unknown, Open>();
  #nextId = FIRST_ID;

  #closed = false;

  constructor(
    input: Readable,
    private readonly output: Writable,
  ) {
    input.on("close", () => {
      this.#closed = true;
      for (const { settle } of this.#open.values()) settle(new Error("its output is closed"));
    });
  }

  request(method: string, params: JsonObject, { signal, onProgress }: RequestOptions): Promise<JsonObject> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      if (this.#closed || !this.output.writable) throw new NotSent("its input is closed");
      const id = this.#nextId++;
      const settle = (outcome: JsonObject | Error) => {
        this.#open.delete(id);
        signal.removeEventListener("abort", cancel);
        if (outcome instanceof Error) reject(outcome);
        else resolve(outcome);
      };
      const cancel = () => {
        const reason = signal.reason instanceof Error ? signal.reason.message : String(signal.reason);
        if (method !== "ping")
          this.#write({ jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId: id, reason } });
        settle(new Error(reason));
      };
      const given = isObject(params._meta) ? params._meta : undefined;
      const _meta = onProgress ? { ...given, progressToken: id } : given;
      this.#write({ jsonrpc: "2.0", id, method, params: { ...params, _meta } }, (error) => {
        if (systemCode(error) === "EPIPE") settle(new NotSent("its input is closed"));
      });
      this.#open.set(id, { settle, onProgress });
      signal.addEventListener("abort", cancel);
    });
  }

  /** Takes the messages that are about these requests. */
  take(message: Message): boolean {
    if (message.method === undefined) {
      const { id, result = {}, error } = message;
      this.#open.get(id)?.settle(error ? new RpcError(error.code, error.message, error.data) : result);
      return typeof id === "number" && id >= FIRST_ID;
    }
    if (message.method !== "notifications/progress") return false;
    const { progressToken, ...update } = message.params ?? {};
    if (typeof update.progress === "number")
      this.#open.get(progressToken)?.onProgress?.({ ...update, progress: update.progress });
    return typeof progressToken === "number" && progressToken >= FIRST_ID;
  }

  #write(message: Message, written?: (error?: Error | null) => void): void {
    if (this.output.writable) this.output.write(`${JSON.stringify(message)}\n`, written);
  }
}
