import { agentSettings } from '../agents/index.js';
import { type Change, narrowChange } from '../change/change.js';
import { railcheckStep } from '../checks/railcheck-step/index.js';
import { EMPTY_SNAPSHOT } from '../git/snapshot.js';
import type { Harness } from '../harnesses/harness.js';
import { harnessesOf } from '../harnesses/index.js';
import { type LogPaths, logPaths } from '../logs/files.js';
import { DEFAULT_POLICY, POLICY_PATHS, type Policies, type Policy } from '../policy/policy.js';
import type { Vocabulary } from '../policy/vocabulary.js';
import type { KnownSettings } from '../settings/policy.js';
import type { SettingsSource } from '../settings/source.js';

/** What the user said of a change, beyond what git holds. */
export interface Given {
  /** Treats the change as an agent's, marked or not. */
  agent?: boolean;
  /** CI's own results for the head. Relative globs start from `folder`. */
  testReports?: { globs: string[]; folder: string };
}

/**
 * What every fact is read from. A fact is a function of this object, such as `runsOf(facts)`. It is read when a
 * rule first asks for it, and only once.
 */
export interface Facts {
  /** Without the paths that the policy ignores. */
  change: Change;
  /** The policy that judges the change. */
  policy: Policy;
  policies: Policies;
  harnesses: Harness[];
  settingsSources: SettingsSource[];
  logPaths: LogPaths;
  given: Given;
}

type Names = Omit<Vocabulary, 'settings'>;

function policySource(names: Names): SettingsSource {
  return {
    prefix: 'railcheck',
    scopes: (change, [before, after]) => (change.audit || before !== after ? [''] : []),
    async resolve(_snapshot, _scope, policy) {
      const { policySettings } = await import('../settings/policy.js');
      return policySettings(policy, names, policy.require.length ? await knownSettings(policy, names) : undefined);
    },
  };
}

function settingsSourcesOf(policy: Policy, names: Names): SettingsSource[] {
  return [
    policySource(names),
    ...harnessesOf(policy).flatMap(({ settings }) => settings),
    ...agentSettings,
    railcheckStep,
  ];
}

/** The defaults of every setting that there is under a policy. */
export async function knownSettings(policy: Policy, names: Names): Promise<KnownSettings> {
  const all = await Promise.all(
    settingsSourcesOf(policy, names).map((source) => source.resolve(EMPTY_SNAPSHOT, '', DEFAULT_POLICY)),
  );
  return {
    keys: all.flatMap((settings) => settings.keys()),
    find: (key) => all.map((settings) => settings.find(key)).find(Boolean),
  };
}

export function logPathsOf(policy: Policy): LogPaths {
  return logPaths(
    policy,
    harnessesOf(policy).flatMap(({ runLogs }) => runLogs ?? []),
  );
}

export function factsOf(whole: Change, policies: Policies, names: Names, given: Given = {}): Facts {
  const policy = policies.rules;
  const harnesses = harnessesOf(policy);
  const logs = logPathsOf(policy);
  const isRecord = (path: string): boolean =>
    logs.isLog(path) || POLICY_PATHS.some((one) => one === path) || harnesses.some(({ owns }) => owns?.(path));
  return {
    change: narrowChange(whole, policy.ignores, isRecord),
    policy,
    policies,
    harnesses,
    settingsSources: settingsSourcesOf(policy, names),
    logPaths: logs,
    given,
  };
}
