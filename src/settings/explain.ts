import { hidePaths } from '../change/change.js';
import { openAudit } from '../change/open.js';
import type { Repository } from '../git/repository.js';
import { RUNNERS } from '../harnesses/index.js';
import { readPolicy, SETTINGS_SOURCES } from '../policy/read.js';
import type { Settings } from './layers.js';

export interface Explained {
  scope: string;
  settings: Settings;
  /** False for the defaults of a harness that the repository does not use. */
  inUse: boolean;
}

/** The effective settings of every harness, and of railcheck's own policy. */
export async function explainAll(repo: Repository, revision: string | undefined): Promise<Explained[]> {
  const whole = await openAudit(repo, revision);
  const policy = await readPolicy(whole.head);
  const tree = policy.ignores ? hidePaths(whole, policy.ignores) : whole;
  const bySource = await Promise.all(
    SETTINGS_SOURCES.map(async (source) => {
      const scopes = await source.scopes(tree, [policy, policy]);
      // A harness with runs, and railcheck itself, are in use on their defaults alone.
      const needsNoFile = source.prefix === 'railcheck' || RUNNERS.some(({ settings }) => settings === source);
      return Promise.all(
        (scopes.length ? scopes : ['']).map(async (scope): Promise<Explained> => {
          const settings = await source.resolve(tree.head, scope, policy);
          return { scope, settings, inUse: scopes.length > 0 && (needsNoFile || settings.files.length > 0) };
        }),
      );
    }),
  );
  return bySource.flat();
}
