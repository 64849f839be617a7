// A config that is JavaScript or TypeScript, read from its syntax tree as far as it is plain data. Nothing is run.
import { cached } from '../../../collections.js';
import { Document, isRecord, type KeyPath, MAX_DEPTH, type Positions, pointer } from '../../../parse/document.js';
import type { Source } from '../../../parse/source.js';
import { loadGrammar, type SyntaxNode } from '../../../parse/syntax.js';

/** Stands for a value that only running the file would give. It is followed by the code, such as "js.configs.recommended". */
export const UNKNOWN = '\0';
export const isUnknown = (value: unknown): boolean => typeof value === 'string' && value.startsWith(UNKNOWN);

/** A value, with the place of each of its parts. */
interface Data {
  node: SyntaxNode;
  scalar?: unknown;
  items?: Data[];
  keys?: Map<string, Data>;
}
type Read = (node?: SyntaxNode | null) => Data;

const MAX_STEPS = 100_000;
const WRAPPERS = /^(parenthesized|as|satisfies|await|non_null)_expression$|^return_statement$/;
const IN_CI = /^(!!|Boolean\()?process\.env(\.CI|\[.CI.\])\)?( ===? .true.)?$/;

const partsOf = (node: SyntaxNode | null): SyntaxNode[] =>
  node?.namedChildren.filter((child): child is SyntaxNode => child !== null && child.type !== 'comment') ?? [];

function merge(parts: Data[], node: SyntaxNode): Data {
  const keys = new Map<string, Data>();
  for (const part of parts) {
    for (const [key, value] of part.keys ?? [[UNKNOWN, part]]) {
      const old = keys.get(key);
      keys.set(key, old?.keys && value.keys ? merge([old, value], value.node) : value);
    }
  }
  return { node, keys };
}

function itemsIn(list: SyntaxNode | null, read: Read): Data[] {
  return partsOf(list).flatMap((part) => {
    if (part.type !== 'spread_element') return read(part);
    const spread = read(partsOf(part)[0]);
    return spread.items ?? spread;
  });
}

function entriesIn(part: SyntaxNode, read: Read): [string, Data][] {
  if (part.type === 'shorthand_property_identifier') return [[part.text, read(part)]];
  if (part.type === 'pair') {
    const key = part.childForFieldName('key')?.text.replace(/^["']|["']$/g, '') ?? '';
    return [[key, read(part.childForFieldName('value'))]];
  }
  const spread = part.type === 'spread_element' ? read(partsOf(part)[0]) : undefined;
  return spread ? [...(spread.keys ?? [[UNKNOWN, spread]])] : [];
}

/** Functions in configs nearly all hand back what they are given, or join it. */
function resultOf(call: SyntaxNode, args: Data[]): Data | undefined {
  const name = call.childForFieldName('function')?.text ?? '';
  if (/merge|assign/i.test(name.slice(-30))) return merge(args, call);
  // One that makes a shared config is given only what differs from it.
  if (/base|shared|preset|common/i.test(name.slice(-30)) && args[0]?.keys)
    return merge([{ node: call, scalar: UNKNOWN + name.slice(-30) }, ...args], call);
  if (name === 'globalIgnores' && args[0]) return { node: call, keys: new Map([['ignores', args[0]]]) };
  if (name.endsWith('.config') || (name === 'defineConfig' && args.length > 1)) return { node: call, items: args };
  return args.find(({ keys, items }) => keys || items);
}

class Evaluator {
  private readonly constants = new Map<string, SyntaxNode>();
  /** What statements such as `config.typescript = …` set, by the constant's name. */
  private readonly assigned = new Map<string, [keys: string[], value: SyntaxNode][]>();
  steps = 0;

  constructor(root: SyntaxNode) {
    for (const declarator of root.descendantsOfType('variable_declarator')) {
      const [name, value] = [declarator?.childForFieldName('name'), declarator?.childForFieldName('value')];
      if (name && value) this.constants.set(name.text, value);
    }
    for (const [first] of partsOf(root).map(partsOf)) {
      const value = first?.type === 'assignment_expression' && first.childForFieldName('right');
      const [name = '', ...keys] = (value && first.childForFieldName('left')?.text.split('.', MAX_DEPTH / 4)) || [];
      if (value && keys.length) cached(this.assigned, name, () => []).push([keys, value]);
    }
  }

  /** A constant that is made from itself is unknown there. */
  private constant(name: string, read: Read): Data {
    const value = this.constants.get(name);
    this.constants.delete(name);
    const data = read(value);
    if (!value) return data;
    const later = (this.assigned.get(name) ?? []).map(([keys, node]) =>
      keys.reduceRight((inner, key): Data => ({ node, keys: new Map([[key, inner]]) }), read(node)),
    );
    this.constants.set(name, value);
    return data.keys && later.length ? merge([data, ...later], data.node) : data;
  }

  data(node: SyntaxNode, depth = 0): Data {
    const unknown = { node, scalar: UNKNOWN + node.text.slice(0, 100) };
    if (depth > MAX_DEPTH / 2 || ++this.steps > MAX_STEPS) return unknown;
    const read: Read = (part) => (part ? this.data(part, depth + 1) : unknown);
    const field = (name: string): Data => read(node.childForFieldName(name));
    if (WRAPPERS.test(node.type)) return read(partsOf(node)[0]);
    if (IN_CI.test(node.text.slice(0, 60))) return { node, scalar: true };
    switch (node.type) {
      case 'string':
      case 'template_string':
        return node.text.includes('${') ? unknown : { node, scalar: node.text.slice(1, -1).replace(/\\(.)/g, '$1') };
      case 'regex':
        return { node, scalar: node.text.replace(/[a-z]*$/, '') };
      case 'number':
      case 'unary_expression':
        return Number.isNaN(Number(node.text)) ? unknown : { node, scalar: Number(node.text) };
      case 'undefined':
      case 'null':
        return { node };
      case 'true':
      case 'false':
        return { node, scalar: node.type === 'true' };
      case 'identifier':
      case 'shorthand_property_identifier':
        return this.constant(node.text, read);
      case 'member_expression':
        return field('object').keys?.get(node.childForFieldName('property')?.text ?? '') ?? unknown;
      case 'ternary_expression': {
        const { scalar } = field('condition');
        return typeof scalar === 'boolean' ? field(scalar ? 'consequence' : 'alternative') : unknown;
      }
      case 'arrow_function':
      case 'function_expression':
      case 'function_declaration':
        return field('body');
      case 'statement_block':
        return read(partsOf(node).findLast(({ type }) => type === 'return_statement'));
      case 'array':
        return { node, items: itemsIn(node, read) };
      case 'object':
        return { node, keys: new Map(partsOf(node).flatMap((part) => entriesIn(part, read))) };
      case 'call_expression':
        return resultOf(node, itemsIn(node.childForFieldName('arguments'), read)) ?? unknown;
      default:
        return unknown;
    }
  }
}

function exportOf(root: SyntaxNode): SyntaxNode | undefined {
  const exported = partsOf(root).flatMap((statement) => {
    const [first] = partsOf(statement);
    if (statement.type === 'export_statement') return statement.text.startsWith('export default') ? (first ?? []) : [];
    return (first?.childForFieldName('left')?.text === 'module.exports' && first.childForFieldName('right')) || [];
  });
  return exported.at(-1);
}

function flatten({ node, scalar, items, keys }: Data, path: KeyPath, positions: Positions): unknown {
  positions.set(pointer(path), { value: { offset: node.startIndex, length: node.endIndex - node.startIndex } });
  if (items) return items.map((item, index) => flatten(item, [...path, index], positions));
  return keys
    ? Object.fromEntries([...keys].map(([key, value]) => [key, flatten(value, [...path, key], positions)]))
    : scalar;
}

/** Undefined when the grammar cannot read it. An object that takes keys from elsewhere has the key UNKNOWN. */
export async function parseCode(source: Source): Promise<Document | undefined> {
  const readTree = await loadGrammar(source.path.endsWith('ts') ? 'typescript' : 'javascript');
  return readTree(source.text, (root) => {
    if (root.hasError) return undefined;
    const positions: Positions = new Map();
    if (!partsOf(root).length) return new Document(source, {}, () => positions);
    const exported = exportOf(root);
    const evaluator = new Evaluator(root);
    const value = exported && flatten(evaluator.data(exported), [], positions);
    if (evaluator.steps > MAX_STEPS) return undefined;
    return new Document(
      source,
      isRecord(value) || Array.isArray(value) ? value : { [UNKNOWN]: UNKNOWN },
      () => positions,
    );
  });
}
