/**
 * What is left of a `*` glob once a name has begun with `start`: `start + rest` matches the glob exactly when `rest`
 * matches one of the results. So `mcp__git__*reset` after `mcp__git__` is `*reset`, and after `mcp__db__` is nothing.
 */
export function globsAfter(glob: string, start: string): string[] {
  let rests = [glob.replace(/\*+/g, "*")];
  for (const character of start) rests = [...new Set(rests.flatMap((rest) => step(rest, character)))];
  return rests.filter(Boolean).sort();
}

function step(glob: string, character: string): string[] {
  if (glob.startsWith("*")) return [glob, ...step(glob.slice(1), character)];
  return glob.startsWith(character) ? [glob.slice(character.length)] : [];
}
