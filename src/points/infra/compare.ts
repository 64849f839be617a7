// Which settings differ between two versions of a file.
import { groupBy, surplus } from '../../collections.js';
import type { Setting } from './setting.js';

/** A setting that is added, removed or changed. */
export interface Shift {
  from?: Setting;
  to?: Setting;
}

function identityOf({ owner, keys, value, when = '' }: Setting): string {
  return [owner, ...keys, value, when].join('\0');
}

/** `module` has all the settings of the changed files among which a setting may move freely, this one included. */
export function shiftsBetween(before: Setting[], after: Setting[], module = { gone: before, come: after }): Shift[] {
  const placeOf = ({ owner, keys }: Setting): string => [owner, ...keys].join('\0');
  const removed = surplus(before, module.come, identityOf);
  const added = surplus(after, module.gone, identityOf);
  const unpaired = groupBy(removed.toReversed(), placeOf);
  const shifts = added.map((to) => ({ from: unpaired.get(placeOf(to))?.pop(), to }));
  return [
    ...shifts,
    ...[...unpaired.values()]
      .flat()
      .reverse()
      .map((from) => ({ from })),
  ];
}
