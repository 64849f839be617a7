import { nameOf } from '../paths.js';
import { spaces } from '../words.js';
import { grammarOf } from './grammars.js';
import type { Source } from './source.js';
import { loadGrammar, type SyntaxNode } from './syntax.js';

/** From `start` up to `end`, as offsets. A syntax node is one. */
export interface Span {
  startIndex: number;
  endIndex: number;
}

/** A syntax tree takes about a second and 100 MB for each MiB. Larger files are generated, and are only scanned. */
export const MAX_TREE_LENGTH = 2 ** 19;

const STRING = String.raw`"""[\s\S]*?(?:"""|$)|"(?:[^"\\\n]|\\.){0,2000}"|'(?:[^'\\\n]|\\.){0,2000}'`;
const BLOCK = String.raw`(?<![\w*/])/\*[\s\S]*?(?:\*/|$)`;
const SLASHES = String.raw`(?<![:\\])//.*`;
const HASH = String.raw`(?<!\S)#(?![!{]).*`;
const MARKUP = String.raw`<!--[\s\S]*?(?:-->|$)`;

const scanner = (...comments: string[]): RegExp => new RegExp(`${STRING}|(${comments.join('|')})`, 'g');

/** By file name. Anything else, such as YAML, a shell script or a Dockerfile, has "#" comments. */
const SCANNERS: [files: RegExp, scanner: RegExp][] = [
  [/\.(sql|lua)$/i, scanner(BLOCK, '--.*')],
  [/\.(tf|tfvars|hcl|nomad|php)$/i, scanner(BLOCK, SLASHES, HASH)],
  [/\.(vue|svelte|astro|razor|xml|config)$/i, scanner(MARKUP, BLOCK, SLASHES)],
  [
    /\.([cm]?[jt]sx?|go|rs|java|kts?|scala|groovy|gradle|[cf]s|swift|dart|c|cc|cpp|h|hpp|mm?|zig|sol|jsonc?|bicep(param)?)$|^Jenkinsfile/i,
    scanner(BLOCK, SLASHES),
  ],
  [/\.ps(m?)1$/i, scanner(String.raw`<#[\s\S]*?(?:#>|$)`, HASH)],
  [/\.(bat|cmd)$/i, scanner('(?<!\\S)(?:REM |rem |::).*')],
  [/\.ini$/i, scanner(HASH, '(?<!\\S);.*')],
];
const HASH_SCANNER = scanner(HASH);

/** Replaces each span with spaces, so that every offset and line number still holds. Spans may nest. */
export function blanked(text: string, spans: Span[]): string {
  const parts: string[] = [];
  let done = 0;
  for (const { startIndex, endIndex } of spans.toSorted((one, other) => one.startIndex - other.startIndex)) {
    if (endIndex <= done) continue;
    const start = Math.max(done, startIndex);
    parts.push(text.slice(done, start), spaces(text.slice(start, endIndex)));
    done = endIndex;
  }
  return parts.join('') + text.slice(done);
}

export function nodesOfType(root: SyntaxNode, ...types: string[]): SyntaxNode[] {
  return root.descendantsOfType(types).filter((node) => node !== null);
}

/** Comments in any grammar, and Python's docstrings. */
export function commentNodes(root: SyntaxNode): SyntaxNode[] {
  const isDocstring = (node: SyntaxNode): boolean => node.namedChildCount === 1 && node.firstChild?.type === 'string';
  const docstrings = root.type === 'module' ? nodesOfType(root, 'expression_statement').filter(isDocstring) : [];
  return [...nodesOfType(root, 'comment', 'line_comment', 'block_comment'), ...docstrings];
}

/** The text with its comments blanked, as far as that can be told without a grammar. */
export function scanOutComments({ path, text }: Pick<Source, 'path' | 'text'>): string {
  const [, pattern = HASH_SCANNER] = SCANNERS.find(([files]) => files.test(nameOf(path))) ?? [];
  return text.replace(pattern, (whole, comment?: string) => (comment ? spaces(comment) : whole));
}

/** The text with its comments blanked, by its syntax tree where there is a grammar. */
export async function withoutComments(source: Source): Promise<string> {
  const grammar = grammarOf(source.path);
  if (!grammar || source.text.length > MAX_TREE_LENGTH) return scanOutComments(source);
  const readTree = await loadGrammar(grammar);
  return readTree(source.text, (root) => blanked(source.text, commentNodes(root)));
}
