import type { Detector } from '../detector.js';
import { roleOf } from '../roles.js';

export const payment: Detector = {
  kind: 'payment',
  impact: 'high',
  advice: 'Check who pays what now.',
  reads: (path, change) => change.isProduct(path) && roleOf(path) === 'payment',
  find: async (files, change) => (await import('../logic/find.js')).findLogic('payment', files, change),
};
