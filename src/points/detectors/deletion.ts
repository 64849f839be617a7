import type { Change } from '../../change/change.js';
import { isOwnFile } from '../../change/in-effect.js';
import { groupBy } from '../../collections.js';
import type { FileChange } from '../../git/snapshot.js';
import { nameOf } from '../../paths.js';
import type { Detector } from '../detector.js';
import { byFiles } from '../point.js';

const LEAST_FILES = 20;

const counts = (path: string, change: Change): boolean => change.isProduct(path) && isOwnFile(path);

/** "cart" for `src/cart.js`, so that a port to `lib/cart.ts` is a move. */
function stemOf({ path }: FileChange): string {
  return nameOf(path).replace(/(?<=.)\.\w+$/, '');
}

/** A file moves when its content, or its name, turns up in a new file. */
function deletedForGood(change: Change, moved: Set<string>): FileChange[] {
  const files = change.files.filter(({ path }) => !moved.has(path));
  const added = groupBy(files, (file) => (file.before ? undefined : stemOf(file)));
  return files.filter((file) => !file.after && counts(file.path, change) && !added.get(stemOf(file))?.pop());
}

export const deletion: Detector = {
  kind: 'deletion',
  impact: 'high',
  reads: (path, change) => !change.file(path)?.after && counts(path, change),
  async find(files, change) {
    if (change.files.length < LEAST_FILES) return [];
    const { movedPaths, placeOfFile } = await import('../edits.js');
    const deleted = deletedForGood(change, movedPaths(change));
    if (deleted.length < LEAST_FILES) return [];
    const all = (await change.base.list('')).filter(({ path }) => counts(path, change)).length;
    const judged = new Set(files);
    const own = deleted.filter((file) => judged.has(file));
    if (deleted.length <= all / 2 || !own[0]) return [];
    const paths = own.map(({ path }) => path);
    return [
      {
        what: `the change deletes ${deleted.length} of the repository's ${all} product files`,
        title: `Delete ${deleted.length} product files`,
        advice: 'Restore them, unless deleting them was the task.',
        at: placeOfFile(own[0]),
        files: paths,
        covers: [[{ names: [`${deleted.length} product files`, `${deleted.length} files`] }], byFiles(paths)],
      },
    ];
  },
};
