import { hasClass, isNamed, Named } from "./names.ts";
import { type Element, find, Holds, isElement, type Node, squeeze, textOf } from "./tree.ts";

interface Formula {
  tex: string;
  display: boolean;
}

const DELIMITED = /^(?:\\\((.*)\\\)|\\\[(.*)\\\]|\$\$(.*)\$\$|\$(.*)\$)$/s;

/** The formula that an element shows, however KaTeX, MathJax, MathML or an image of it was written. */
export function texOf(target: Element): Formula | undefined {
  const { tag, attrs } = target;
  if (tag === "script") {
    if (!attrs.type?.startsWith("math/tex")) return undefined;
    return { tex: textOf(target).trim(), display: attrs.type.includes("display") };
  }
  if (tag === "math") return { tex: mathToTex(target), display: attrs.display === "block" };
  if (tag !== "mjx-container" && !isNamed(target, Named.math)) return undefined;
  if (target.holds & (Holds.code | Holds.heading)) return undefined;

  const display = tag === "div" || attrs.display === "true" || /display|Dsp/.test(attrs.class ?? "");
  const math = find(target, (child) => child.tag === "math");
  if (math) return { tex: mathToTex(math), display: display || math.attrs.display === "block" };
  const image = tag === "img" ? target : find(target, (child) => child.tag === "img");
  const parts = target.children.filter((child) => !(isElement(child) && hasClass(child, "eqno")));
  const source = (image?.attrs.alt ?? parts.map(textOf).join("")).trim();
  const [, inline, brackets, dollars, dollar] = DELIMITED.exec(source) ?? [];
  const tex = inline ?? brackets ?? dollars ?? dollar;
  if (tex !== undefined) return { tex: tex.trim(), display: (brackets ?? dollars) !== undefined };
  const bare = image !== undefined || (!parts.some(isElement) && /[\\^_=]/.test(source));
  return source && bare ? { tex: source, display } : undefined;
}

function mathToTex(math: Element): string {
  const annotation = find(math, ({ tag, attrs }) => tag === "annotation" && /tex/i.test(attrs.encoding ?? ""));
  return (annotation ? textOf(annotation) : (math.attrs.alttext ?? presentationToTex(math))).trim();
}

function presentationToTex(node: Node): string {
  if (!isElement(node)) return squeeze(node);
  const parts = node.children.filter(isElement).map(presentationToTex);
  const [a = "", b = "", c = ""] = parts;
  switch (node.tag) {
    case "mfrac":
      return `\\frac{${a}}{${b}}`;
    case "msqrt":
      return `\\sqrt{${parts.join("")}}`;
    case "mroot":
      return `\\sqrt[${b}]{${a}}`;
    case "msup":
    case "mover":
      return `${a}^{${b}}`;
    case "msub":
    case "munder":
      return `${a}_{${b}}`;
    case "msubsup":
    case "munderover":
      return `${a}_{${b}}^{${c}}`;
    case "mtable":
      return `\\begin{matrix}${parts.join(" \\\\ ")}\\end{matrix}`;
    case "mtr":
      return parts.join(" & ");
    case "mtext":
      return `\\text{${textOf(node)}}`;
    case "annotation":
    case "annotation-xml":
      return "";
    default:
      return node.children.map(presentationToTex).join("");
  }
}
