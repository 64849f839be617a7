import type { Snapshot } from '../../git/snapshot.js';
import { readEntry } from '../../parse/read.js';
import { wholeFile } from '../../parse/source.js';
import { asFolder, nameOf, resolveInside } from '../../paths.js';
import type { Policy } from '../../policy/policy.js';
import { type SettingsSource, scopesHolding } from '../../settings/source.js';
import type { Harness } from '../harness.js';
import { gate } from './gate.js';
import type { Setup } from './resolve.js';
import { namedIn, section } from './section.js';

const ROOT = 'primitives/';

function setupIn({ file, document, path }: Policy): Setup | undefined {
  const citizen = namedIn(file);
  if (!citizen) return undefined;
  const inside = (written: string | undefined): string | undefined => written && resolveInside('', written);
  return {
    user: inside(citizen.user),
    project: inside(citizen.project),
    session: inside(citizen.session),
    roots: (citizen.roots ?? []).map((root) => asFolder(inside(root) ?? '')),
    env: citizen.env ?? {},
    envAt: (variable) => document?.at('citizen', 'env', variable) ?? wholeFile(path ?? ''),
  };
}

/** With no policy to name them, a root is a primitives folder whose modes carry a schema_version. */
async function setupFound(snapshot: Snapshot, scope: string, base?: Snapshot): Promise<Setup> {
  const modes = (await snapshot.list(`${scope}${ROOT}modes/`)).filter(({ path }) => path.endsWith('.json'));
  const sources = await Promise.all(modes.map((entry) => readEntry(snapshot, entry)));
  const isRoot = sources.some(({ value }) => /"(schema_version|stances)"/.test(value?.text ?? ''));
  const isShipped = ['full.json', 'minimal.json'].every((name) => modes.some(({ path }) => nameOf(path) === name));
  // It is still a root when a change truncates its only mode file, or removes those keys from it.
  const wasRoot = base && modes.length > 0 && (await setupFound(base, scope)).roots.length > 0;
  return { roots: isRoot || wasRoot ? [scope + ROOT] : [], isShipped, env: {}, envAt: wholeFile };
}

const selection: SettingsSource = {
  prefix: 'citizen',
  scopes({ paths, audit }, policies) {
    const setups = policies.flatMap((policy) => setupIn(policy) ?? []);
    if (!setups.length) return scopesHolding(paths, [ROOT]);
    const names = (path: string): boolean =>
      setups.some(
        ({ user, project, session, roots }) =>
          [user, project, session].includes(path) || roots.some((root) => path.startsWith(root)),
      );
    return audit || new Set(policies).size > 1 || paths.some(names) ? [''] : [];
  },
  async resolve(snapshot, scope, policy, base) {
    const { resolveCitizen } = await import('./resolve.js');
    const settings = await resolveCitizen(snapshot, setupIn(policy) ?? (await setupFound(snapshot, scope, base)));
    if (namedIn(policy.file) && policy.path) settings.files.push(policy.path);
    return settings;
  },
};

const GOVERNANCE = '.agent-harness/governance.json';

const governance: SettingsSource = {
  prefix: 'citizen',
  scopes: ({ paths }) => scopesHolding(paths, [GOVERNANCE]),
  resolve: async (snapshot, scope) => (await import('./governance.js')).resolveGovernance(snapshot, scope + GOVERNANCE),
};

export const citizen: Harness = {
  settings: [selection, governance, gate],
  section,
  liveSettings: async () => (await import('./live.js')).resolveLive(),
  owns: (path) => /(^|\/)\.agent-harness\//i.test(path),
};
