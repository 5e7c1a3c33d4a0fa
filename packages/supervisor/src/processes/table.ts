import { bsdTable } from "./table-bsd.ts";
import { linuxTable } from "./table-linux.ts";

/** A pid, with what tells this process from a later one that has the same pid. */
export interface ProcessId {
  pid: number;
  started: string;
}

export interface ProcessInfo extends ProcessId {
  parent: number;
  group: number;
  cpuMs: number;
  rssBytes: number;
  hasTerminal: boolean;
}

/** What the system can say of running processes. A zombie counts as gone. */
export interface ProcessTable {
  get(pid: number): ProcessInfo | undefined;
  all(): ProcessInfo[];
  /** The same list as `all`, read without holding up other work. */
  scan(): Promise<ProcessInfo[]>;
  /** Whether the process was started with this `NAME=value`. Undefined where the system cannot tell. */
  hasVariable(pid: number, assignment: string): boolean | undefined;
  listensOn(pid: number, port: number): boolean | undefined;
  folderOf(pid: number): string | undefined;
  /** The pids whose working folder this is. */
  workingIn(folder: string): number[];
  isDebugged(pid: number): boolean;
  /** Whether it has been killed, though its pipes may still be open. False where that is too slow to ask. */
  isDying(pid: number): boolean;
}

export const processes: ProcessTable = process.platform === "linux" ? linuxTable : bsdTable;

export function stillRuns({ pid, started }: ProcessId): boolean {
  return processes.get(pid)?.started === started;
}

export function inUsersHands(pid: number): boolean {
  return processes.get(pid)?.hasTerminal === true || processes.isDebugged(pid);
}

/** The only place where another process is signalled, and only on proof that it is still the same one. */
export function signalProcess(id: ProcessId, signal: NodeJS.Signals, table = processes, kill = process.kill): void {
  if (id.pid <= 1 || id.pid === process.pid || table.get(id.pid)?.started !== id.started) return;
  try {
    kill(id.pid, signal);
  } catch {
    // It ended in the meantime.
  }
}
