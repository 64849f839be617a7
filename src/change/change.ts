import { cached, groupBy, mapConcurrently } from '../collections.js';
import type { Commit } from '../git/repository.js';
import { type FileChange, type Snapshot, without } from '../git/snapshot.js';
import type { Matcher } from '../glob.js';
import { isSupportFile } from './file-kinds.js';
import { MAX_PRODUCT_MIB, readTextChange, type TextChange } from './text-change.js';

/** Who made a change, and what they said of it. */
export interface Origin {
  /** Newest first. */
  commits: Commit[];
  branch?: string;
  /** The pull request's author. */
  login?: string;
  /** The pull request's title and body. */
  description?: string;
  /** Set when the author could not be found out: why the change is taken for an agent's. */
  doubt?: string;
  /** Which paths each commit touches, and which are not committed yet. Undefined when git cannot tell. */
  touched?(): Promise<{ byCommit: Map<string, string[]>; uncommitted: string[] } | undefined>;
}

interface ChangeParts {
  /** The commits that are compared, for the report. No base means an audit; no head, the work tree or its staged part. */
  ids: { base?: string; head?: string; staged?: boolean };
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
  /** The one test of what a change ships, as against what it says about itself. Tests and workflows count. */
  isProduct(path: string): boolean;
  /** Undefined for a file that is too large, which is then listed in `unchecked`. */
  text(file: FileChange): Promise<TextChange | undefined>;
  /** Added plus removed lines. A file that only moved has none. */
  size(paths: string[]): Promise<number>;
  /** Where a reader says what it could not check, as a sentence for the report. */
  unchecked: Set<string>;
}

/** Several readers may want one file. Past this many characters none is kept, so that memory stays flat. */
const MOST_TEXT_KEPT = 2 ** 23;

export function tooLargeNote(path: string): string {
  return `The content of ${path}: it is over ${MAX_PRODUCT_MIB} MiB.`;
}

/** Leaves out each pair of a deleted and an added file with the same content. */
export function withoutMoved(files: FileChange[]): FileChange[] {
  const deleted = groupBy(files, ({ before, after }) => (after ? undefined : before?.id));
  const moved = new Set(
    files.flatMap((file) => {
      const origin = file.after && !file.before ? deleted.get(file.after.id)?.pop() : undefined;
      return origin ? [origin, file] : [];
    }),
  );
  return files.filter((file) => !moved.has(file));
}

/** `isRecord` tells the files of logs, policies and harnesses, which are no product. */
export function createChange(parts: ChangeParts, isRecord: Matcher = () => false): Change {
  const byPath = new Map(parts.files.map((file) => [file.path, file]));
  const unchecked = new Set<string>();
  const products = new Map<string, boolean>();
  const texts = new Map<string, Promise<TextChange | undefined>>();
  let kept = 0;
  const text = (file: FileChange): Promise<TextChange | undefined> =>
    cached(texts, file.path, async () => {
      const read = await readTextChange(file, parts.base, parts.head);
      if (!read) unchecked.add(tooLargeNote(file.path));
      const length = (read?.before?.text.length ?? 0) + (read?.after?.text.length ?? 0);
      if (kept + length > MOST_TEXT_KEPT) texts.delete(file.path);
      else kept += length;
      return read;
    });
  const size = async (paths: string[]): Promise<number> => {
    const files = withoutMoved(paths.map((path) => byPath.get(path) as FileChange));
    const sizes = await mapConcurrently(files, async (file) => (await text(file))?.size ?? 0);
    return sizes.reduce((sum, lines) => sum + lines, 0);
  };
  return {
    ...parts,
    audit: !parts.ids.base,
    file: (path) => byPath.get(path),
    isProduct: (path) => cached(products, path, () => !isSupportFile(path) && !isRecord(path)),
    text,
    size,
    unchecked,
  };
}

/** The change as the policy sees it: as if the `hidden` paths were not there, and with its records told apart. */
export function narrowChange(change: Change, hidden: Matcher | undefined, isRecord: Matcher): Change {
  if (!hidden) return createChange(change, isRecord);
  // A snapshot that serves twice stays one, so that what is read from it is read once.
  const views = new Map<Snapshot, Snapshot>();
  const view = (snapshot: Snapshot): Snapshot => cached(views, snapshot, () => without(snapshot, hidden));
  const parts = {
    ...change,
    base: view(change.base),
    head: view(change.head),
    rules: view(change.rules),
    files: change.files.filter(({ path }) => !hidden(path)),
    paths: change.paths.filter((path) => !hidden(path)),
  };
  return createChange(parts, isRecord);
}
