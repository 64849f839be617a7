import type { TextChange } from '../../../change/text-change.js';
import { oncePer } from '../../../collections.js';
import { grammarOf } from '../../../parse/grammars.js';
import { loadGrammar } from '../../../parse/syntax.js';
import { foldsOf } from '../code/folds.js';
import { shapesOf } from '../code/nodes.js';
import { LANGUAGES } from '../languages/index.js';
import type { Language } from '../languages/language.js';
import { PLAIN_LANGUAGES } from '../languages/plain.js';
import { readOutline } from './outline.js';
import { readPlainOutline } from './plain.js';
import { emptyFile, type TestFile } from './test.js';

const shapesIn = oncePer(({ nodes }: Language) => shapesOf(nodes));

/** The tests of both versions of a file. A file in a language that is in no table has none. */
export async function readTestFiles(path: string, text: TextChange): Promise<(TestFile | undefined)[]> {
  const versions = [text.before, text.after];
  const grammar = grammarOf(path);
  const language = grammar && LANGUAGES[grammar];
  if (!grammar || !language) {
    const plain = PLAIN_LANGUAGES.find(({ files }) => files.test(path));
    return versions.map((source) => source && (plain ? readPlainOutline(source, plain) : emptyFile(source, '')));
  }
  const reader = { shapes: shapesIn(language), parse: await loadGrammar(grammar), functions: language.functions };
  const folds = foldsOf(versions, language.functions);
  return versions.map((source, side) => {
    const isChanged = (line: number): boolean => (side ? text.isAdded(line) : text.isRemoved(line));
    return source && readOutline(source, language, reader, folds[side] ?? [], isChanged);
  });
}
