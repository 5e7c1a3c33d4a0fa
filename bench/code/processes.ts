import { readdirSync, readFileSync } from "node:fs";

const TICKS_PER_SECOND = 100;

function family(pid) {
  try {
    const threads = readdirSync(`/proc/${pid}/task`);
    const children = threads.flatMap(
      (id) => readFileSync(`/proc/${pid}/task/${id}/children`, "utf8").match(/\d+/g) ?? [],
    );
    const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").map(Number);
    const cpu = (fields[11] + fields[12] + fields[13] + fields[14]) / TICKS_PER_SECOND;
    return [{ cpu, megabytes: (fields[21] * 4096) / 1e6 }, ...children.flatMap(family)];
  } catch {
    return [];
  }
}

/** The memory and the CPU seconds of a process and all below it (Linux). */
export function usageOf(pid) {
  const processes = family(pid);
  const sum = (key) => processes.reduce((total, process) => total + process[key], 0);
  return { megabytes: sum("megabytes"), cpu: sum("cpu") };
}

/** Samples a process and all below it. The function that it returns stops, and gives peak memory and CPU time. */
export function watch(pid) {
  const peak = { megabytes: 0, cpu: 0 };
  const sample = () => {
    for (const [key, value] of Object.entries(usageOf(pid))) peak[key] = Math.max(peak[key], value);
  };
  const timer = setInterval(sample, 100);
  return () => {
    clearInterval(timer);
    sample();
    return peak;
  };
}
