import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Node, Parser } from '@vscode/tree-sitter-wasm';
import { cached, once } from '../collections.js';
import { tuneEngine } from '../engine.js';
import { grammarFolder } from './grammar-folder.js';
import type { Grammar } from './grammars.js';

export type SyntaxNode = Node;

/** Unpacks on another thread, in one piece, while this one starts the runtime. */
async function wasm(name: string): Promise<Buffer> {
  const { gunzip } = await import('node:zlib');
  const packed = readFileSync(join(grammarFolder(), `${name}.wasm.gz`));
  // A gzip file ends with its unpacked size. Taking more memory than that sets off a full garbage collection.
  return promisify(gunzip)(packed, { chunkSize: packed.readUInt32LE(packed.length - 4) + 1 });
}

const runtime = once(async () => {
  tuneEngine();
  const [wasmBinary, { default: treeSitter }] = await Promise.all([
    wasm('runtime'),
    import('@vscode/tree-sitter-wasm'),
  ]);
  const options = { wasmBinary, locateFile: (file: string): string => file };
  await treeSitter.Parser.init(options);
  return treeSitter;
});

const parsers = new Map<Grammar, Promise<Parser>>();

function parserFor(grammar: Grammar): Promise<Parser> {
  return cached(parsers, grammar, async () => {
    const [bytes, { Language, Parser }] = await Promise.all([wasm(grammar), runtime()]);
    return new Parser().setLanguage(await Language.load(bytes));
  });
}

/** The Ruby grammar takes quadratic time in the length of a line. A text with a longer one gets a tree with an error. */
const MAX_RUBY_LINE = 5000;
const UNPARSABLE = ')';

export function isTooSlow(grammar: Grammar, text: string): boolean {
  return grammar === 'ruby' && text.split('\n').some(({ length }) => length > MAX_RUBY_LINE);
}

/** Parses a text and hands its syntax tree to `read`. The tree is freed afterwards, so `read` must keep no node. */
export type ReadTree = <T>(text: string, read: (root: SyntaxNode) => T) => T;

/** Loads a grammar on first use. A change that needs none does not pay for any. */
export async function loadGrammar(grammar: Grammar): Promise<ReadTree> {
  const parser = await parserFor(grammar);
  return (text, read) => {
    const tree = parser.parse(isTooSlow(grammar, text) ? UNPARSABLE : text);
    if (!tree) throw new Error(`the ${grammar} grammar gave no tree`);
    try {
      return read(tree.rootNode);
    } finally {
      tree.delete();
    }
  };
}
