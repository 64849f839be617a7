import { groupBy, unique } from '../../collections.js';
import { plural } from '../../words.js';
import type { Weakening } from '../weakening.js';

/** A change that weakens several tests mostly does so for one reason. It gets one finding for each effect. */
export function toldTogether(weakenings: Weakening[]): Weakening[] {
  return [...groupBy(weakenings, ({ effect }) => effect).values()].map((same) => {
    const [first, ...others] = same as [Weakening, ...Weakening[]];
    if (!others.length) return first;
    const paths = unique(same.map(({ at }) => at.path));
    const where = paths.length > 1 ? `${paths.length} files` : 'this file';
    return {
      ...first,
      what: `${first.what} (with ${plural(others.length, 'more weakened test')}, in ${where})`,
      others,
      files: unique([...paths, ...same.flatMap(({ files = [] }) => files)]),
    };
  });
}
