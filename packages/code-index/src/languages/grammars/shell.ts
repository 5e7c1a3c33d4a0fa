import { posix } from "node:path";
import { UNKNOWN, wordSet } from "../expressions.ts";
import type { Language, Rule } from "../language.ts";
import { folderOf, type PathIndex } from "../path-index.ts";

/** Commands that run the command or function that they are given. */
const RUNS_ARGUMENT = wordSet("trap time eval run coproc");
const NAME = /^[\p{L}_][\p{L}\p{N}_:.+-]*$/u;

/** A sourced path mostly begins with a variable, so the file is found by how the path ends. */
function findModule(module: string, from: string, paths: PathIndex): { path: string } | undefined {
  const [nearest] = paths.endingIn([module.replace(/^(?:\.\.?\/)+/, "")], from);
  return paths.firstOf([posix.join(folderOf(from), module), nearest ?? ""]);
}

const command: Rule = (node, out) => {
  const name = node.get("name");
  const given = node.all("argument");
  out.visitEach(node.children.filter(({ field }) => field !== "argument"));
  if (name?.text === "source" || name?.text === ".") {
    const module = /[\w./-]*$/.exec(given[0]?.text.replace(/["']|\$\w+/g, "") ?? "")?.[0].replace(/^\/+/, "");
    out.import({ module: module ?? "", all: true });
    out.visitEach(given);
  } else if (name && NAME.test(name.text)) {
    out.call(() => out.refer(name, name.text, undefined), { children: given }, false);
    // A function can also be handed to another that runs it, as in `retry 3 upload`.
    for (const [at, argument] of given.entries()) {
      const word = argument.text.replace(/^["']|["']$/g, "").split(/[\s;]/)[0] ?? "";
      if (!NAME.test(word)) continue;
      if (at === 0 && RUNS_ARGUMENT.has(name.text)) out.as("call", () => out.refer(argument, word, undefined));
      else if (argument.type === "word") out.refer(argument, word, undefined);
    }
  } else out.visitEach(given);
};

export const shell: Language = {
  id: "shell",
  extensions: ["sh", "bash", "zsh", "ksh"],
  fileNames: [".bashrc", ".bash_profile", ".zshrc", ".profile"],
  grammar: "bash",
  findModule,
  unfoundNames: "anything",
  rules: {
    command,
    function_definition: (node, out) => {
      const body = node.get("body");
      out.define({ kind: "function", node, name: node.get("name"), body }, () =>
        out.function(node, () => out.visit(body)),
      );
    },
    variable_assignment: (node, out) => {
      const name = node.get("name");
      const isLocal = out.frame && /^(?:local|declare|typeset)\b/.test(node.parent?.text ?? "");
      const isFirst = !out.frame && node.parent?.type !== "command" && !out.memberNamed(undefined, name?.text ?? "");
      out.visit(node.get("value"));
      if (isLocal) out.locals.declare(name?.text ?? "", UNKNOWN);
      else if (isFirst && name?.type === "variable_name") out.define({ kind: "variable", node, name });
      else out.visit(name);
    },
    variable_name: (node, out) => out.name(node),
  },
};
