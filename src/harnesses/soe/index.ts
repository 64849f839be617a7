import { tableSource } from '../../settings/table.js';
import type { Harness } from '../harness.js';
import { MARKER, SOE_CONFIG } from './config.js';
import { modeOf, readTracks } from './runs.js';

const settings = tableSource(SOE_CONFIG);

export const soe: Harness = {
  settings: [settings],
  runner: {
    marker: MARKER,
    unit: 'track',
    settings,
    readRuns: readTracks,
    mode: (territory) => modeOf(territory),
    unattended: (inForce) => [inForce.get('soe.mode')].find(({ value }) => value !== 'interactive'),
    noRunHelp: async (scope) => ({
      help: `Do the work in a track, and commit its folder under ${scope}${MARKER}tracks/.`,
    }),
  },
};
