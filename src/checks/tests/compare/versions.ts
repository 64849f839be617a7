import type { Change } from '../../../change/change.js';
import { isTestFile } from '../../../change/file-kinds.js';
import type { TextChange } from '../../../change/text-change.js';
import { mapConcurrently } from '../../../collections.js';
import type { FileChange } from '../../../git/snapshot.js';
import { quote } from '../../../words.js';
import { readTestFiles } from '../model/read.js';
import { isTooLong, MAX_BODY_KIB, type TestFile } from '../model/test.js';
import { MAX_TEST_MIB } from './sources.js';

/** Both versions of a changed file that may hold tests. */
export interface Versions {
  file: FileChange;
  text: TextChange;
  before?: TestFile;
  after?: TestFile;
}

const INLINE_TEST = /#\[[\w:]*test|#\[cfg\(test\)\]/;

export async function readVersions(files: FileChange[], change: Change): Promise<Versions[]> {
  const read = async (file: FileChange): Promise<Versions[]> => {
    const text = await change.text(file);
    const texts = [text?.before?.text ?? '', text?.after?.text ?? ''];
    if (!text || !(isTestFile(file.path) || texts.some((one) => INLINE_TEST.test(one)))) return [];
    if (texts.some(({ length }) => length > MAX_TEST_MIB * 2 ** 20)) {
      change.unchecked.add(`The tests in ${file.path}: it is over ${MAX_TEST_MIB} MiB.`);
      return [];
    }
    const [before, after] = await readTestFiles(file.path, text);
    return [{ file, text, before, after }];
  };
  return (await mapConcurrently(files, read)).flat();
}

/** What could not be read of a file, as sentences for the report. */
export function unreadIn({ file, before, after }: Versions): string[] {
  const long = [before, after].flatMap((version) => version?.tests ?? []).find(isTooLong);
  const error = after?.errors[0] ?? (after && before?.errors[0]);
  const line = error?.source.lineOf(error.start);
  return [
    ...(long ? [`The test ${quote(long.name)} in ${file.path}: it is over ${MAX_BODY_KIB} KiB.`] : []),
    ...(error ? [`The tests in ${file.path} around line ${line}: the code there could not be parsed.`] : []),
  ];
}
