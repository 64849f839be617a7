import { isSourceCode, isTestFile } from '../../change/file-kinds.js';
import { isOwnFile, wordsOf } from '../../change/in-effect.js';
import { inFolder } from '../../change/path-patterns.js';
import { folderOf, nameOf } from '../../paths.js';

const TEST_AFFIX = /^test[-_]|[._-](tests?|spec|cy|e2e)(?=\.)|(?<=[a-z0-9])Tests?(?=\.)/;
/** A file with one of these names goes by the name of its folder. */
const FOLDER_ENTRY = /^(index|init|mod|main|lib|page|route|tests?|)$/;
const IN_ANY_NAME = /^(tests?|specs?|unit|integration|e2e|it|index|main|utils?|service|controller)$/;
/** Code that tests take as their input. */
const TEST_DATA = inFolder('test[-_]?data', '__fixtures__');

export function mayHoldTests(path: string): boolean {
  // Rust keeps unit tests in the file that they test.
  const isCandidate = path.endsWith('.rs') || (isTestFile(path) && isSourceCode(path));
  return isCandidate && isOwnFile(path) && !TEST_DATA.test(path);
}

/** Go's helpers and benchmarks bear the name of a test too, so there only the content tells. */
export function isNamedAsTest(path: string): boolean {
  return TEST_AFFIX.test(nameOf(path)) && !path.endsWith('.go');
}

export const isInTestFolder = (path: string): boolean => isTestFile(`${folderOf(path)}any`);

/** A name without its letter case and punctuation, to compare by. */
export function plainKey(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\d]/gu, '');
}

/** What a file and its test have in common: "orderlist" for `OrderList.tsx` and `test_order_list.py`. */
export function stemOf(path: string): string {
  const name = nameOf(path).replace(TEST_AFFIX, '');
  const stem = plainKey(name.replace(/(\.(unit|integration))?\.\w+$/, ''));
  const folder = folderOf(path).replace(/\/(__tests__\/)?$/, '');
  return FOLDER_ENTRY.test(stem) ? plainKey(nameOf(folder)) || stem : stem;
}

/** The runs of two or more words in a file's name. `compile_llvm_backend_mvp.rs` is about an "llvmbackend". */
export function phrasesOf(path: string): string[] {
  const words = wordsOf(nameOf(path));
  return words.slice(1).flatMap((_, start) => [2, 3, 4].map((length) => words.slice(start, start + length).join('')));
}

/** The words of a file's name that say what it is about. */
export function topicsOf(path: string): string[] {
  return wordsOf(nameOf(path).replace(/\.\w+$/, '')).filter((word) => !IN_ANY_NAME.test(word));
}
