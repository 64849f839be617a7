import { readGateChanges } from '../checks/gates/index.js';
import { readTestChanges, toldTogether } from '../checks/tests/index.js';
import type { Weakening } from '../checks/weakening.js';
import { oncePer } from '../collections.js';
import { agentWorkOf } from './agent.js';
import type { Facts } from './facts.js';

/** The ways in which an agent's files make the repository's checks prove less. A person's change has none. */
export const weakeningsOf = oncePer(async (facts: Facts): Promise<Weakening[]> => {
  const work = await agentWorkOf(facts);
  if (!work) return [];
  const own = new Set(work.paths);
  const [tests, gates] = await Promise.all([readTestChanges(facts.change), readGateChanges(facts.change)]);
  const isOwn = ({ at, files = [] }: Weakening): boolean => [at.path, ...files].some((path) => own.has(path));
  return [...toldTogether(tests.weakenings.filter(isOwn)), ...gates.weakenings.filter(isOwn)];
});
