import { once } from '../../../collections.js';
import type { Source } from '../../../parse/source.js';
import type { ReadTree, SyntaxNode } from '../../../parse/syntax.js';
import { type Code, isDefinition, isFunction, type Span, textOf, visit } from './code.js';
import { type Fold, FoldedText, type FunctionForm } from './folds.js';
import type { Shape } from './nodes.js';
import { BRANCHES, type Child, definition, docTags, LEAVES, parameter } from './shapes.js';

/** No written test nests deeper. What lies below is kept as text, so that no input overflows the stack. */
const MAX_DEPTH = 150;
const SNIPPET_START = 'const _:T=f(';

const HAS_FIELDS = new Set('call annotation loop assignment if unless function class parameter spread'.split(' '));

type Takes = (field: string, child: SyntaxNode) => boolean;

export interface Reader {
  shapes: Map<string, Shape>;
  parse: ReadTree;
  functions: FunctionForm;
}

/** One version of one file, as it is being read. */
interface Reading extends Reader {
  source: Source;
  /** What could not be read. Reading a body later on may add to it. */
  errors: Span[];
  matters(error: Span): boolean;
}

/** The walk of one parsed text: the folded file, or a piece of it. */
interface Walk {
  reading: Reading;
  /** Where a position in that text lies in the file. */
  place(index: number): number;
  foldIn?(start: number, end: number): Fold | undefined;
  inMacro?: boolean;
}

/** Python's decorators and Rust's attributes stand beside what they decorate. */
function attachDecorators(children: Child[]): Child[] {
  const kept: Child[] = [];
  for (const child of children) {
    const { code } = child;
    while (isDefinition(code) && kept.at(-1)?.code.kind === 'decorator') {
      const decorator = (kept.pop() as Child).code;
      code.decorators.push(decorator);
      code.start = decorator.start;
    }
    kept.push(child);
  }
  return kept;
}

function spanOfNode(node: SyntaxNode, { reading, place }: Walk): Span {
  return { source: reading.source, start: place(node.startIndex), end: place(node.endIndex) };
}

/** Each question to a node is a call into WebAssembly, so fields are asked for only where a shape looks at them. */
function childrenOf(parent: SyntaxNode, shape: Shape, walk: Walk, depth: number, takes?: Takes): Child[] {
  const children: Child[] = [];
  const hasFields = HAS_FIELDS.has(shape);
  (parent.namedChildren as SyntaxNode[]).forEach((node, index) => {
    const field = (hasFields && parent.fieldNameForNamedChild(index)) || '';
    if (!takes?.(field, node)) convert(node, field, walk, depth + 1, children);
  });
  return attachDecorators(children);
}

function convertNode(node: SyntaxNode, walk: Walk, depth: number): Code {
  const children: Child[] = [];
  convert(node, '', walk, depth, children);
  return children.length === 1 ? (children[0] as Child).code : BRANCHES.block(spanOfNode(node, walk), children);
}

/** The grammar stumbles over Vitest's usual `importOriginal<typeof import('./cart')>()`, so a name of the same length stands in. */
function parseable(text: string): string {
  return text.replace(/<typeof import\([^()\n]{1,200}\)/g, (type) => '<'.padEnd(type.length, 'T'));
}

function noteErrors(root: SyntaxNode, { reading, place }: Walk): void {
  const { source, errors, matters } = reading;
  for (const node of root.hasError ? root.descendantsOfType('ERROR') : []) {
    const error = node && { source, start: Math.max(0, place(node.startIndex)), end: place(node.endIndex) };
    if (error && matters(error)) errors.push(error);
  }
}

/** Parses a body that was left out, as that of a function of its own. */
function unfold({ start, end }: Fold, inside: Span, reading: Reading): Code {
  const { text } = reading.source;
  const [before, after] = reading.functions.frame;
  const from = text.lastIndexOf('\n', start);
  const walk = { reading, place: (index: number): number => Math.min(inside.end, index + from - before.length) };
  return reading.parse(parseable(`${before}${text.slice(from, end)}\n${after}`), (root) => {
    noteErrors(root, walk);
    let body: Code | undefined;
    visit(convertNode(root, walk, 0), (code) => {
      if (isFunction(code)) body ??= code.body();
    });
    return body ? { ...body, ...inside } : LEAVES.opaque(inside);
  });
}

function definitionOf(node: SyntaxNode, kind: 'function' | 'class', span: Span, walk: Walk, depth: number): Code {
  let inside = { ...span, start: span.end };
  let fold: Fold | undefined;
  let code: Code | undefined;
  const children = childrenOf(node, kind, walk, depth, (field, child) => {
    if (field !== 'body') return false;
    inside = spanOfNode(child, walk);
    fold = kind === 'function' ? walk.foldIn?.(child.startIndex, child.endIndex) : undefined;
    if (!fold) code = convertNode(child, walk, depth + 1);
    return true;
  });
  const body = once(() => code ?? (fold ? unfold(fold, inside, walk.reading) : BRANCHES.block(inside, [])));
  return definition(kind, span, children, { inside, body, isUnchanged: fold?.isUnchanged });
}

/** The arguments of a Rust macro are only tokens to the grammar, so they are parsed again as those of a call. */
function tokensOf(span: Span, { reading }: Walk, depth: number): Code {
  // insta writes `@` before a snapshot's text.
  const args = textOf(span)
    .slice(1, -1)
    .replace(/@(?=r?#*")/, ' ');
  const snippet = `${SNIPPET_START}${args}\n);`;
  const inner = { reading, place: (index: number) => index + span.start + 1 - SNIPPET_START.length, inMacro: true };
  return reading.parse(snippet, (root) => {
    const list = root.firstNamedChild?.childForFieldName('value')?.childForFieldName('arguments');
    // Each level of macros parses its text again, so few levels are allowed.
    return list ? { ...convertNode(list, inner, depth + MAX_DEPTH / 6), ...span } : LEAVES.opaque(span);
  });
}

function codeOf(
  node: SyntaxNode,
  shape: Exclude<Shape, 'spread' | 'drop'>,
  walk: Walk,
  depth: number,
): Code | undefined {
  const span = spanOfNode(node, walk);
  if (shape === 'function' || shape === 'class') return definitionOf(node, shape, span, walk, depth);
  if (shape === 'tokens') return tokensOf(span, walk, depth);
  if (shape === 'comment') return docTags(span);
  if (shape in LEAVES) return LEAVES[shape as keyof typeof LEAVES](span, []);
  const build = shape === 'parameter' ? parameter : BRANCHES[shape as keyof typeof BRANCHES];
  return build(span, childrenOf(node, shape, walk, depth));
}

function convert(node: SyntaxNode, field: string, walk: Walk, depth: number, into: Child[]): void {
  const { type } = node;
  if (depth > MAX_DEPTH && !walk.inMacro) walk.reading.errors.push(spanOfNode(node, walk));
  const shape = depth > MAX_DEPTH ? 'opaque' : (walk.reading.shapes.get(type) ?? 'other');
  if (shape === 'drop') return;
  if (shape === 'spread') {
    for (const child of childrenOf(node, shape, walk, depth)) into.push(child);
    return;
  }
  const code = codeOf(node, shape, walk, depth);
  if (code) into.push({ field, type, code });
}

function readFolded(reading: Reading, folds: Fold[], isRetry = false): Code {
  const { source, errors } = reading;
  const folded = new FoldedText(source.text, folds);
  const confirmed: Fold[] = [];
  const foldIn = (start: number, end: number): Fold | undefined => {
    const fold = folded.filling(start, end);
    if (fold) confirmed.push(fold);
    return fold;
  };
  const walk = { reading, foldIn, place: (index: number): number => folded.unfolded(index) };
  errors.length = 0;
  const code = reading.parse(parseable(folded.text), (root) => {
    // The parser refused the text, so the tree is only an error.
    if (root.hasError && root.endIndex < folded.text.trimEnd().length) {
      errors.push({ source, start: 0, end: source.text.length });
      return BRANCHES.block(errors[0] as Span, []);
    }
    noteErrors(root, walk);
    return convertNode(root, walk, 0);
  });
  if (!folds.length || (!errors.length && confirmed.length === folds.length)) return code;
  // The second attempt leaves out less, and the third nothing.
  return readFolded(reading, errors.length || isRetry ? [] : confirmed, true);
}

/** A file as the shared tree, and the parts that the grammar could not parse, where those matter. */
export function readCode(
  source: Source,
  reader: Reader,
  folds: Fold[],
  matters: Reading['matters'],
): { code: Code; errors: Span[] } {
  const reading = { ...reader, source, matters, errors: [] };
  return { code: readFolded(reading, folds), errors: reading.errors };
}
