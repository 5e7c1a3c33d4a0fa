import { blank } from "./blank.ts";
import type { Span } from "./node.ts";

/** Ways to read a text that has merge conflicts. Every offset stays where it is. */
export interface Readings {
  bothSides: string;
  firstSides: string;
  /** What `firstSides` leaves out. */
  secondSides: Span[];
}

const MARKER = /^(?:<{7,}|\|{7,}|>{7,})(?: .*)?$|^={7,}$/gm;

/** Undefined if the text has no conflict. Markers and the common ancestor's lines are in neither reading. */
export function readingsOfConflicts(text: string): Readings | undefined {
  if (!text.includes("<<<<<<<")) return undefined;
  const readings: Readings = { bothSides: "", firstSides: "", secondSides: [] };
  let section = ">";
  let start = 0;
  for (const { 0: marker, index } of text.matchAll(MARKER)) {
    // Outside a conflict, such a line is the underline of a heading or the like.
    if (section === ">" && !marker.startsWith("<")) continue;
    const part = text.slice(start, index);
    readings.bothSides += (section === "|" ? blank(part) : part) + blank(marker);
    readings.firstSides += (section === "|" || section === "=" ? blank(part) : part) + blank(marker);
    if (section === "=" && part.trim())
      readings.secondSides.push({ start: start + part.indexOf("\n") + 1, end: index });
    section = marker.charAt(0);
    start = index + marker.length;
  }
  if (start === 0) return undefined;
  readings.bothSides += text.slice(start);
  readings.firstSides += text.slice(start);
  return readings;
}
