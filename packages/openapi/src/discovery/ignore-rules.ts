import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, relative, sep } from "node:path";
import { expandHome } from "@docent/common/paths";
import ignore, { type Ignore } from "ignore";
import { readLocalFile, type Stamps } from "../loading/local-file.ts";

/** The ignore files that apply in a folder, the nearest first. */
export type IgnoreRules = readonly { base: string; patterns: Ignore }[];

export function isIgnored(rules: IgnoreRules, path: string, isFolder: boolean): boolean {
  for (const { base, patterns } of rules) {
    const { ignored, unignored } = patterns.test(relative(base, path).replaceAll(sep, "/") + (isFolder ? "/" : ""));
    if (ignored || unignored) return ignored;
  }
  return false;
}

export function withIgnoreFile(rules: IgnoreRules, base: string, file: string, stamps: Stamps): IgnoreRules {
  stamps.record(file);
  const text = textOf(file);
  if (!text) return rules;
  const patterns = ignore({ ignorecase: process.platform !== "linux", allowRelativePaths: true }).add(text);
  return [{ base, patterns }, ...rules];
}

/** What git would apply to `folder` from outside it. Rules that exclude the folder itself yield to its being named. */
export function inheritedRules(folder: string, stamps: Stamps): IgnoreRules {
  const above: string[] = [];
  let top = folder;
  while (!existsSync(join(top, ".git"))) {
    if (dirname(top) === top) return [];
    top = dirname(top);
    above.unshift(top);
  }
  let rules = withIgnoreFile([], top, globalIgnoreFile(), stamps);
  rules = withIgnoreFile(rules, top, join(top, ".git/info/exclude"), stamps);
  for (const base of above) rules = withIgnoreFile(rules, base, join(base, ".gitignore"), stamps);
  return rules.filter((rule) => rule.base === folder || !isIgnored([rule], folder, true));
}

function globalIgnoreFile(): string {
  const folder = join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "git");
  const config = `${textOf(join(homedir(), ".gitconfig"))}\n${textOf(join(folder, "config"))}`;
  const named = /^[ \t]*excludesfile[ \t]*=[ \t]*"?([^"\r\n]+)/im.exec(config)?.[1];
  return named ? expandHome(named.trim()) : join(folder, "ignore");
}

function textOf(file: string): string {
  try {
    return readLocalFile(file);
  } catch {
    return "";
  }
}
