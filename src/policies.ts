// Reads policies. This stands above the rules, detectors and harnesses because a policy names all three.
import { relative } from 'node:path';
import type { Change } from './change/change.js';
import { cached } from './collections.js';
import { type Facts, factsOf, type Given, knownSettings } from './facts/facts.js';
import { DISK, diskAt } from './git/disk.js';
import type { Snapshot } from './git/snapshot.js';
import { HARNESSES } from './harnesses/index.js';
import { withSlashes } from './paths.js';
import { DETECTORS } from './points/detectors/index.js';
import type { Policies, Policy } from './policy/policy.js';
import { misplacedPolicyNotes, namedPolicy, policiesAround, policyAt } from './policy/read.js';
import type { Vocabulary } from './policy/vocabulary.js';
import { RULES } from './rules/index.js';
import { isWithin } from './settings/scale.js';

export const VOCABULARY: Vocabulary = {
  rules: RULES,
  kinds: DETECTORS,
  sections: HARNESSES.flatMap(({ section }) => section ?? []),
  settings: (policy) => knownSettings(policy, VOCABULARY),
};

export function readPolicy(snapshot: Snapshot): Promise<Policy> {
  return policyAt(snapshot, VOCABULARY);
}

export function readPolicyFile(path: string): Promise<Policy> {
  return namedPolicy(path, VOCABULARY, DISK);
}

/** Its path becomes one from the repository's `root`, as every path in a report is. */
export async function readOrgPolicy(path: string | undefined, root: string): Promise<Policy | undefined> {
  return path === undefined ? undefined : namedPolicy(withSlashes(relative(root, path)), VOCABULARY, diskAt(root));
}

export interface FactOptions extends Given {
  /** Stands in for the base's policy. */
  policy?: Policy;
  /** A floor under the repository's policy. */
  orgPolicy?: Policy;
}

async function withFloor(policies: Policies, given: Policy, change: Change): Promise<Policies> {
  // A change cannot set its own rules, even where the organisation's file lies in the repository that it edits.
  const path = given.path as string;
  const org = change.file(path)?.before ? await namedPolicy(path, VOCABULARY, change.rules) : given;
  const [{ applyFloor }, known] = await Promise.all([
    import('./policy/floor.js'),
    org.require.length ? knownSettings(org, VOCABULARY) : undefined,
  ]);
  // Equal policies stay one object, which is how readers see that the change left the policy alone.
  const results = new Map<Policy, Promise<Policy>>();
  const floored = (own: Policy): Promise<Policy> =>
    cached(results, own, () =>
      applyFloor(own, org, VOCABULARY, (key, value, bound) => {
        const scale = known?.find(key)?.scale;
        return scale !== undefined && isWithin(scale, { value }, bound);
      }),
    );
  const { rules, before, after } = policies;
  return { rules: await floored(rules), before: await floored(before), after: await floored(after) };
}

/** Reads the policies around a change, and nothing else yet. */
export async function openFacts(change: Change, options: FactOptions = {}): Promise<Facts> {
  const own = await policiesAround(change, VOCABULARY, options.policy);
  const policies = options.orgPolicy ? await withFloor(own, options.orgPolicy, change) : own;
  const facts = factsOf(change, policies, VOCABULARY, options);
  if (!options.policy) for (const note of misplacedPolicyNotes(change)) facts.change.unchecked.add(note);
  return facts;
}
