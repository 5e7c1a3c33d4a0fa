import type { Effect, Event, Moment, Policy, State, StopMode, Verdict } from "./state.ts";

const REPROBE_MS = 250;
const GUARDED = "It does not answer. It runs in a terminal or under a debugger, so resume or restart it yourself.";

/** The one state machine behind every daemon and server. Pure: the same inputs give the same step. */
export function transition(state: State, event: Event, moment: Moment): { state: State; effects: Effect[] } {
  const step = { ...moment, state: { ...state }, effects: [] };
  if (!("generation" in event) || event.generation === state.generation) apply(step, event);
  return step;
}

/** When the machine next wants a `tick`. */
export function nextTick(state: State, policy: Policy): number | undefined {
  if (state.phase === "failed") {
    const wait = policy.failedRetryMs * 2 ** Math.max(0, state.failures - policy.crashLimit);
    return state.pinned ? state.failedAt + Math.min(wait, policy.failedRetryMaxMs) : undefined;
  }
  if (!mayIdle(state, policy)) return state.dueAt;
  return Math.min(state.dueAt ?? Number.POSITIVE_INFINITY, state.idleSince + policy.idleMs);
}

/** A private copy of the state, and the effects gathered so far. */
interface Step extends Moment {
  state: State;
  effects: Effect[];
}

const isRunning = ({ phase }: State) => phase === "healthy" || phase === "unhealthy";

function mayIdle(state: State, policy: Policy): boolean {
  return policy.stopsWhenIdle && state.phase === "healthy" && state.calls === 0 && !state.pinned;
}

function apply(step: Step, event: Event): void {
  const { state, now } = step;
  switch (event.type) {
    case "demand":
      state.waiters = [...state.waiters, event.waiter];
      return serveWaiters(step);
    case "abandon":
      state.waiters = state.waiters.filter((waiter) => waiter !== event.waiter);
      return;
    case "release":
      state.calls = Math.max(0, state.calls - 1);
      state.idleSince = now;
      if (event.served && isRunning(state)) state.failures = 0;
      return;
    case "pin":
      if (state.pinned && !event.pinned) state.idleSince = now;
      state.pinned = event.pinned && !state.retired;
      if (state.pinned && state.phase === "stopped") start(step);
      return;
    case "adopt":
      if (!state.retired && (state.phase === "stopped" || state.phase === "failed")) {
        state.next = state.phase;
        start(step, true);
      }
      return;
    case "started":
      return state.phase === "starting" ? becomeHealthy(step, true) : undefined;
    case "absent":
      return state.phase === "starting" ? settle(step, state.next === "failed" ? "failed" : "stopped") : undefined;
    case "startFailed":
      return state.phase === "starting" ? failStart(step, event.error) : undefined;
    case "exited":
      if (!isRunning(state)) return;
      // One that should be up would otherwise be started again at once, however often it exits.
      return event.clean && !state.pinned ? stop(step, "stopped", "end") : crash(step, event.error, "end");
    case "suspect":
      return isRunning(state) ? probe(step) : undefined;
    case "probed":
      return isRunning(state) && state.probing ? judge(step, event.verdict) : undefined;
    case "stopped":
      return state.phase === "stopping" ? settle(step, state.next) : undefined;
    case "tick":
      return tick(step);
    case "restart":
      if (state.retired) return;
      Object.assign(state, { failures: 0, recovering: false, restarts: state.restarts + (isRunning(state) ? 1 : 0) });
      return stop(step, "starting", state.phase === "unhealthy" ? "kill" : "replace");
    case "stop":
    case "retire":
      Object.assign(state, { retired: state.retired || event.type === "retire", pinned: false, recovering: false });
      refuse(step, "DAEMON_UNAVAILABLE", "It was stopped.");
      return stop(step, "stopped", "end");
  }
}

function serveWaiters(step: Step): void {
  const { state, now, policy } = step;
  if (state.waiters.length === 0) return;
  if (state.retired) refuse(step, "DAEMON_UNAVAILABLE", "It was stopped.");
  else if (state.phase === "healthy") {
    step.effects.push({ type: "grant", waiters: state.waiters });
    Object.assign(state, { calls: state.calls + state.waiters.length, waiters: [] });
  } else if (state.phase === "unhealthy" && state.guarded) refuse(step, "DAEMON_UNAVAILABLE", GUARDED);
  else if (
    state.phase === "failed" &&
    state.failures >= policy.crashLimit &&
    now < state.failedAt + policy.failedPauseMs
  ) {
    refuse(step, "DAEMON_START_FAILED", state.lastError ?? "It keeps crashing.");
  } else if (state.phase === "stopped" || state.phase === "failed") start(step);
}

function refuse({ state, effects }: Step, code: "DAEMON_START_FAILED" | "DAEMON_UNAVAILABLE", message: string): void {
  if (state.waiters.length > 0) effects.push({ type: "refuse", waiters: state.waiters, code, message });
  state.waiters = [];
}

function start({ state, effects }: Step, adopting = false): void {
  if (state.recovering && !adopting) state.restarts++;
  Object.assign(state, { phase: "starting", generation: state.generation + 1, calls: 0, dueAt: undefined });
  effects.push({ type: "start", adoptOnly: adopting });
}

function becomeHealthy(step: Step, fresh: boolean): void {
  const { state, now, policy } = step;
  if (fresh) state.idleSince = now;
  Object.assign(state, {
    phase: "healthy",
    recovering: false,
    guarded: false,
    probing: false,
    silentMs: 0,
    frozenMs: 0,
  });
  state.dueAt = now + policy.probeIntervalMs;
  serveWaiters(step);
}

function stop(step: Step, next: State["next"], mode: StopMode): void {
  const { state, effects } = step;
  state.next = next;
  if (state.phase === "stopping") return;
  if (state.phase !== "starting" && !isRunning(state)) return settle(step, next);
  Object.assign(state, { phase: "stopping", probing: false, dueAt: undefined });
  effects.push({ type: "stop", mode });
}

/** Moves on once no process is left. */
function settle(step: Step, phase: State["next"]): void {
  const { state, now, random, policy } = step;
  if (phase === "starting" || (phase === "stopped" && state.pinned)) return start(step);
  const wait = policy.backoffMs * 2 ** Math.max(0, state.failures - 1) * (0.5 + random / 2);
  Object.assign(state, { phase, dueAt: phase === "backoff" ? now + wait : undefined });
  serveWaiters(step);
}

/** Counts a failure, and returns whether it makes a crash loop. */
function countFailure({ state, now, policy }: Step, error: string): boolean {
  state.failures = isRunning(state) && now - state.failedAt > policy.crashWindowMs ? 1 : state.failures + 1;
  state.failedAt = now;
  const looping = state.failures >= policy.crashLimit;
  state.lastError = looping ? `It failed ${state.failures} times in a row. ${error}` : error;
  return looping;
}

function failStart(step: Step, error: string): void {
  const { state } = step;
  // A first start that fails is no loop: the user may mend the cause and call again at once.
  const retrying = (state.recovering || state.pinned) && !countFailure(step, error);
  if (!state.recovering && !state.pinned) Object.assign(state, { lastError: error, failedAt: step.now });
  refuse(step, "DAEMON_START_FAILED", state.lastError ?? error);
  settle(step, retrying ? "backoff" : "failed");
}

function crash(step: Step, error: string, mode: StopMode): void {
  const looping = countFailure(step, error);
  step.state.recovering = true;
  if (looping) refuse(step, "DAEMON_START_FAILED", step.state.lastError ?? error);
  stop(step, looping ? "failed" : "backoff", mode);
}

function probe({ state, effects }: Step): void {
  if (!state.probing) effects.push({ type: "probe" });
  Object.assign(state, { probing: true, dueAt: undefined });
}

function judge(step: Step, verdict: Verdict): void {
  const { state, now, policy, effects } = step;
  if (verdict === "alive") return becomeHealthy(step, false);
  const missed = policy.probeTimeoutMs + REPROBE_MS;
  Object.assign(state, { phase: "unhealthy", probing: false, dueAt: now + REPROBE_MS });
  state.silentMs += missed;
  state.frozenMs = verdict === "busy" ? 0 : state.frozenMs + missed;
  if (state.frozenMs < policy.frozenMs && state.silentMs < policy.busyMs) return;
  if (verdict === "guarded") {
    Object.assign(state, { guarded: true, lastError: GUARDED });
    effects.push({ type: "abortCalls", message: GUARDED });
    serveWaiters(step);
  } else if (!policy.callsProtect || state.calls === 0) {
    crash(step, `It did not answer for ${Math.round(state.silentMs / 1000)} s, so it was replaced.`, "kill");
  }
}

function tick(step: Step): void {
  const { state, now, policy } = step;
  if (now < (nextTick(state, policy) ?? Number.POSITIVE_INFINITY)) return;
  if (mayIdle(state, policy) && now >= state.idleSince + policy.idleMs) stop(step, "stopped", "end");
  else if (isRunning(state)) probe(step);
  else start(step);
}
