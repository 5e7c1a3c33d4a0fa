import { isAbsolute } from "node:path";
import type { Position } from "@docent/common/daemon/language-server";
import { type Definition, symbolId } from "../../../graph/graph.ts";
import type { CodeSymbol } from "../../../languages/facts.ts";
import type { Session } from "../../session.ts";
import { wholeName } from "../links/find-name.ts";
import { type Compiler, CompilerFailure } from "./compilers.ts";

/** A name in a line. The index knows no columns. */
export interface Site {
  path: string;
  line: number;
  name: string;
}

/** What a compiler says that a site means. */
export interface Meant {
  /** Those in this repository. */
  definitions: Definition[];
  /** It means nothing else here. That is not known where the compiler gave no answer, or named a local. */
  isWhole: boolean;
  /** It means something in another project. */
  isForeign: boolean;
}

const DEPENDENCY = /(?:^|\/)(?:node_modules|site-packages|\$metadata\$)\//;
const NAME = /^[\p{L}\p{N}_$#]+/u;

/** Each place at which the name stands in its line. */
export async function positionsOf({ path, line, name }: Site, session: Session): Promise<Position[]> {
  const text = (await session.lines(path))[line - 1] ?? "";
  return [...text.matchAll(wholeName(name))].map(({ index }) => ({ path, line, column: index }));
}

export async function siteAt({ path, line, column }: Position, session: Session): Promise<Site> {
  const text = (await session.lines(path))[line - 1] ?? "";
  return { path, line, name: NAME.exec(text.slice(column))?.[0] ?? "" };
}

/**
 * The symbol whose name stands at a position. A parameter or a local is none. Some servers point at the start of a
 * definition, which counts if it has the expected name.
 */
export async function definitionAt(
  position: Position,
  session: Session,
  expected?: string,
): Promise<Definition | undefined> {
  const { path, line, name } = await siteAt(position, session);
  const symbols = (await session.facts([path])).get(path)?.symbols ?? [];
  const named = symbols.findIndex((symbol) => symbol.line === line && symbol.name === name);
  const index =
    named >= 0 || name === expected
      ? named
      : symbols.findIndex((symbol) => symbol.name === expected && symbol.start <= line && line <= symbol.line);
  const symbol = symbols[index];
  return symbol && { id: symbolId(path, index), path, index, symbol };
}

export async function holderOf({ path, symbol }: Definition, session: Session): Promise<CodeSymbol | undefined> {
  return (await session.facts([path])).get(path)?.symbols[symbol.parent ?? -1];
}

export async function meaningsOf(sites: Site[], compiler: Compiler, session: Session): Promise<Meant[]> {
  const positions = await Promise.all(sites.map((site) => positionsOf(site, session)));
  const answers = await compiler.ask("definition", positions.flat());
  if (answers.length > 0 && answers.every((places) => places.length === 0)) {
    throw new CompilerFailure(`knows none of these lines; \`docent logs ${compiler.id}\` may say why`);
  }
  const meanings: Meant[] = [];
  for (const [at, { length }] of positions.entries()) {
    const ofSite = answers.splice(0, length);
    const places = ofSite.flat();
    const isAnswered = length > 0 && ofSite.every((one) => one.length > 0);
    const isForeign = ({ path }: Position) => isAbsolute(path) || DEPENDENCY.test(path);
    const found = await Promise.all(
      places.filter((place) => !isForeign(place)).map((place) => definitionAt(place, session, sites[at]?.name)),
    );
    const definitions = found.filter((one) => one !== undefined);
    meanings.push({
      definitions,
      isForeign: places.some(isForeign),
      isWhole: isAnswered && !found.includes(undefined),
    });
  }
  return meanings;
}
