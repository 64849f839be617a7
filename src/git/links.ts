import { folderOf, resolveInside } from '../paths.js';
import type { Snapshot, TreeEntry } from './snapshot.js';

const MAX_TARGET_BYTES = 4096;

/** The entry itself or, for a link, the one in the snapshot that it points at. */
export async function followLink(snapshot: Snapshot, entry: TreeEntry | undefined): Promise<TreeEntry | undefined> {
  if (entry?.kind !== 'link') return entry;
  const target = resolveInside(folderOf(entry.path), String(await snapshot.read(entry, MAX_TARGET_BYTES)));
  return target ? snapshot.entry(target.replace(/\/$/, '')) : undefined;
}
