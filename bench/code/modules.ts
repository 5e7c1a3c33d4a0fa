import { join } from "node:path";

const SYLLABLES = "ba ce di fo gu ha je ki lo mu na pe ri so tu va we xi yo zu".split(" ");
const WORDS = SYLLABLES.length ** 3;

const word = (rank) => [1, 20, 400].map((step) => SYLLABLES[Math.floor(rank / step) % 20]).join("");

/** The words of one module. As in real code, a few are in most files and most are rare. */
export function wordsOf(module) {
  return [0, 1, 2, 3, 4, 5].map((place) => {
    const share = (Math.imul(module * 6 + place + 1, 2_654_435_761) >>> 0) / 2 ** 32;
    return word(Math.floor(WORDS ** share));
  });
}

export const pathOf = (module) => `src/p${Math.floor(module / 40)}/m${module}.ts`;

function textOf(module) {
  const [a, b, c, ...others] = wordsOf(module);
  const parent = Math.floor(module / 3);
  const imported = module > 0 ? `import { work${parent} } from "../../${pathOf(parent).slice(4, -3)}";\n\n` : "";
  return `${imported}/** Takes the ${others.join(" and the ")}. */
export function work${module}(${a}Input: number): number {
  const ${b}Total = ${module > 0 ? `work${parent}` : "Math.abs"}(${a}Input);
  if (${b}Total < 0) throw new Error("No ${c} in part ${module}.");
  return ${b}Total + ${module};
}
`;
}

/** A repository of small TypeScript modules, each of which calls an earlier one. */
export function writeModules(docent, count) {
  const folder = join(docent.box.root, `modules-${count}`);
  for (let module = 0; module < count; module++) docent.box.write(join(folder, pathOf(module)), textOf(module));
  docent.commitAll(folder);
  return folder;
}
