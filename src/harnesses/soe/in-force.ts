import { type Mode, strictestMode } from '../../policy/modes.js';
import type { Assignment } from '../../settings/layers.js';
import type { Territory } from '../harness.js';
import type { State } from './state.js';

/** An audit judges a run by what it recorded for itself. */
export function settingFor(key: string, state: State, { change, settings }: Territory): Assignment {
  return (change.audit ? state.recorded.find((noted) => noted.key === key) : undefined) ?? settings.get(key);
}

export function modeOf(territory: Territory, state?: State): Mode {
  const setting = state ? settingFor('soe.mode', state, territory) : territory.settings.get('soe.mode');
  return strictestMode(setting.value as Mode, territory.policy.file.mode);
}
