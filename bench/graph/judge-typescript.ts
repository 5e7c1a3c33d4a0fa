import { join, relative } from "node:path";
import ts from "typescript";
import type { Judgement } from "./score.ts";

/** What the TypeScript compiler says is defined, and what each call means. */
export function judgeTypeScript(root: string, paths: string[]): Judgement {
  const program = ts.createProgram(
    paths.map((path) => join(root, path)),
    {
      allowJs: true,
      strict: true,
      noEmit: true,
      jsx: ts.JsxEmit.Preserve,
      target: ts.ScriptTarget.ESNext,
      module: ts.ModuleKind.Preserve,
      moduleResolution: ts.ModuleResolutionKind.Bundler,
      // A package's tests import it by its published name, which this condition maps to its sources.
      customConditions: ["@zod/source"],
      types: [],
    },
  );
  const checker = program.getTypeChecker();
  const judgement: Judgement = { definitions: [], calls: [] };
  const placeOf = (node: ts.Node) => {
    const file = node.getSourceFile();
    return { path: relative(root, file.fileName), line: file.getLineAndCharacterOfPosition(node.getStart()).line + 1 };
  };
  /** A call of `b` after `const b = a` is a call of both. */
  const declarationsOf = (name: ts.Node): ts.Declaration[] => {
    let symbol = checker.getSymbolAtLocation(name);
    if (symbol && symbol.flags & ts.SymbolFlags.Alias) symbol = checker.getAliasedSymbol(symbol);
    const shorthand = symbol?.declarations?.find(ts.isShorthandPropertyAssignment);
    if (shorthand) symbol = checker.getShorthandAssignmentValueSymbol(shorthand);
    const declarations = symbol?.declarations ?? [];
    const value = declarations.find(ts.isVariableDeclaration)?.initializer;
    const isName = value && (ts.isIdentifier(value) || ts.isPropertyAccessExpression(value));
    return isName ? [...declarations, ...declarationsOf(value)] : declarations;
  };
  const visit = (node: ts.Node) => {
    const definition = definitionOf(node);
    if (definition)
      judgement.definitions.push({ ...placeOf(definition.node), name: definition.name, callable: definition.callable });
    const name = calledName(node);
    if (name) {
      // A parameter is no definition, though it shares a line with one.
      const targets = declarationsOf(name).map((one) =>
        ts.isParameter(one) && !one.modifiers ? { path: "", line: 0 } : placeOf(ts.getNameOfDeclaration(one) ?? one),
      );
      judgement.calls.push({ ...placeOf(name), name: name.text, targets });
    }
    ts.forEachChild(node, visit);
  };
  for (const path of paths) {
    const file = program.getSourceFile(join(root, path));
    if (file) visit(file);
  }
  return judgement;
}

function calledName(node: ts.Node) {
  const isCall = ts.isCallExpression(node) || ts.isNewExpression(node);
  const isTag = ts.isJsxOpeningLikeElement(node) && /^[A-Z]/.test(node.tagName.getText());
  let callee: ts.Node | undefined = isCall
    ? node.expression
    : isTag
      ? node.tagName
      : ts.isTaggedTemplateExpression(node)
        ? node.tag
        : undefined;
  while (callee && (ts.isParenthesizedExpression(callee) || ts.isNonNullExpression(callee))) callee = callee.expression;
  if (callee && ts.isPropertyAccessExpression(callee)) callee = callee.name;
  return callee && ts.isMemberName(callee) ? callee : undefined;
}

function definitionOf(node: ts.Node) {
  const isType = ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node) || ts.isEnumDeclaration(node);
  const isMember = ts.isClassElement(node) || (ts.isTypeElement(node) && ts.isInterfaceDeclaration(node.parent));
  const value = ts.isVariableDeclaration(node) ? node.initializer : undefined;
  const isVariable =
    ts.isVariableDeclaration(node) &&
    ((ts.isVariableStatement(node.parent.parent) && ts.isSourceFile(node.parent.parent.parent)) ||
      (value && ts.isFunctionLike(value)));
  if (!(isType || isMember || isVariable || ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node)))
    return undefined;
  const name = ts.getNameOfDeclaration(node as ts.Declaration);
  if (!name || !ts.isMemberName(name) || value?.getText().startsWith("require(")) return undefined;
  const holder = isMember && ts.getNameOfDeclaration(node.parent as ts.Declaration)?.getText();
  return { node: name, name: holder ? `${holder}.${name.text}` : name.text, callable: !isType };
}
