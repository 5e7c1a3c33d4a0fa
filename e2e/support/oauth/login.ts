import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CLI, ROOT } from "../sandbox.ts";

const word = (path) => path.replaceAll(" ", "\\ ");
export const BROWSER = `${word(process.execPath)} ${word(join(ROOT, "e2e/support/oauth/browser.mjs"))}`;

/** `docent login`, with a user who approves. */
export const logIn = (box, server = "hosted", ...flags) => box.cli(["login", server, ...flags], { env: { BROWSER } });

/** `docent login` on a machine with no browser. Resolves once it has printed the page. */
export async function beginLogin(box, server = "hosted", env = {}) {
  const child = spawn(process.execPath, [CLI, "login", server, ...(env.BROWSER ? [] : ["--no-open"])], {
    env: { ...box.env, ...env },
  });
  box.onClose(() => child.kill());
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) child[name].on("data", (chunk) => (output[name] += chunk));
  const ended = once(child, "close").then(([code]) => ({ code, ...output }));
  const failed = ended.then(({ stderr }) => Promise.reject(new Error(stderr)));
  await Promise.race([once(child.stdout, "data"), failed]);
  const page = new URL(/http\S+/.exec(output.stdout)[0]);
  /** The address that the service sends the browser back to. */
  const approve = async () => new URL((await fetch(page, { redirect: "manual" })).headers.get("location"));
  return { child, output, page, approve, ended };
}

export function loginFiles(box) {
  const folder = join(box.paths.data, "logins");
  return readdirSync(folder).map((name) => join(folder, name));
}

export const storedLogins = (box) => loginFiles(box).map((file) => readFileSync(file, "utf8"));
