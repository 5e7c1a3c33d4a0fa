import { IDENTIFIER } from "../../../indexing/terms.ts";
import type { FileFacts } from "../../../languages/facts.ts";
import type { Session } from "../../session.ts";
import type { Spot } from "../spots.ts";
import type { Place } from "./places.ts";

/** A place with a line. */
interface Frame extends Place {
  line: number;
}

/** Innermost first. Python alone prints them the other way round. */
export function framesAmong(places: Place[]): Frame[] {
  const frames = places.filter((place): place is Frame => place.line !== undefined);
  return frames[0]?.path.endsWith(".py") ? frames.toReversed() : frames;
}

/** Where each frame is in the repository as it stands. */
export async function spotsOf(frames: Frame[], session: Session): Promise<Spot[]> {
  const facts = await session.facts([...new Set(frames.map(({ path }) => path))]);
  return frames.map((frame) => ({ path: frame.path, line: lineToday(frame, facts.get(frame.path)) }));
}

/** A trace may come from another version, in which the function that the frame names stood at other lines. */
function lineToday({ line, row }: Frame, facts: FileFacts | undefined): number {
  const words = new Set(row.replace(/\S*[/\\]\S*/g, "").match(IDENTIFIER));
  const named =
    facts?.symbols.filter(({ name, kind }) => (kind === "function" || kind === "method") && words.has(name)) ?? [];
  if (named.some(({ start, end }) => start <= line && line <= end)) return line;
  const [nearest] = named.sort((a, b) => Math.abs(a.line - line) - Math.abs(b.line - line));
  return nearest?.line ?? line;
}
