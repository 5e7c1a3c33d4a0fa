const NO_CHILDREN: SyntaxNode[] = [];

/** Deeper nodes are left out, which keeps every recursion over the tree far from the end of the stack. */
export const MAX_DEPTH = 400;

/** A copy of one tree-sitter node. Comments, and punctuation that fills no field, are not among the children. */
export class SyntaxNode {
  children = NO_CHILDREN;

  constructor(
    readonly type: string,
    readonly field: string | undefined,
    readonly start: number,
    readonly end: number,
    readonly source: string,
    readonly parent: SyntaxNode | undefined,
  ) {}

  get text(): string {
    return this.source.slice(this.start, this.end);
  }

  get first(): SyntaxNode | undefined {
    return this.children[0];
  }

  get last(): SyntaxNode | undefined {
    return this.children.at(-1);
  }

  /** The first child in a field. */
  get(field: string): SyntaxNode | undefined {
    for (const child of this.children) if (child.field === field) return child;
    return undefined;
  }

  all(field: string): SyntaxNode[] {
    return this.children.filter((child) => child.field === field);
  }

  /** The first child of a type. */
  find(type: string): SyntaxNode | undefined {
    for (const child of this.children) if (child.type === type) return child;
    return undefined;
  }

  findAll(type: string): SyntaxNode[] {
    return this.children.filter((child) => child.type === type);
  }

  /** The child that follows another. */
  after(child: SyntaxNode | undefined): SyntaxNode | undefined {
    return child && this.children[this.children.indexOf(child) + 1];
  }

  /** The text up to a child, where the keywords are. */
  before(child: SyntaxNode | undefined): string {
    return this.source.slice(this.start, child?.start ?? this.end);
  }
}

/** Offsets in a text. The end is not included. */
export interface Span {
  start: number;
  end: number;
}

export interface SyntaxTree {
  root: SyntaxNode;
  comments: SyntaxNode[];
}

export function attach(node: SyntaxNode, parent: SyntaxNode): void {
  if (parent.children === NO_CHILDREN) parent.children = [node];
  else parent.children.push(node);
}

const COMMENT_TYPES = new Set([
  "comment",
  "line_comment",
  "block_comment",
  "multiline_comment",
  "documentation_comment",
]);

export function isCommentType(type: string): boolean {
  return COMMENT_TYPES.has(type);
}
