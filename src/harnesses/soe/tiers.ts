import type { Finding } from '../../rules/finding.js';
import type { Territory } from '../harness.js';
import type { Floor } from './provenance.js';
import type { Track } from './track.js';

const FULL_TIER_LINES = 300;

/** The tier that the diff calls for, which one complete track in the change must meet. */
export async function floorOf({ points, products }: Territory): Promise<Floor | undefined> {
  const high = (await points()).find(({ impact }) => impact === 'high');
  if (high) return { tier: 'full', because: high.what };
  return products.length ? { tier: 'standard', because: `it changes ${products[0]}` } : undefined;
}

export async function understated({ state, label, territory }: Track, floor: Floor): Promise<Finding[]> {
  if (state.tier === 'full' || floor.tier === 'full') return [];
  const lines = await territory.change.size(territory.products);
  if (lines <= FULL_TIER_LINES) return [];
  return [
    {
      rule: 'evidence/tier-understated',
      at: state.document.at('provenance', 'tier'),
      message: `${label} was not reviewed at tier full, but the change has ${lines} product lines and tier full starts above ${FULL_TIER_LINES}`,
      help: 'Review it at tier full, or split it into smaller tracks.',
    },
  ];
}
