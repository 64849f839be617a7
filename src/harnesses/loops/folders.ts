import type { Change } from '../../change/change.js';
import { groupBy, mapConcurrently, once, surplus, unique } from '../../collections.js';
import type { Snapshot } from '../../git/snapshot.js';
import { TextIndex } from '../../logs/text-index.js';
import { wholeFile } from '../../parse/source.js';
import { folderOf } from '../../paths.js';
import type { Item, Listing, Pair } from './loop.js';
import { isDeleted, Pages } from './pages.js';

/** How a harness keeps each item in a folder of its own. */
export interface FolderShape {
  /** Matches a file of an item, with the groups `root` and `id`. A group `archive` marks a closed one. */
  pattern: RegExp;
  /** Where an item may lie below `root`, closed places first. */
  places: string[];
  /** The file of tasks in each folder. */
  page: string;
}

export interface FolderName {
  root: string;
  id: string;
}

/** The first of `folders` that has a page, with archives before the rest. */
async function itemAmong(
  snapshot: Snapshot,
  id: string,
  folders: string[],
  shape: FolderShape,
): Promise<Item | undefined> {
  const found = await mapConcurrently(folders, async (path): Promise<Item | undefined> => {
    const page = path + shape.page;
    const stage = shape.pattern.exec(page)?.groups?.archive ? 'done' : 'open';
    // Leaving the tasks behind does not hide that an item was archived.
    if (!(await snapshot.entry(stage === 'done' ? path.slice(0, -1) : page))) return undefined;
    return { id, path, page, stage, at: () => wholeFile(page) };
  });
  return found.find((item) => item?.stage === 'done') ?? found.find(Boolean);
}

/** Whether most lines of the page `old` are in the page `now`. */
async function isMostlyKept(change: Change, old: string, now: string): Promise<boolean> {
  const [before, after] = await Promise.all([new Pages(change.base).lines(old), new Pages(change.head).lines(now)]);
  const written = before.filter(({ text }) => text.trim());
  return surplus(written, after, ({ text }) => text).length * 2 < written.length;
}

/** The items with a file among `paths`, and those in `also`. An item keeps its id when it is archived. */
export async function readFolders(
  change: Change,
  paths: string[],
  shape: FolderShape,
  also: FolderName[] = [],
): Promise<Listing> {
  const touched = paths.flatMap((path) => {
    const { root, id } = shape.pattern.exec(path)?.groups ?? {};
    return root === undefined || id === undefined ? [] : { root, id, folder: folderOf(path) };
  });
  const named: (FolderName & { folder?: string })[] = [...touched, ...also];
  const deleted = touched.filter(({ folder }) => isDeleted(change, folder + shape.page));
  const deletedById = groupBy(deleted, ({ id }) => id);
  const deletedByContent = groupBy(deleted, ({ folder }) => change.file(folder + shape.page)?.before?.id);
  const deletedNames = once(() => new TextIndex(deleted.map(({ id }) => id)));

  /** A folder that was renamed, or moved with its whole harness, claims nothing anew. */
  const originOf = async (id: string, page: string): Promise<string[]> => {
    const [same] = deletedById.get(id) ?? deletedByContent.get(change.file(page)?.after?.id ?? '') ?? [];
    if (same) return [same.folder];
    const alike = deleted[deletedNames().nearest(id) ?? -1];
    return alike && (await isMostlyKept(change, alike.folder + shape.page, page)) ? [alike.folder] : [];
  };

  const pairs = await mapConcurrently(
    [...groupBy(named, ({ root, id }) => `${root}\0${id}`).values()],
    async (group) => {
      const { root, id } = group[0] as FolderName;
      const usual = shape.places.map((place) => `${root}${place}${id}/`);
      const folders = unique([...group.flatMap(({ folder }) => folder ?? []), ...usual]);
      const after = await itemAmong(change.head, id, folders, shape);
      if (!after) return [];
      const before =
        (await itemAmong(change.base, id, folders, shape)) ??
        (await itemAmong(change.base, id, await originOf(id, after.page as string), shape));
      return [{ before, after } satisfies Pair];
    },
  );
  return { pairs: pairs.flat() };
}
