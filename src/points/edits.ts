// For detectors that judge each file by what happened to it, and then tell of all those files in one point.
import { type Change, withoutMoved } from '../change/change.js';
import { TextChange } from '../change/text-change.js';
import { groupBy, mapConcurrently, oncePer } from '../collections.js';
import type { FileChange } from '../git/snapshot.js';
import { scanOutComments } from '../parse/blank.js';
import { type Location, type Source, wholeFile } from '../parse/source.js';
import { listOf, plural } from '../words.js';
import { type Detected, isSubmodule } from './detector.js';
import { type Difference, firstDifference, linePieces, type Pieces } from './difference.js';
import { byFiles, MOST_RELATED } from './point.js';

/** What happened to one file. */
export interface Edit {
  path: string;
  /** Follows the path in a sentence: "changes only comments". */
  does: string;
  at?: Location;
  low?: boolean;
  /** Of several files, the one whose edit weighs most is told first. */
  weight?: number;
}

/** The files that are deleted or added with content that also leaves or arrives elsewhere. */
export const movedPaths = oncePer(({ files }: Change): Set<string> => {
  const others = new Set(withoutMoved(files));
  return new Set(files.filter((file) => !others.has(file)).map(({ path }) => path));
});

export function placeOfFile({ path, after }: FileChange): Location {
  return { ...wholeFile(path), ...(!after && { base: true }) };
}

/** The first line that differs, comments aside. Indentation counts in YAML, where it carries the structure. */
export function firstLineDifference(
  text: TextChange,
  normalise: (line: string) => string | undefined = (line) => line,
): Difference | undefined {
  const linesOf = (source: Source | undefined): Pieces => {
    const code = source ? scanOutComments(source) : '';
    const pieces = linePieces(code).flatMap(({ text: line, offset }) => {
      const kept = normalise(line);
      const indent = /\.(ya?ml|py)$/.test(source?.path ?? '') ? offset - code.lastIndexOf('\n', offset) : '';
      return kept === undefined ? [] : { text: line, key: `${indent} ${kept}`, offset };
    });
    return { source, pieces };
  };
  return firstDifference(linesOf(text.before), linesOf(text.after));
}

/**
 * Judges the files whose text can be read. What happened to any other is unknown, so it counts in full.
 * A new file that is among the `renames` is judged as an edit of the old one.
 */
export function editsOf(
  files: FileChange[],
  change: Change,
  judge: (file: FileChange, text: TextChange) => Promise<Omit<Edit, 'path'>> | Omit<Edit, 'path'>,
  renames = new Map<string, Source>(),
): Promise<Edit[]> {
  const origins = new Set([...renames.values()].map(({ path }) => path));
  return mapConcurrently(files, async (file) => {
    if (origins.has(file.path)) return { path: file.path, does: 'only moves', at: placeOfFile(file), low: true };
    const text = await change.text(file);
    const isRead = text && Boolean(text.before) === Boolean(file.before) && Boolean(text.after) === Boolean(file.after);
    const unread = isSubmodule(file) ? 'is a submodule, and points at another commit' : 'changes, and is not text';
    const former = renames.get(file.path);
    const edit: Omit<Edit, 'path'> = isRead
      ? await judge(file, former ? new TextChange(former, text.after) : text)
      : { does: file.after ? unread : 'is deleted' };
    // The line that is shown may be the old file's.
    const does = former && edit.at?.base ? `takes the place of ${former.path}, and ${edit.does}` : edit.does;
    return { path: file.path, ...edit, does, at: edit.at ?? placeOfFile(file) };
  });
}

/** One point for the edits that matter, told by the weightiest, and one for the harmless ones. */
export function pointsForEdits(edits: Edit[]): Detected[] {
  const sorted = edits.toSorted((one, other) => (other.weight ?? 0) - (one.weight ?? 0));
  return [...groupBy(sorted, ({ low = false }) => low)].map(([low, same]) => {
    const [{ path, does, at = wholeFile(path) }, ...others] = same as [Edit, ...Edit[]];
    const files = same.map((edit) => edit.path);
    const more = others.length > 2 ? plural(others.length, 'more file') : listOf(files.slice(1));
    return {
      what: `${path} ${does}${others.length ? ` (with ${more})` : ''}`,
      title: `Change ${listOf(files, 'and', files.length)}`,
      at,
      related: others.slice(0, MOST_RELATED).map((one) => ({ at: one.at ?? wholeFile(one.path), label: one.does })),
      files,
      covers: [byFiles(files)],
      low,
    };
  });
}
