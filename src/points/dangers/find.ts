import type { Change } from '../../change/change.js';
import { takesEffect } from '../../change/in-effect.js';
import { groupBy, mapConcurrently } from '../../collections.js';
import type { FileChange } from '../../git/snapshot.js';
import { type DangerousStatement, readDangerChange } from './read.js';

/** A list of what is forbidden, or the dump of a schema, which first drops what it then creates. */
const ONLY_LISTS = /(deny|block|black)[-_]?list|(^|\/)db\/\w*structure\.sql$/i;

/** The dangerous statements that a change adds. One that moved between files is not new. */
export async function addedDangers(suspects: FileChange[], change: Change): Promise<DangerousStatement[]> {
  const files = suspects.filter(({ path }) => takesEffect(path) && !ONLY_LISTS.test(path));
  const changes = await mapConcurrently(files, async (file) => {
    const text = await change.text(file);
    return text ? readDangerChange(text) : { added: [], removed: [] };
  });
  const moved = groupBy(
    changes.flatMap(({ removed }) => removed),
    (whole) => whole,
  );
  return changes.flatMap(({ added }) => added).filter(({ whole }) => !moved.get(whole)?.pop());
}
