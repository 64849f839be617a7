import type { Change } from '../change/change.js';
import { isSourceCode, isTestFile } from '../change/file-kinds.js';
import { isOwnFile } from '../change/in-effect.js';
import { mapConcurrently } from '../collections.js';
import type { FileChange } from '../git/snapshot.js';
import { type Problem, unreadable } from '../parse/problem.js';
import { wholeFile } from '../parse/source.js';

const SCRIPT = /\.(sh|bash|zsh|ps1|sql|py|rb|[cm]?js)$/i;

/** The tests and scripts among `files` that were text, or absent, and now cannot be decoded. */
export async function undecodableCode(files: FileChange[], change: Change): Promise<Problem[]> {
  const code = files.filter(({ path, after }) => after?.kind === 'file' && isSourceCode(path));
  const problems = await mapConcurrently(code, async (file) => {
    const { path } = file;
    const text = await change.text(file);
    if (!text || text.after || (file.before && !text.before)) return [];
    if (!(SCRIPT.test(path) || isTestFile(path)) || !isOwnFile(path)) return [];
    return unreadable(wholeFile(file.path), 'it is binary, or UTF-16 with no byte-order mark', 'Save it as UTF-8.');
  });
  return problems.flat();
}
