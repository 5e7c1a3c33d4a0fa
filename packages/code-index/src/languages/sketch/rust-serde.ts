import type { SyntaxNode } from "../syntax/node.ts";
import { attributesOf } from "./rust-tokens.ts";

const settingsOf = (node: SyntaxNode) =>
  attributesOf(node)
    .map(({ text }) => text)
    .filter((text) => text.startsWith("#[serde("))
    .join(" ");

/** Whether an item has a setting such as `#[serde(skip)]`. */
export const hasSetting = (node: SyntaxNode, name: string): boolean =>
  new RegExp(`[(,]\\s*${name}\\s*[,)=]`).test(settingsOf(node));

const settingOf = (node: SyntaxNode, name: string) =>
  new RegExp(`\\b${name}\\s*=\\s*"([^"]*)"`).exec(settingsOf(node))?.[1];

/** The name that serde sends a type's field or variant by. */
export function sentName(member: SyntaxNode, type: SyntaxNode): string {
  const own = member.get("name")?.text.replace(/^r#/, "") ?? "";
  return settingOf(member, "rename") ?? inStyle(own, settingOf(type, "rename_all"));
}

function inStyle(name: string, style: string | undefined): string {
  const snake = name.replace(/(?<=.)(?=[A-Z])/g, "_").toLowerCase();
  const camel = snake.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
  const styles: Record<string, string> = {
    lowercase: name.toLowerCase(),
    UPPERCASE: name.toUpperCase(),
    camelCase: camel,
    PascalCase: camel.charAt(0).toUpperCase() + camel.slice(1),
    snake_case: snake,
    SCREAMING_SNAKE_CASE: snake.toUpperCase(),
    "kebab-case": snake.replaceAll("_", "-"),
    "SCREAMING-KEBAB-CASE": snake.replaceAll("_", "-").toUpperCase(),
  };
  return styles[style ?? ""] ?? name;
}
