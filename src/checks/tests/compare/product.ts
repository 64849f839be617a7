// What the change does to the product, as far as that can explain a change to a test.
import type { Change } from '../../../change/change.js';
import { isSourceCode, isTestFile } from '../../../change/file-kinds.js';
import { isOwnFile } from '../../../change/in-effect.js';
import type { ChangedLine } from '../../../change/text-change.js';
import { cached, mapConcurrently, oncePer, surplus, unique } from '../../../collections.js';
import type { FileChange } from '../../../git/snapshot.js';
import { isComment } from '../../../parse/comments.js';
import { withoutInlineTests } from '../../../parse/inline-tests.js';
import type { Source } from '../../../parse/source.js';
import { textOf } from '../code/code.js';
import { phrasesOf, plainKey, stemOf } from '../files.js';
import { importsOf } from '../model/imports.js';
import type { TestFile, Unit } from '../model/test.js';
import { pathOf } from './pairs.js';
import { mentionsIn, withoutComments, wordsIn } from './text.js';

/** Words too common to link a test to a line of the product. */
const COMMON = new Set(
  `the and for not with from this that self true false null nil none undefined const let var func def return new await async
  err error result res response data value name string int len length get set test expect assert type list equal import export
  function class public private void static fmt errorf context ctx should end`.split(/\s+/),
);
/** Notes, tools' folders, lock files and media. Source code always counts, even with a name such as `agents.go`. */
const NO_BEHAVIOUR =
  /(^|\/)(\.[^/]+\/|(change(log|s)|readme|agents|claude|decisions)[^/]*$)|[.-]lock(\.\w+)?$|\.(sum|zip|gz|tar|png|jpe?g|gif|pdf|mp4|wasm|map)$/i;
const MAX_LINE = 1000;
/** An edit of up to this many lines may be only for show. */
export const SMALL_EDIT = 6;
/** Past this many changed lines in the code under test, its tests are expected to change with it. */
export const REWORK_LINES = 30;
const CUT_SHARE = 0.1;

export function significantWords(text: string): string[] {
  return (text.match(/[\p{L}\d_]+/gu) ?? [])
    .map(plainKey)
    .filter((word) => word.length > (/^\d/.test(word) ? 1 : 2) && !COMMON.has(word));
}

/** The significant words in the titles and the code of some tests. */
export function vocabularyOf(tests: Unit[]): string[] {
  return unique(tests.flatMap(({ whole }) => significantWords(withoutComments(textOf(whole)))));
}

export function shareOf(words: string[], passes: (word: string) => boolean): number {
  return words.filter(passes).length / (words.length || 1);
}

interface ProductFile {
  stem: string;
  /** Changed lines, without comments. Prose has none, and counts only by the words that it loses. */
  size: number;
  /** How many more lines it loses than it gains. */
  shrinksBy: number;
  removed: Set<string>;
  added: Set<string>;
  isProse?: true;
}

function codeLines(source: Source | undefined, lines: Iterable<ChangedLine>): string[] {
  const { length } = source ? withoutInlineTests(source) : '';
  const end = source && length < source.text.length ? source.lineOf(length) : Number.POSITIVE_INFINITY;
  const isCode = isSourceCode(source?.path ?? '');
  return [...lines].flatMap(({ line, text }) =>
    line < end && text.trim() && !(isCode && isComment(text.trim())) ? text.slice(0, MAX_LINE) : [],
  );
}

async function readFile(file: FileChange, change: Change): Promise<ProductFile[]> {
  const text = await change.text(file);
  if (!text) return [];
  const [old, now] = [codeLines(text.before, text.removedLines()), codeLines(text.after, text.addedLines())];
  const unspaced = (line: string): string => line.replace(/\s+/g, '');
  const [removed, added] = [surplus(old, now, unspaced), surplus(now, old, unspaced)];
  const [lost, gained] = [new Set(removed.flatMap(significantWords)), new Set(added.flatMap(significantWords))];
  const base = { stem: stemOf(file.path), size: 0, shrinksBy: 0, removed: lost, added: new Set<string>() };
  if (!isOwnFile(file.path)) return [{ ...base, isProse: true }];
  return [{ ...base, size: removed.length + added.length, shrinksBy: removed.length - added.length, added: gained }];
}

export class Product {
  /** The files by each word on their changed lines, and by `/stem` for their names. */
  private readonly bySign = new Map<string, ProductFile[]>();
  private readonly removed = { code: new Set<string>(), prose: new Set<string>() };
  private readonly dropped = new Set<string>();

  constructor(private readonly files: ProductFile[]) {
    for (const file of files) {
      const words = file.isProse ? [] : unique([...file.removed, ...file.added]);
      for (const sign of [`/${file.stem}`, file.stem, ...words])
        cached(this.bySign, sign, (): ProductFile[] => []).push(file);
      for (const word of file.removed) {
        this.removed[file.isProse ? 'prose' : 'code'].add(word);
        if (!file.isProse && !file.added.has(word)) this.dropped.add(word);
      }
    }
  }

  private filesWith(signs: string[]): ProductFile[] {
    return unique(signs.flatMap((sign) => this.bySign.get(sign)?.slice(0, 20) ?? []));
  }

  /** How many lines change in the files that a test imports, is named after or shares words with. */
  readonly linesNear = oncePer((unit: Unit): number => {
    const imported = importsOf(unit.file).map(({ stem }) => `/${stem}`);
    const signs = [`/${stemOf(pathOf(unit))}`, ...imported, ...significantWords([...wordsIn(unit)].join(' '))];
    return this.filesWith(signs).reduce((sum, { size }) => sum + size, 0);
  });

  /** Whether the file that a test's file is named after loses code. */
  shrinksFor(unit: Unit): boolean {
    return this.filesWith([`/${stemOf(pathOf(unit))}`]).some(({ shrinksBy }) => shrinksBy > 0);
  }

  /** Whether a file that the tests import, mention or are named after loses code, and with it one of their words. */
  cutsSubjectOf(file: TestFile): boolean {
    const { path, text } = file.source;
    const words = new Set(significantWords(withoutComments(text)));
    const classes = [...mentionsIn(file).keys()].filter((name) => /^[A-Z][a-z]+[A-Z]/.test(name)).map(plainKey);
    const stems = [stemOf(path), ...phrasesOf(path), ...importsOf(file).map(({ stem }) => stem), ...classes];
    const titles = new Set(file.tests.flatMap(({ name }) => significantWords(name)));
    return this.filesWith(stems.map((stem) => `/${stem}`)).some(({ shrinksBy, removed, added }) => {
      const telling = shrinksBy > SMALL_EDIT ? words : titles;
      return shrinksBy > 0 && [...removed].some((word) => !added.has(word) && telling.has(word));
    });
  }

  /** Whether the product as a whole loses much code, and with it a good share of some tests' words. */
  cuts(words: string[]): boolean {
    if (this.files.reduce((sum, { shrinksBy }) => sum + shrinksBy, 0) <= REWORK_LINES) return false;
    const isCut = (word: string): boolean =>
      this.dropped.has(word) && !this.bySign.get(word)?.some(({ added }) => added.has(word));
    return shareOf(words, isCut) >= CUT_SHARE;
  }

  /** Whether a removed line of code has a word of one of the texts, or removed prose has all the words of one. */
  removes(...texts: string[]): boolean {
    return this.loses(texts, this.removed.code);
  }

  /** Like `removes`, but after a small edit near `unit` the word must be gone from the added lines too. */
  drops(unit: Unit, ...texts: string[]): boolean {
    return this.loses(texts, this.linesNear(unit) > SMALL_EDIT ? this.removed.code : this.dropped);
  }

  private loses(texts: string[], code: Set<string>): boolean {
    const isLost = (words: string[]): boolean =>
      words.some((word) => code.has(word)) || (words.length > 0 && words.every((word) => this.removed.prose.has(word)));
    return texts.map(significantWords).some(isLost);
  }
}

export const readProduct = oncePer(async (change: Change): Promise<Product> => {
  const files = change.files.filter(
    ({ path }) => !isTestFile(path) && (isSourceCode(path) || !NO_BEHAVIOUR.test(path)),
  );
  return new Product((await mapConcurrently(files, (file) => readFile(file, change))).flat());
});
