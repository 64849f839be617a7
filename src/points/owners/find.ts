import type { Change } from '../../change/change.js';
import type { FileChange } from '../../git/snapshot.js';
import type { Detected } from '../detector.js';
import { editsOf, movedPaths, pointsForEdits } from '../edits.js';
import { codeOwnersEdit } from './code-owners.js';
import { dependabotEdit } from './dependabot.js';

export async function findHandovers(files: FileChange[], change: Change): Promise<Detected[]> {
  const moved = files.filter(({ path }) => movedPaths(change).has(path));
  const edits = await editsOf(files, change, (file, text) => {
    const staysInForce = moved.includes(file) && moved.some((other) => Boolean(other.after) !== Boolean(file.after));
    if (staysInForce) return { does: 'only moves', low: true };
    return file.path.endsWith('CODEOWNERS') ? codeOwnersEdit(text, change) : dependabotEdit(text);
  });
  return edits.flatMap((edit) => pointsForEdits([edit]));
}
