import { expect, test } from "vitest";
import { changedRules, cursorPermissions } from "../../../src/setup/import/permissions.ts";

test("Cursor's rules for a server are named with what to write, and those that still match are not", () => {
  const value = {
    permissions: { deny: ["Mcp(git:reset*)", "Shell(rm)"] },
    mcpAllowlist: ["git:status", "*:*", "db:*"],
  };
  expect(changedRules(cursorPermissions({ file: "f", value }), "git", "git-2")).toMatchObject([
    { kind: "deny", rule: "Mcp(git:reset*)", replacement: "Mcp(docent:git-2__reset*)" },
    { kind: "allow", rule: "git:status", replacement: "docent:git-2__status" },
  ]);
});
