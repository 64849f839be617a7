import { type Detector, loaded } from '../detector.js';
import { mayBeManifest } from '../manifests/formats.js';

export const dependencyAdded: Detector = {
  kind: 'dependency.added',
  impact: 'ordinary',
  reads: mayBeManifest,
  find: loaded(async () => (await import('../manifests/added.js')).findAdded),
};
