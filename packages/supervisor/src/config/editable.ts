import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { DocentError, messageOf } from "@docent/common/errors";
import { writeAtomic } from "@docent/common/files";
import { isObject, type JsonObject } from "@docent/common/json";
import { canonicalPath } from "@docent/common/paths";
import { explainWriteFailure } from "@docent/common/storage-fault";
import { applyEdits, createScanner, findNodeAtLocation, modify, type Node, parseTree } from "jsonc-parser";
import { encodeLike } from "./encoding.ts";
import { type JsonPath, lineAt, parseJsonc, readText } from "./jsonc.ts";

/** The error for a file that cannot be edited as it is. */
export const mendFirst = (problem: string) =>
  new DocentError("INVALID_INPUT", `${problem}.`, { fix: "Mend the file first; nothing was changed." });

/** A JSON file of the user's, edited so that its comments, layout and encoding stay. One that does not parse is refused. */
export class EditableJson {
  text: string;
  #saved: string | undefined;

  constructor(readonly file: string) {
    this.#saved = readText(file);
    this.text = this.#saved ?? "";
    try {
      parseJsonc(this.text, file);
    } catch (error) {
      throw mendFirst(messageOf(error));
    }
  }

  get value(): JsonObject {
    return parseJsonc(this.text, this.file);
  }

  get isChanged(): boolean {
    return this.text !== (this.#saved ?? "");
  }

  /** The object under a top-level key. */
  section(key: string): JsonObject {
    const section = this.value[key] ?? {};
    if (isObject(section)) return section;
    throw mendFirst(`${this.file}: "${key}" must be an object`);
  }

  /** The value at a path, or undefined. */
  get(path: JsonPath): unknown {
    const source = this.sourceOf(path);
    return source && parseJsonc(`{"value": ${source}}`, this.file).value;
  }

  /** The text of the value at a path, with the comments inside it. */
  sourceOf(path: JsonPath): string | undefined {
    const node = this.#nodeAt(path);
    return node && this.text.slice(node.offset, node.offset + node.length);
  }

  /** Sets a value from its text, as `sourceOf` gave it. */
  setSource(path: JsonPath, source: string): void {
    this.set(path, null);
    const node = this.#nodeAt(path);
    if (node) this.text = applyEdits(this.text, [{ offset: node.offset, length: node.length, content: source }]);
  }

  /** An index of -1 appends to a list. */
  set(path: JsonPath, value: unknown): void {
    const eol = this.text.includes("\r\n") ? "\r\n" : "\n";
    const indent = /^([ \t]+)"/m.exec(this.text)?.[1] ?? "  ";
    if (!parseTree(this.text)) this.text = `${this.text.trim() ? this.text.trimEnd() + eol : ""}{}${eol}`;
    const [key] = path;
    if (path.length > 1 && key !== undefined && this.value[key] === null)
      this.set([key], typeof path[1] === "number" ? [] : {});
    const formattingOptions = {
      eol,
      insertSpaces: !indent.includes("\t"),
      tabSize: indent.includes("\t") ? 4 : indent.length,
    };
    this.text = applyEdits(this.text, modify(this.text, path, value, { formattingOptions }));
  }

  /** By hand, since the library's removal takes neighbouring comments with it. */
  remove(path: JsonPath): void {
    const found = this.#nodeAt(path);
    const node = found?.parent?.type === "property" ? found.parent : found;
    if (!node) return;
    const siblings = node.parent?.children ?? [];
    const previous = siblings[siblings.indexOf(node) - 1];
    const end = node.offset + node.length;
    const comma = this.#commaAfter(end) ?? (previous && this.#commaAfter(previous.offset + previous.length));
    // Its line break goes too, unless that would join what follows to a line comment.
    const before = this.text.slice(0, node.offset);
    const hasLineToItself = /^[ \t]*,?[ \t]*(\r?\n|$)/.test(this.text.slice(end));
    const start = hasLineToItself ? before.replace(/\r?\n[ \t]*$/, "").length : node.offset;
    const cuts = [
      { offset: start, length: end - start, content: "" },
      ...(comma === undefined ? [] : [{ offset: comma, length: 1, content: "" }]),
    ];
    this.text = applyEdits(this.text, cuts);
  }

  /** Throws where `save` would refuse, for a caller that must change several files or none. */
  assertSavable(): void {
    parseJsonc(this.text, this.file);
    if (readText(this.file) !== this.#saved)
      throw new Error(`${this.file} was changed by another program meanwhile. Run the command again.`);
    this.#encoded();
  }

  /**
   * Writes the file if it changed. With `backUp`, returns where the old one was copied to. `ownerOnly` is for an edit
   * that may add a secret.
   */
  save({ backUp = false, ownerOnly = false } = {}): string | undefined {
    if (!this.isChanged) return undefined;
    this.assertSavable();
    const bytes = this.#encoded();
    // The write goes through a symlink, as from a folder of dotfiles, and keeps the file's mode.
    const target = canonicalPath(this.file, "/");
    try {
      const backup = backUp && this.#saved !== undefined ? this.#backUp() : undefined;
      writeAtomic(
        target,
        bytes,
        (statSync(target, { throwIfNoEntry: false })?.mode ?? 0o600) & (ownerOnly ? 0o700 : 0o777),
      );
      this.#saved = this.text;
      return backup;
    } catch (error) {
      throw explainWriteFailure(error, dirname(target), this.file);
    }
  }

  #encoded(): Buffer {
    if (this.#saved === undefined) return Buffer.from(this.text);
    const bytes = encodeLike(readFileSync(this.file), this.text);
    if (bytes) return bytes;
    const line = lineAt(this.#saved, this.#saved.indexOf("\ufffd"));
    throw mendFirst(
      `${this.file}, line ${line}: a byte is not valid in the file's encoding, and an edit would lose it`,
    );
  }

  #backUp(): string {
    let backup = `${this.file}.docent.bak`;
    for (let number = 2; existsSync(backup); number++) backup = `${this.file}.docent-${number}.bak`;
    writeAtomic(backup, readFileSync(this.file));
    return backup;
  }

  #nodeAt(path: JsonPath): Node | undefined {
    const tree = parseTree(this.text, [], { allowTrailingComma: true });
    return tree && findNodeAtLocation(tree, path);
  }

  #commaAfter(offset: number): number | undefined {
    const scanner = createScanner(this.text, true);
    scanner.setPosition(offset);
    scanner.scan();
    return this.text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
  }
}
