import { oncePer } from '../collections.js';
import type { Problem } from '../parse/problem.js';
import { mayBeManifest } from '../points/manifests/formats.js';
import { undecodableCode } from '../points/undecodable.js';
import { agentWorkOf } from './agent.js';
import type { Facts } from './facts.js';
import { logsOf } from './logs.js';
import { settingsChangesOf } from './settings.js';

/** The manifests, tests and scripts that an agent leaves so that nothing in them can be checked. */
async function leftUnreadable(facts: Facts): Promise<Problem[]> {
  const files = (await agentWorkOf(facts))?.files ?? [];
  if (!files.length) return [];
  const hasManifest = files.some(({ path }) => mayBeManifest(path));
  const manifests = hasManifest ? await import('../points/manifests/read.js') : undefined;
  return [
    ...((await manifests?.manifestProblems(files, facts.change)) ?? []),
    ...(await undecodableCode(files, facts.change)),
  ];
}

/** What is wrong with the policy, the settings, the logs and an agent's files. Each run has problems of its own. */
export const problemsOf = oncePer(async (facts: Facts): Promise<Problem[]> => {
  const { policy, policies } = facts;
  const [settings, logs, left] = await Promise.all([
    settingsChangesOf(facts),
    logsOf(facts).changes(),
    leftUnreadable(facts),
  ]);
  return [
    // A broken policy that the change edits is judged as it is at the head, among the settings.
    ...(policies.after === policy ? policy.problems : []),
    ...settings.flatMap(({ problems }) => problems),
    ...logs.problems,
    ...left,
  ];
});
