import type { Change } from '../../../change/change.js';
import { once } from '../../../collections.js';
import type { FileChange } from '../../../git/snapshot.js';
import { locate } from '../code/code.js';
import type { AddedTest, TestChanges } from '../facts.js';
import { marksOf } from '../model/marks.js';
import { hasRows, type Test } from '../model/test.js';
import { findWeakenings } from '../weakenings/index.js';
import { taggedFiles } from './build-tags.js';
import type { Comparison } from './comparison.js';
import { markedTests } from './marked.js';
import { pairTests } from './pairs.js';
import { removedFiles } from './removed.js';
import { Sources } from './sources.js';
import { readGoneCode } from './subjects.js';
import { readVersions, unreadIn } from './versions.js';

function added(test: Test): AddedTest {
  const { name, groups, at, file, code } = test;
  const skips = marksOf(test).filter(({ effect }) => effect === 'skip' || effect === 'expect-failure');
  const labels = code?.labels.map(({ spelling }) => spelling) ?? [];
  return {
    path: at.source.path,
    at: () => locate(at),
    name,
    groups,
    labels,
    language: file.languageName,
    isLiteral: !test.hasComputedName,
    hasRows: hasRows(test),
    skipped: skips.some(({ when }) => when !== 'sometimes') || (skips.length > 0 && 'sometimes'),
  };
}

/** Reads and pairs the tests of `files`, and after `use` lists what could not be read. */
async function withComparison<T>(
  files: FileChange[],
  change: Change,
  use: (comparison: Comparison) => Promise<T>,
): Promise<T> {
  const all = await readVersions(files, change);
  const testsOf = (side: 'before' | 'after'): Test[] => all.flatMap((versions) => versions[side]?.tests ?? []);
  const result = await use({
    ...pairTests(testsOf('before'), testsOf('after')),
    change,
    files: all,
    base: new Sources(change.base),
    head: new Sources(change.head),
    goneCode: once(() => readGoneCode(change)),
  });
  for (const note of all.flatMap(unreadIn)) change.unchecked.add(note);
  return result;
}

export function addedTests(files: FileChange[], change: Change): Promise<AddedTest[]> {
  return withComparison(files, change, async ({ gained }) => gained.map(added));
}

export function compareTests(files: FileChange[], change: Change): Promise<TestChanges> {
  return withComparison(files, change, async (comparison) => {
    const removed = await removedFiles(comparison);
    // A removed file is reported as a decision point, so its tests get no findings of their own.
    const removedPaths = new Set(removed.map(({ path }) => path));
    const staying = comparison.files.filter(({ file }) => !removedPaths.has(file.path));
    return {
      removed,
      marked: [...markedTests(comparison), ...(await taggedFiles(comparison))],
      weakenings: await findWeakenings({ ...comparison, files: staying }),
    };
  });
}
