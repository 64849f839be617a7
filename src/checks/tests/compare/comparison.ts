import type { Change } from '../../../change/change.js';
import type { Pairing } from './pairs.js';
import type { Sources } from './sources.js';
import type { GoneCode } from './subjects.js';
import type { Versions } from './versions.js';

/** The changed test files, read and paired, and the means to look beyond them. */
export interface Comparison extends Pairing {
  change: Change;
  files: Versions[];
  base: Sources;
  head: Sources;
  goneCode(): Promise<GoneCode>;
}
