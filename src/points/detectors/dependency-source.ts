import { type Detector, loaded } from '../detector.js';
import { mayBeManifest } from '../manifests/formats.js';

export const dependencySource: Detector = {
  kind: 'dependency.source',
  impact: 'ordinary',
  reads: mayBeManifest,
  find: loaded(async () => (await import('../manifests/sources.js')).findSources),
};
