import { setTimeout as sleep } from "node:timers/promises";
import { clearProgress, drawProgress, megabytes } from "../output.ts";
import { readStatus } from "../supervisor-client.ts";

const DOWNLOAD_START_MS = 3000;
const DOWNLOAD_STALL_MS = 20_000;

/** Waits for the embedding model for as long as bytes keep arriving, and returns what the user should know. */
export async function awaitModel(): Promise<string[]> {
  let [received, movedAt] = [-1, performance.now()];
  for (;;) {
    const { state = "off", model, detail, receivedBytes = 0, totalBytes = 0 } = (await readStatus())?.embeddings ?? {};
    if (receivedBytes !== received) [received, movedAt] = [receivedBytes, performance.now()];
    const patience = state === "downloading" ? DOWNLOAD_STALL_MS : state === "absent" ? DOWNLOAD_START_MS : -1;
    if (performance.now() - movedAt > patience) {
      clearProgress();
      return state === "downloading" || state === "unavailable"
        ? [`Search is lexical for now: ${detail ?? `${model} is still downloading.`}`]
        : [];
    }
    if (state === "downloading")
      drawProgress(`downloading ${model} ${megabytes(receivedBytes)}`, receivedBytes, totalBytes);
    await sleep(200);
  }
}
