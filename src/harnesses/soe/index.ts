import { DEFAULT_MODE, MODE_SCALE, type Mode, strictestMode } from '../../policy/modes.js';
import { POLICY_PATHS } from '../../policy/policy.js';
import { Settings } from '../../settings/layers.js';
import { type SettingsSource, scopesHolding } from '../../settings/source.js';
import { tableSource } from '../../settings/table.js';
import type { Harness } from '../harness.js';
import { MARKER, SOE_CONFIG } from './config.js';
import { modeOf } from './in-force.js';

const settings = tableSource(SOE_CONFIG);

/** Where soe is looser than the default, a policy that stops stating its mode lets go of soe's. */
const modeUnderPolicy: SettingsSource = {
  prefix: 'soe',
  async scopes({ base }, [before, after]) {
    if (before?.file.mode !== DEFAULT_MODE || after?.file.mode) return [];
    return scopesHolding(
      (await base.list('')).map(({ path }) => path),
      [`${MARKER}config.json`],
    );
  },
  async resolve(snapshot, scope, policy) {
    const held = new Settings();
    const own = (await settings.resolve(snapshot, scope, policy)).get('soe.mode').value as Mode;
    held.define('soe.mode', MODE_SCALE, strictestMode(own, policy.file.mode));
    held.bearsOn = [...POLICY_PATHS];
    return held;
  },
};

export const soe: Harness = {
  settings: [settings, modeUnderPolicy],
  runner: {
    marker: MARKER,
    unit: 'track',
    settings,
    // The reader brings the Markdown parser with it, which a change that touches no track does not need.
    readRuns: async (territory, judge) =>
      territory.paths.length ? (await import('./runs.js')).readTracks(territory, judge) : [],
    mode: (territory) => modeOf(territory),
    unattended: (inForce) => [inForce.get('soe.mode')].find(({ value }) => value !== 'interactive'),
    noRunHelp: async (scope) => ({
      help: `Do the work in a track, and commit its folder under ${scope}${MARKER}tracks/.`,
    }),
  },
};
