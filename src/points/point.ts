import type { Subject } from '../logs/coverage.js';
import type { Location } from '../parse/source.js';
import type { Impact } from '../policy/modes.js';

/** A finding shows no more places than this. Its `files` are never cut. */
export const MOST_RELATED = 20;

/** Something in an agent's change that someone must have decided. */
export interface Point {
  /** Such as "dependency.added". */
  kind: string;
  impact: Impact;
  /** A clause that a finding can start with: "package.json adds the dependency p-retry". */
  what: string;
  /** A title for the entry that would cover it, naming every subject: "Add p-retry". */
  title: string;
  /** The honest way out, where there is a better one than to log it or have it approved. */
  advice?: string;
  at: Location;
  /** Other places where the same decision shows. */
  related?: { at: Location; label: string }[];
  /** The files that it is about. */
  files: string[];
  /** Entries cover the point when, between them, they name every subject of one of these lists. */
  covers: Subject[][];
}

/** An entry has to name each of the files, or the nearest folder that holds them all. */
export function byFiles(files: string[]): Subject[] {
  return files.map((file) => ({ file, among: files }));
}
