import { ranked } from '../settings/scale.js';

/** Strictest first. */
export const MODES = ['interactive', 'autonomous-guardrailed', 'fully-agentic'] as const;
export type Mode = (typeof MODES)[number];
export const DEFAULT_MODE: Mode = 'autonomous-guardrailed';
export const MODE_SCALE = ranked(...MODES);

/** What a decision point needs. A cap that was reached is of high impact. */
export const NEEDS = {
  interactive: { ordinary: 'approval', high: 'approval' },
  'autonomous-guardrailed': { ordinary: 'entry', high: 'approval' },
  'fully-agentic': { ordinary: 'entry', high: 'entry' },
} as const;

/** The stricter of the modes that are stated. */
export function strictestMode(...stated: (Mode | undefined)[]): Mode {
  return MODES.find((mode) => stated.includes(mode)) ?? DEFAULT_MODE;
}
