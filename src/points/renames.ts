// Files that are renamed and edited at once. The change lists each as one that goes and one that comes.
import type { Change } from '../change/change.js';
import { TextChange } from '../change/text-change.js';
import { groupBy, mapConcurrently } from '../collections.js';
import type { FileChange } from '../git/snapshot.js';
import type { Source } from '../parse/source.js';
import { nameOf } from '../paths.js';
import { countOf } from '../words.js';

/** The share of its lines that a file must keep, as in git. */
const SIMILAR = 0.5;
/** A new file is compared with this many old ones at most, and none that is longer than this. */
const MOST = { candidates: 20, length: 2 ** 18 };

const endingOf = ({ path }: FileChange): string => nameOf(path).replace(/^.*\./, '');

function keptShare(before: Source, after: Source): number {
  const lines = countOf('\n', before.text) + countOf('\n', after.text);
  return 1 - new TextChange(before, after).size / Math.max(lines, 1);
}

/** For each of `files` that is new, the old version of the deleted one that it was made from. */
export async function renamesAmong(files: FileChange[], change: Change): Promise<Map<string, Source>> {
  const gone = files.filter(({ after }) => !after);
  const [byEnding, byName] = [groupBy(gone, endingOf), groupBy(gone, ({ path }) => nameOf(path))];
  const sourceOf = async (file: FileChange): Promise<Source | undefined> => {
    const text = await change.text(file);
    return [text?.before, text?.after].find((source) => source && source.text.length <= MOST.length);
  };
  const pairs = await mapConcurrently(files, async (file) => {
    const lists = file.before ? [] : [byEnding.get(endingOf(file)), byName.get(nameOf(file.path))];
    const candidates = lists.find((list) => list && list.length <= MOST.candidates) ?? [];
    const after = candidates[0] && (await sourceOf(file));
    const olds = after ? await Promise.all(candidates.map(sourceOf)) : [];
    return olds.flatMap((before) => (before && after ? { before, after, share: keptShare(before, after) } : []));
  });
  const [renames, taken] = [new Map<string, Source>(), new Set<string>()];
  for (const { before, after, share } of pairs.flat().sort((one, other) => other.share - one.share)) {
    if (share < SIMILAR || renames.has(after.path) || taken.has(before.path)) continue;
    renames.set(after.path, before);
    taken.add(before.path);
  }
  return renames;
}
