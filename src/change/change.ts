import { cached, groupBy, mapConcurrently } from '../collections.js';
import type { Commit } from '../git/repository.js';
import { type FileChange, type Snapshot, without } from '../git/snapshot.js';
import { readTextChange, type TextChange } from './text-change.js';

/** Who made a change. Asked for only when its files do not already show an agent. */
export interface Origin {
  commits: Commit[];
  branch?: string;
  /** The pull request's author. */
  login?: string;
  /** Set when the author could not be found out: why the change is taken for an agent's. */
  doubt?: string;
}

interface ChangeParts {
  /** The commits that are compared, for the report. No base means an audit; no head, the work tree. */
  ids: { base?: string; head?: string };
  /** The merge base. Empty in an audit. */
  base: Snapshot;
  head: Snapshot;
  /** The tip of the base branch, where the rules come from. In an audit, the head. */
  rules: Snapshot;
  /** The pull request's own tip, where `head` is its merge commit. */
  tip(): Promise<Snapshot>;
  /** Empty in an audit. */
  files: FileChange[];
  /** What is judged: the changed paths, or every path in an audit. */
  paths: string[];
  origin(): Promise<Origin>;
}

export interface Change extends ChangeParts {
  audit: boolean;
  file(path: string): FileChange | undefined;
  /** Undefined for a file that is too large, which is then listed in `unread`. */
  text(file: FileChange): Promise<TextChange | undefined>;
  /** Added plus removed lines. A file that only moved has none. */
  size(paths: string[]): Promise<number>;
  unread: Set<string>;
}

/** Leaves out each pair of a deleted and an added file with the same content. */
function withoutMoved(files: FileChange[]): FileChange[] {
  const deleted = groupBy(files, ({ before, after }) => (after ? undefined : before?.id));
  const moved = new Set(
    files.flatMap((file) => {
      const origin = file.after && !file.before ? deleted.get(file.after.id)?.pop() : undefined;
      return origin ? [origin, file] : [];
    }),
  );
  return files.filter((file) => !moved.has(file));
}

export function createChange(parts: ChangeParts): Change {
  const byPath = new Map(parts.files.map((file) => [file.path, file]));
  const sizes = new Map<string, Promise<number>>();
  const unread = new Set<string>();
  // No text is kept, so that memory follows the largest file and not the whole change.
  const text = async (file: FileChange): Promise<TextChange | undefined> => {
    const read = await readTextChange(file, parts.base, parts.head);
    if (!read) unread.add(file.path);
    return read;
  };
  const sizeOf = (path: string): Promise<number> =>
    cached(sizes, path, async () => (await text(byPath.get(path) as FileChange))?.size ?? 0);
  const size = async (paths: string[]): Promise<number> =>
    (
      await mapConcurrently(withoutMoved(paths.map((path) => byPath.get(path) as FileChange)), ({ path }) =>
        sizeOf(path),
      )
    ).reduce((sum, lines) => sum + lines, 0);
  return { ...parts, audit: !parts.ids.base, file: (path) => byPath.get(path), text, size, unread };
}

/** The change as if the hidden paths were not there. */
export function hidePaths(change: Change, hidden: (path: string) => boolean): Change {
  return createChange({
    ...change,
    base: without(change.base, hidden),
    head: without(change.head, hidden),
    rules: without(change.rules, hidden),
    files: change.files.filter(({ path }) => !hidden(path)),
    paths: change.paths.filter((path) => !hidden(path)),
  });
}
