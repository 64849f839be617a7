import type { TextChange } from '../../change/text-change.js';
import { MAX_TREE_LENGTH, nodesOfType } from '../../parse/blank.js';
import { grammarOf } from '../../parse/grammars.js';
import { withoutInlineTests } from '../../parse/inline-tests.js';
import type { Source } from '../../parse/source.js';
import { loadGrammar, type SyntaxNode } from '../../parse/syntax.js';
import { type Difference, firstDifference, type Piece, type Pieces } from '../difference.js';
import { withoutInert } from './inert.js';
import { plainCode, plainFunctions } from './plain.js';

/** Commas and semicolons are left out, since formatters move them. */
const TOKEN = /"(?:[^"\\\n]|\\.){0,2000}"|'(?:[^'\\\n]|\\.){0,2000}'|[\p{L}\p{N}_$]+|[^\s,;]/gu;
const FUNCTIONS = `function_declaration function_definition function_item method singleton_method method_declaration
  method_definition method_elem constructor_declaration variable_declarator`.split(/\s+/);
const DECLARATIONS = `short_var_declaration let_declaration assignment const_spec var_spec type_spec class
  class_declaration class_definition parameter parameters formal_parameter formal_parameters method_parameters
  parameter_declaration required_parameter`.split(/\s+/);

/** A named function, as offsets. */
export interface NamedFunction {
  name: string;
  start: number;
  body: number;
  end: number;
}

/** What a file's code does, as tokens. */
export interface Logic extends Pieces {
  /** For each imported name, the last part of the module that it comes from. */
  imports: Map<string, Piece>;
  /** The names of its functions, types, parameters and variables. */
  declared: Set<string>;
  /** In order, so that the last one around a place is the innermost. */
  functions: NamedFunction[];
}

const NO_LOGIC: Logic = { pieces: [], imports: new Map(), declared: new Set(), functions: [] };

function tokensOf(code: string): Piece[] {
  return Array.from(code.matchAll(TOKEN), ({ 0: token, index }) => ({
    text: token.replace(/^'(.*)'$/, '"$1"'),
    offset: index,
  }));
}

function importsIn(root: SyntaxNode): Logic['imports'] {
  const imports: Logic['imports'] = new Map();
  for (const statement of nodesOfType(root, 'import_statement', 'import_from_statement')) {
    const from = statement.childForFieldName('source') ?? statement.childForFieldName('module_name');
    if (!from) continue;
    const parts = from.text.replace(/(\/index)?(\.[cm]?[jt]sx?)?["']$/, '').split(/["'./]/);
    const module = { text: parts.at(-1) as string, offset: from.startIndex };
    for (const name of nodesOfType(statement, 'identifier'))
      if (name.startIndex < from.startIndex || name.startIndex >= from.endIndex) imports.set(name.text, module);
  }
  return imports;
}

function declaredIn(root: SyntaxNode): Set<string> {
  const names = nodesOfType(root, ...FUNCTIONS, ...DECLARATIONS).flatMap((node) => {
    if (node.type.endsWith('parameters')) return node.namedChildren;
    const name = node.childForFieldName('name') ?? node.childForFieldName('pattern') ?? node.childForFieldName('left');
    return name?.type === 'expression_list' ? name.namedChildren : [name];
  });
  return new Set(names.flatMap((name) => name?.text ?? []));
}

function functionsIn(root: SyntaxNode): NamedFunction[] {
  return nodesOfType(root, ...FUNCTIONS).flatMap((node) => {
    const name = node.childForFieldName('name')?.text;
    const isVariable = node.type === 'variable_declarator';
    const body = (isVariable ? node.childForFieldName('value') : node)?.childForFieldName('body');
    if (!name || (isVariable && !body)) return [];
    // A brace still belongs to the head, and a body without one does not.
    const head = body ? body.startIndex - Number(body.firstChild?.type !== '{') : node.endIndex;
    return { name, start: node.startIndex, body: head, end: node.endIndex };
  });
}

/** Python's blocks end where the indentation does, which tokens do not show. A blanked statement has none. */
function blockEnds(root: SyntaxNode, code: string): Piece[] {
  if (root.type !== 'module') return [];
  const blocks = nodesOfType(root, 'block').filter(({ parent }) => code[parent?.startIndex ?? 0] !== ' ');
  return blocks.map(({ endIndex }) => ({ text: '\n', offset: endIndex - 1 }));
}

function scan(source: Source): Logic {
  const code = plainCode(source);
  return { ...NO_LOGIC, source, pieces: tokensOf(code), functions: plainFunctions(code) };
}

async function readLogic(source: Source | undefined): Promise<Logic> {
  if (!source) return NO_LOGIC;
  const grammar = grammarOf(source.path);
  if (!grammar || source.text.length > MAX_TREE_LENGTH) return scan(source);
  const readTree = await loadGrammar(grammar);
  const text = withoutInlineTests(source);
  return readTree(text, (root) => {
    const code = withoutInert(text, root, grammar === 'typescript' || grammar === 'tsx');
    const pieces = [...tokensOf(code), ...blockEnds(root, code)].sort((one, other) => one.offset - other.offset);
    return { source, pieces, imports: importsIn(root), declared: declaredIn(root), functions: functionsIn(root) };
  });
}

/** A name that comes from another module than before. A module that only moved keeps the last part of its path. */
export function swappedImport(before: Logic, after: Logic): Difference | undefined {
  const [, piece] =
    [...after.imports].find(([name, { text }]) => (before.imports.get(name)?.text ?? text) !== text) ?? [];
  const { source } = after;
  return piece && source && { does: 'changes', piece, source, at: source.atOffset(piece.offset) };
}

/** Both versions' logic, and the first place where it differs. */
export async function readLogicChange(
  text: TextChange,
): Promise<{ before: Logic; after: Logic; difference?: Difference }> {
  const [before, after] = [await readLogic(text.before), await readLogic(text.after)];
  return { before, after, difference: firstDifference(before, after) ?? swappedImport(before, after) };
}
