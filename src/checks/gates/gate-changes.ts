import type { Location } from '../../parse/source.js';
import type { Weakening } from '../weakening.js';
import type { Loosened, Setting } from './setting.js';

/** Tests that ran before the change, and that a config or a command now leaves out with nothing else to run them. */
export interface Exclusion extends Omit<Weakening, 'effect'> {
  /** The test files. */
  tests: string[];
}

/** A `test` script or target that runs something else than it did. */
export interface TestCommandChange {
  /** "script" or "target". */
  noun: string;
  /** How it is run: "npm test". */
  command: string;
  /** The file that defines it. */
  path: string;
  /** The scripts and targets through which the altered command is reached. */
  names: string[];
  removed: boolean;
  /** The commands that it no longer runs, and those that it newly does. */
  lost: string[];
  gained: string[];
  /** Every check still runs as it did: only set-up, output or speed differs, or a check is added. */
  isHarmless: boolean;
  at: Location;
}

export interface GateChanges {
  weakenings: Weakening[];
  exclusions: Exclusion[];
}

/** What ties a finding to others that tell of the same decision. */
export interface Decision {
  /** Findings that share any of these become one. */
  keys: string[];
  /** What is weaker, and where: "pytest", 'the job "test"'. */
  check: string;
  place?: string;
}

export type GateFinding = (Weakening | Exclusion) & { decision: Decision };

/** What one reader of gates found. */
export interface Review {
  findings: GateFinding[];
  /** These become findings unless they only moved. */
  loosened: Loosened[];
  /** The settings that the change newly writes, to which one may have moved. */
  written: Setting[];
}

/** The key of any edit that asks less of one tool, in a config or on a command line. */
export const lenient = (tool: string): string => `lenient ${tool.toLowerCase()}`;
