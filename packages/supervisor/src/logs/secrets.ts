import { escapeRegExp } from "@docent/common/text";

const SECRET_NAME = /(key|token|secret|pass(word|wd)?|auth(orization)?|credentials?|cookie)$/i;
const SHORTEST = 4;
const SHORTEST_UNNAMED = 6;

/** Values from the config that must appear in no log, status or error. One that is learnt is never forgotten. */
export class Secrets {
  readonly #values = new Set<string>();
  #pattern: RegExp | undefined;

  /** A value is secret by its name, or by standing in `env` or `headers` and being no path or plain setting. */
  learn(name: string, value: string, inEnvOrHeaders: boolean): void {
    const named = SECRET_NAME.test(name);
    if (/^(true|false|none|null|\$\{.*\})$/i.test(value)) return;
    const plain = /^([/~]|(production|development|localhost|127\.0\.0\.1)$)/.test(value);
    if (!named && (!inEnvOrHeaders || plain || value.length < SHORTEST_UNNAMED)) return;
    this.#add(value);
    // A server may print a token without its scheme, or a key line by line.
    for (const part of value.split(/^(?:Bearer|Basic|Token) +|\r?\n/i)) this.#add(part.trim());
    this.learnFromUrl(value);
  }

  learnFromUrl(text: string): void {
    if (!URL.canParse(text)) return;
    const { username, password, searchParams, protocol } = new URL(text);
    const credential = password || (protocol.startsWith("http") && username.length >= 16 ? username : "");
    this.#add(credential);
    this.#add(new URLSearchParams(`v=${credential.replaceAll("+", "%2B")}`).get("v") ?? "");
    for (const [name, value] of searchParams) if (SECRET_NAME.test(name)) this.#add(value);
  }

  readonly redact = (text: string): string => {
    if (this.#values.size === 0) return text;
    const longestFirst = () => [...this.#values].sort((a, b) => b.length - a.length);
    this.#pattern ??= new RegExp(longestFirst().map(escapeRegExp).join("|"), "g");
    return text.replace(this.#pattern, "[redacted]");
  };

  #add(value: string): void {
    if (value.length < SHORTEST || value.startsWith("${") || this.#values.has(value)) return;
    for (const form of [value, JSON.stringify(value).slice(1, -1), encodeURIComponent(Buffer.from(value).toString())]) {
      this.#values.add(form);
    }
    this.#pattern = undefined;
  }
}
