import type { Change } from '../change/change.js';
import type { FileChange } from '../git/snapshot.js';
import type { Impact } from '../policy/modes.js';
import type { Point } from './point.js';

/** A point as a detector sees it. The kind and the impact are filled in from the detector and the policy. */
export interface Detected extends Omit<Point, 'kind' | 'impact'> {
  /** This one is harmless, unlike most of its kind, and is only listed. */
  low?: boolean;
}

/** Finds one kind of decision point. */
export interface Detector {
  kind: string;
  /** Unless the policy sets another. */
  impact: Impact;
  /** What to check before it is approved or logged, unless a point has advice of its own. */
  advice?: string;
  /** Tells by its path a file that may hold such a point. A submodule's path ends in "/". */
  reads(path: string, change: Change): boolean;
  /**
   * `files` are the ones to judge: at least one, each read by this detector. They may be only a part of
   * `change`, which is there so that a move from elsewhere is seen.
   */
  find(files: FileChange[], change: Change): Detected[] | Promise<Detected[]>;
}

export function isSubmodule({ before, after }: FileChange): boolean {
  return (after ?? before)?.kind === 'submodule';
}

/** A `find` whose code loads only once a change has a file for it. */
export function loaded(load: () => Promise<Detector['find']>): Detector['find'] {
  return async (files, change) => (await load())(files, change);
}
