import type { Detector } from '../detector.js';
import { roleOf } from '../roles.js';

export const auth: Detector = {
  kind: 'auth',
  impact: 'high',
  advice: 'Check who gets in now, and to what.',
  reads: (path, change) => roleOf(path) === 'auth' && change.isProduct(path),
  find: async (files, change) => (await import('../logic/find.js')).findLogic('auth', files, change),
};
