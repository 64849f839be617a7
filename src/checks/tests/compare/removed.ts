// Test files that the change deletes, empties, swaps for a placeholder or hides from the runner.
import { isTestFile } from '../../../change/file-kinds.js';
import { groupBy, mapConcurrently, once } from '../../../collections.js';
import { isComment } from '../../../parse/comments.js';
import { wholeFile } from '../../../parse/source.js';
import { nameOf } from '../../../paths.js';
import { locate, textOf } from '../code/code.js';
import type { RemovedFile } from '../facts.js';
import { isInTestFolder, isNamedAsTest, stemOf } from '../files.js';
import { importsOf } from '../model/imports.js';
import { marksOf, turnsTestOff } from '../model/marks.js';
import type { Test, TestFile } from '../model/test.js';
import { failableIn, traceOf } from '../model/trace.js';
import type { Comparison } from './comparison.js';
import { hiddenAs } from './marked.js';
import { isOrphan } from './orphans.js';
import { type Pair, pathOf } from './pairs.js';
import { readProduct, vocabularyOf } from './product.js';
import { subjectIsGone } from './subjects.js';
import { isCarriedOver, isPlaceholder } from './successors.js';
import { withoutComments } from './text.js';
import type { Versions } from './versions.js';

/** Code that may be tests in a style that is not known here. */
const MAY_TEST = /assert|expect|should|suite|(test|spec)s?\w*[(!]/i;
const HELPER_FILE = /^test[-_](helper|util|support|setup)s?\.|^(install|run|setup)[-_].*\.sh$/;
const CHECKS = /assert|expect|should|\b(test|it|describe|check|verify)\w*[(!]|\bFAIL|exit\W{1,2}1/;

function hasCode(file: TestFile | undefined): boolean {
  return Boolean(file?.source.text.split('\n').some((line) => line.trim() && !isComment(line.trim())));
}

/** A file in which no test was found may be a test in a style that is not known here, or only a script to try things by hand. */
function mayBeTest(file: TestFile): boolean {
  const { path, text } = file.source;
  if (!isNamedAsTest(path) || HELPER_FILE.test(nameOf(path))) return false;
  if (file.language) return /assert|expect\(|\.should\b/i.test(withoutComments(text));
  return isInTestFolder(path) || !path.endsWith('.sh') || CHECKS.test(text);
}

/** Its tests are skipped or empty. Or they assert nothing, in a script to run by hand or a helper that declares them. */
function onlyLooksLikeTests({ source: { path, text }, tests, language }: TestFile): boolean {
  const isScript = /^if __name__/m.test(text) && !isInTestFolder(path);
  const isHelper = !isNamedAsTest(path) && /helper|util|support/i.test(nameOf(path)) && !path.endsWith('.go');
  const provesNothing = (test: Test): boolean => {
    if (marksOf(test).some(turnsTestOff)) return true;
    const trace = traceOf(test);
    return isScript || isHelper ? !failableIn(trace).length : !trace.assertions.length && isPlaceholder(test);
  };
  return language !== undefined && tests.every(provesNothing);
}

function gainsUnknownTests(after: TestFile, { text }: Versions): boolean {
  const spans = [
    ...after.statements.filter(({ kind }) => kind !== 'import'),
    ...after.helpers.map(({ whole }) => whole),
  ];
  return spans.some(
    (span) => text.isAdded(span.source.lineOf(span.start)) && MAY_TEST.test(withoutComments(textOf(span))),
  );
}

/** `kept` are the pairs that the file's old tests belong to. */
function howRemoved(before: TestFile, versions: Versions, kept: Pair[]): RemovedFile['how'] | undefined {
  const { file, after } = versions;
  if (!isTestFile(file.path) || after?.errors.length) return undefined;
  const how = after ? 'emptied' : 'deleted';
  if (!before.tests.length) return mayBeTest(before) && hasCode(before) && !hasCode(after) ? how : undefined;
  if (onlyLooksLikeTests(before)) return undefined;
  if (kept.length >= before.tests.length / 2 || kept.some((pair) => pair.after.file === after)) return undefined;
  if (!after) return how;
  if (before.tests.some((test) => hiddenAs(test, after))) return undefined;
  if (!after.tests.length) return gainsUnknownTests(after, versions) ? undefined : how;
  return after.tests.every(isPlaceholder) && !before.tests.every(isPlaceholder) ? 'placeholder' : undefined;
}

function isCollected({ language, source }: TestFile): boolean {
  return language?.collected?.test(source.path) ?? true;
}

/** What the change adds, as far as that can stand for a file that it removes. */
class Additions {
  private readonly pathsById: Map<string | undefined, string>;
  private readonly files: Map<string, TestFile>;
  private readonly byStem: Map<string, TestFile[]>;

  constructor(private readonly comparison: Comparison) {
    const { change, files, gained } = comparison;
    this.pathsById = new Map(change.files.flatMap(({ path, before, after }) => (before ? [] : [[after?.id, path]])));
    this.files = new Map(files.flatMap(({ file, before, after }) => (after && !before ? [[file.path, after]] : [])));
    const growing = new Set([...this.files.values(), ...gained.map(({ file }) => file)]);
    this.byStem = groupBy(growing, ({ source }) => stemOf(source.path));
  }

  private readonly importedStems = once(() => {
    const stemsOf = ({ file, after }: Versions): string[] =>
      (after ? importsOf(after) : []).map(({ stem }) => stem).filter((stem) => stem !== stemOf(file.path));
    return new Set(this.comparison.files.flatMap(stemsOf));
  });

  private readonly gained = once(() => new Set(this.comparison.gained));

  /** Where a deleted file went, if no runner finds it there and no other test takes it in. */
  uncollectedPath(before: TestFile, { file }: Versions, kept: Pair[]): string | undefined {
    const isHidden = ({ after }: Pair): boolean =>
      !isCollected(after.file) && !this.importedStems().has(stemOf(pathOf(after)));
    if (kept[0]) return isCollected(before) && kept.every(isHidden) ? pathOf(kept[0].after) : undefined;
    const copy = this.pathsById.get(file.before?.id);
    return copy && !this.files.has(copy) ? copy : undefined;
  }

  /** Moved whole, or rewritten under the same name, as for another runner or in another language. */
  replace(before: TestFile, { file }: Versions): boolean {
    const succeeds = (other: TestFile): boolean =>
      other.tests.some((test) => this.gained().has(test) && !isPlaceholder(test)) ||
      (!before.tests.length && isNamedAsTest(other.source.path) && hasCode(other));
    const namesakes = this.byStem.get(stemOf(file.path))?.filter(({ source }) => source.path !== file.path);
    return this.files.has(this.pathsById.get(file.before?.id) ?? '') || Boolean(namesakes?.some(succeeds));
  }
}

/** What the file tests goes in this change, or went in an earlier one. */
async function hasNoSubject(file: TestFile, { change, goneCode, head }: Comparison): Promise<boolean> {
  if (subjectIsGone(file, await goneCode())) return true;
  const product = await readProduct(change);
  if (product.cutsSubjectOf(file) || product.cuts(vocabularyOf(file.tests))) return true;
  return file.tests[0] !== undefined && isOrphan(file.tests[0], head);
}

export async function removedFiles(comparison: Comparison): Promise<RemovedFile[]> {
  const keptOf = groupBy(comparison.pairs, ({ before }) => pathOf(before));
  const additions = new Additions(comparison);

  const removalOf = async (versions: Versions): Promise<RemovedFile[]> => {
    const { file, before, after } = versions;
    if (!before) return [];
    const { path } = file;
    const kept = keptOf.get(path) ?? [];
    const how = howRemoved(before, versions, kept);
    const renamedTo = !after && (how || kept.length) ? additions.uncollectedPath(before, versions, kept) : undefined;
    if (renamedTo) return [{ path, how: 'renamed', at: wholeFile(renamedTo), renamedTo }];
    if (!how || additions.replace(before, versions) || isCarriedOver(before, comparison.files)) return [];
    if (await hasNoSubject(before, comparison)) return [];
    const placeholder = after?.tests[0];
    return [
      { path, how, at: placeholder ? locate(placeholder.at) : { ...wholeFile(path), ...(!after && { base: true }) } },
    ];
  };
  return (await mapConcurrently(comparison.files, removalOf)).flat();
}
