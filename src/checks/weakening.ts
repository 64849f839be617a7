import type { Location } from '../parse/source.js';

/** One way in which a change makes the repository's checks prove less, in a test or in what runs the tests. */
export interface Weakening {
  /** `bypassed`: the check can no longer fail as it did, and the signal is exact. `weakened`: it proves less. */
  effect: 'bypassed' | 'weakened';
  /** A clause: 'the test "adds tax" can no longer fail: its assertions are constant'. */
  what: string;
  /** The line at the head. Where nothing is left of it, the nearest place. */
  at: Location;
  /** The line at the base. */
  before?: Location;
  /** Other lines that were edited in the same way. */
  repeats?: Location[];
  /** Further weakenings that are told in the same finding. */
  others?: Weakening[];
  /** The honest way out, as a sentence: "Restore the assertion on total(cart)." */
  restore: string;
  /** Further files whose content it rests on, such as a helper or a script. */
  files?: string[];
}
