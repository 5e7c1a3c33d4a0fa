import type { FileFacts } from "../facts.ts";
import { tsx, typescript } from "../grammars/javascript.ts";
import type { ExtractingLanguage, Parse, Rule, Rules } from "../language.ts";
import { Lines } from "../syntax/lines.ts";
import { asComponent, componentName } from "./component.ts";
import { HostProgram, type Span } from "./host-program.ts";
import { attributeText, rawContent, type Tag } from "./markup.ts";

/** The component is the first symbol of its file. */
export const COMPONENT = 0;
/** The label of the block that holds a template's code. */
export const TEMPLATE = "$template";

const NAME_PATH = /^\s*[\p{L}_$][\p{L}\d_$]*(?:\??\.[\p{L}_$][\p{L}\d_$]*)*\s*$/u;
const SCRIPT_TYPE = /^(?:module|(?:text|application)\/(?:java|type)script)$/;

/** What Vue, Svelte and Astro share with TypeScript, whose modules they import and are imported by. */
export const WEB_COMPONENT: Omit<ExtractingLanguage, "id" | "extensions" | "extract"> = {
  family: typescript.family,
  explicitExports: true,
  findModule: typescript.findModule,
  embeds: [typescript],
  nameInPath: componentName,
};

/** A component as a TypeScript module: its scripts, then its template's code as statements in one block. */
export class WebComponent {
  readonly scripts: HostProgram;
  readonly template: HostProgram;
  #hasJsx = false;

  constructor(readonly text: string) {
    const file = new Lines(text);
    this.scripts = new HostProgram(file);
    this.template = new HostProgram(file);
  }

  /** Takes in a `script` or passes over a `style`, and returns where its content ends. Other tags give undefined. */
  block(tag: Tag): number | undefined {
    if (tag.name !== "script" && tag.name !== "style") return undefined;
    const content = rawContent(this.scripts, tag);
    const language = attributeText(this.text, tag, "lang") ?? "js";
    const isScript = tag.name === "script" && SCRIPT_TYPE.test(attributeText(this.text, tag, "type") ?? "module");
    if (!isScript) return content.end;
    if (/^(?:[jt]sx?|(?:java|type)script)$/.test(language)) this.scripts.wrap("", content, ";\n");
    else this.scripts.damage(content.start, content.end);
    this.#hasJsx ||= language.endsWith("x");
    return content.end;
  }

  expression(span: Span, missing = ""): void {
    // A list may be empty, and may hold a spread.
    this.template.wrap("void [", span, `${missing}];`);
  }

  /** A handler that is only named, as in `@click="save"`, counts as called there. Returns whether it was one. */
  namedHandler(span: Span): boolean {
    const isNamed = NAME_PATH.test(this.text.slice(span.start, span.end));
    if (isNamed) this.template.wrap("", span, "();");
    return isNamed;
  }

  /** A component's tag counts as a call of it. */
  tag(name: string, at: number): void {
    if (NAME_PATH.test(name)) this.template.write(`new ${name}();`, at);
  }

  async read(parse: Parse, name: string, rules: Rules = {}): Promise<Partial<FileFacts>> {
    const program = new HostProgram(this.scripts.file);
    program.append(this.scripts);
    program.write(`\n${TEMPLATE}: {`, 0);
    program.append(this.template);
    program.write("\n}", this.text.length);
    const host = this.#hasJsx ? tsx : typescript;
    const all = { ...host.rules, ...rules, root: defineComponent(name), labeled_statement: templateBlock };
    return asComponent(await program.read(parse, { ...host, rules: all }), COMPONENT, program.file);
  }
}

const defineComponent =
  (name: string): Rule =>
  (node, out) => {
    const value = out.define({ kind: "component", node, name: undefined, text: name || "default" }, (symbol) => {
      symbol.signature = `<${symbol.name}>`;
    });
    out.exports.push({ name: "default", value });
    out.visitExcept(node);
  };

/** What a template declares is local to it, as in a function. */
const templateBlock: Rule = (node, out) => {
  const body = () => void out.visit(node.get("body"));
  if (node.get("label")?.text === TEMPLATE) out.function(node, body);
  else body();
};
