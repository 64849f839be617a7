// Finds the helpers that a test file calls in other files.
import { isTestFile } from '../../../change/file-kinds.js';
import { TextChange } from '../../../change/text-change.js';
import { cached, groupBy, unique } from '../../../collections.js';
import { dottedName, linksOf } from '../code/code.js';
import type { Sources } from '../compare/sources.js';
import type { FindHelper } from '../model/assertion.js';
import { isOwnCall } from '../model/helpers.js';
import { importsOf, isImportedFromProduct, pathsOfModule } from '../model/imports.js';
import { readTestFiles } from '../model/read.js';
import type { TestFile } from '../model/test.js';

const MAX_FILES = 200;
/** In these languages a folder's files see each other without imports. */
const PACKAGE_LANGUAGE = /\.(go|java|cs|php)$/;
const DEFINED = /\b(?:func(?: \([^)\n]*\))?|def|function|fn|const|void|Task) (\w+)/g;

/** The helper files of one side of a change. */
export class HelperFiles {
  private readonly files = new Map<string, Promise<TestFile>>();
  private readonly defined = new Map<string, Set<string>>();
  private readonly support: string[];

  constructor(
    private readonly sources: Sources,
    changed: TestFile[],
  ) {
    for (const file of changed) this.files.set(file.source.path, Promise.resolve(file));
    this.support = changed.flatMap(({ tests, source }) => (tests.length ? [] : source.path)).slice(0, MAX_FILES);
  }

  /** Only a file whose text seems to define one of the names is parsed. */
  private async fileWith(names: string[], path: string): Promise<TestFile[]> {
    const source = await this.sources.at(path);
    if (!source) return [];
    const namesIn = (): Set<string> => new Set(Array.from(source.text.matchAll(DEFINED), ([, name = '']) => name));
    const defined = cached(this.defined, path, namesIn);
    if (!names.some((name) => defined.has(name))) return [];
    const read = async (): Promise<TestFile> =>
      (await readTestFiles(path, new TextChange(source, undefined)))[0] as TestFile;
    return [await cached(this.files, path, read)];
  }

  /** `names` are the functions that are looked for. */
  async finderFor(file: TestFile, names: string[]): Promise<FindHelper | undefined> {
    const { path } = file.source;
    const imported = importsOf(file).flatMap(({ module }) => pathsOfModule(module, path));
    const neighbours = PACKAGE_LANGUAGE.test(path) ? (await this.sources.beside(path)).filter(isTestFile) : [];
    const ending = path.slice(path.lastIndexOf('.'));
    const paths = unique([
      ...imported,
      ...this.support,
      ...neighbours.filter((one) => one.endsWith(ending)).slice(0, MAX_FILES),
    ]);
    const found = await Promise.all(
      paths.flatMap((one) => (one !== path && isTestFile(one) ? this.fileWith(names, one) : [])),
    );
    const helpers = groupBy(
      found.flat().flatMap((other) => (other.language === file.language ? other.helpers : [])),
      ({ name }) => name,
    );
    if (!helpers.size) return undefined;
    return (call) => {
      const named = helpers.get(call.name);
      if (named?.length !== 1 || isImportedFromProduct(call.name, file)) return undefined;
      // A method of some other object may share a helper's name.
      return isOwnCall(call) || /assert|check|expect|verify|helper/i.test(dottedName(linksOf(call)))
        ? named[0]
        : undefined;
    };
  }
}
