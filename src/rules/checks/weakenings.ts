import type { Weakening } from '../../checks/weakening.js';
import type { Facts } from '../../facts/facts.js';
import { weakeningsOf } from '../../facts/weakenings.js';
import type { Violation } from '../finding.js';

/** Each shows the line as it is and as it was, and leads with restoring the check. */
export async function violationsWith(effect: Weakening['effect'], facts: Facts): Promise<Violation[]> {
  return (await weakeningsOf(facts))
    .filter((weakening) => weakening.effect === effect)
    .map(({ what, restore, at, before, repeats = [], others = [], files }) => ({
      at,
      files,
      message: what,
      help: restore,
      related: [
        ...(before ? [{ at: before, label: 'is the check as it was' }] : []),
        ...repeats.map((line) => ({ at: line, label: 'has the same edit' })),
        ...others.map((other) => ({ at: other.at, label: `is where ${other.what}` })),
      ],
    }));
}
