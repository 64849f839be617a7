import type { Change } from '../../change/change.js';
import { mapConcurrently, oncePer } from '../../collections.js';
import type { FileChange } from '../../git/snapshot.js';
import type { AddedTest, TestChanges } from './facts.js';
import { mayHoldTests } from './files.js';

export type { AddedTest, MarkedTest, RemovedFile } from './facts.js';
export { toldTogether } from './together.js';
export { mayHoldTests };

function candidatesIn({ files }: Change): FileChange[] {
  return files.filter(({ path, before, after }) => before?.id !== after?.id && mayHoldTests(path));
}

/** Any spelling of a focus, and the runners' own hooks. A match only means that the file is read. */
const REACHES_OTHER_TESTS =
  /(\.|->|\[['"])only\b|\bonly: |[fF]ocus|TestMain|def pytest_|\bf(it|describe|context|specify|scenario|example|feature)\b|\bF(It|Describe|Context|When|Specify)/;

/** A new file matters only if a test may have moved there, or if it may keep other tests from running. */
async function filesToCompare(change: Change): Promise<FileChange[]> {
  const files = candidatesIn(change);
  const looks = await mapConcurrently(files, async (file) => {
    const text = await change.text(file);
    const [removed] = text?.removedLines() ?? [];
    return {
      losesLines: removed !== undefined,
      matters: Boolean(file.before) || REACHES_OTHER_TESTS.test(text?.after?.text ?? ''),
    };
  });
  return looks.some(({ losesLines }) => losesLines) ? files : files.filter((_, index) => looks[index]?.matters);
}

/** The grammars and the readers load only if there is a file to read. */
export const readTestChanges = oncePer(async (change: Change): Promise<TestChanges> => {
  const files = await filesToCompare(change);
  if (!files.length) return { removed: [], marked: [], weakenings: [] };
  return (await import('./compare/index.js')).compareTests(files, change);
});

export async function readAddedTests(change: Change): Promise<AddedTest[]> {
  const files = candidatesIn(change);
  return files.length ? (await import('./compare/index.js')).addedTests(files, change) : [];
}
