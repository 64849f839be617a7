import { type Detector, loaded } from '../detector.js';
import { roleOf } from '../roles.js';

export const infrastructure: Detector = {
  kind: 'infrastructure',
  impact: 'high',
  advice: 'Check what deploying it would change.',
  reads: (path, change) => change.isProduct(path) && roleOf(path) === 'infrastructure',
  find: loaded(async () => (await import('../infra/find.js')).findInfrastructure),
};
