import { type Detector, loaded } from '../detector.js';
import { manifestFormatOf } from '../manifests/formats.js';

export const dependencyScript: Detector = {
  kind: 'dependency.script',
  impact: 'ordinary',
  reads: (path) => manifestFormatOf(path) !== undefined,
  find: loaded(async () => (await import('../manifests/scripts.js')).findScripts),
};
