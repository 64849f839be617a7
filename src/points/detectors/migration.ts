import { type Detector, loaded } from '../detector.js';
import { roleOf } from '../roles.js';

export const migration: Detector = {
  kind: 'migration',
  impact: 'high',
  advice: 'Check it against real data. To correct a migration that has run, add a new one.',
  reads: (path, change) => change.isProduct(path) && roleOf(path) === 'migration',
  find: loaded(async () => (await import('../migrations.js')).findMigrations),
};
