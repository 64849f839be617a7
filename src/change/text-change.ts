import { once } from '../collections.js';
import type { FileChange, Snapshot, TreeEntry } from '../git/snapshot.js';
import { Source } from '../parse/source.js';
import { countOf } from '../words.js';

/** Product files are never an error. Past this size they are listed as not read. */
export const MAX_PRODUCT_MIB = 64;
/** git's own test for a binary file: a NUL byte near the start. */
const BINARY_PROBE = 8000;

function linesOf(source: Source | undefined): string[] {
  return source?.text ? source.text.replace(/\n$/, '').split('\n') : [];
}

function countLines({ text }: Source): number {
  return countOf('\n', text) + (text && !text.endsWith('\n') ? 1 : 0);
}

/**
 * Both versions of a text file. Lines are compared as multisets: that takes linear time, no git config or
 * attribute can sway it, and a line that only moved within its file is not a change.
 */
export class TextChange {
  constructor(
    readonly before: Source | undefined,
    readonly after: Source | undefined,
  ) {}

  private readonly difference = once(() => {
    const [old, now] = [linesOf(this.before), linesOf(this.after)];
    let start = 0;
    while (start < old.length && old[start] === now[start]) start++;
    while (old.length > start && now.length > start && old.at(-1) === now.at(-1)) {
      old.pop();
      now.pop();
    }
    const spare = new Map<string, number>();
    for (const line of old.slice(start)) spare.set(line, (spare.get(line) ?? 0) + 1);
    const added = new Set<number>();
    for (let index = start; index < now.length; index++) {
      const count = spare.get(now[index] as string);
      if (count) spare.set(now[index] as string, count - 1);
      else added.add(index + 1);
    }
    return { added, removed: old.length - now.length + added.size };
  });

  /** Whether a 1-based line of `after` is new. */
  isAdded(line: number): boolean {
    return !this.before || this.difference().added.has(line);
  }

  /** Added plus removed lines. */
  get size(): number {
    if (this.before && this.after) return this.difference().added.size + this.difference().removed;
    const only = this.before ?? this.after;
    return only ? countLines(only) : 0;
  }
}

/** A version that is binary or no regular file counts as absent. Undefined when one is too large to read. */
export async function readTextChange(
  file: FileChange,
  base: Snapshot,
  head: Snapshot,
): Promise<TextChange | undefined> {
  const read = async (snapshot: Snapshot, entry: TreeEntry | undefined): Promise<Source | undefined | null> => {
    if (entry?.kind !== 'file') return undefined;
    const bytes = await snapshot.read(entry, MAX_PRODUCT_MIB * 2 ** 20);
    if (!bytes) return null;
    return bytes.subarray(0, BINARY_PROBE).includes(0)
      ? undefined
      : new Source(file.path, String(bytes), snapshot.side);
  };
  const [before, after] = await Promise.all([read(base, file.before), read(head, file.after)]);
  return before === null || after === null ? undefined : new TextChange(before, after);
}
