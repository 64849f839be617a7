// What a change does to the gates: the commands that run the checks, and the settings that make them strict.
import type { Change } from '../../change/change.js';
import { oncePer } from '../../collections.js';
import { mayConfigureChecks, mayRunChecks } from './files.js';
import type { GateChanges, Review, TestCommandChange } from './gate-changes.js';
import { onePerDecision } from './merge.js';
import { newSuppressions } from './suppressions.js';

export { mayHoldGates } from './files.js';

/** Each reader is loaded only for a change to a file that it reads. */
export const readGateChanges = oncePer(async (change: Change): Promise<GateChanges> => {
  const touches = (test: (path: string) => boolean): boolean => change.files.some(({ path }) => test(path));
  const reviews: Review[] = [];
  if (touches(mayRunChecks)) reviews.push(await (await import('./runs/review.js')).reviewRuns(change));
  if (touches(mayConfigureChecks)) reviews.push(await (await import('./configs/review.js')).reviewConfigs(change));
  const loosened = reviews.length ? await (await import('./loosened.js')).weakeningsOf(reviews, change) : [];
  const found = [...loosened, ...reviews.flatMap((review) => review.findings), ...(await newSuppressions(change))];
  const findings = onePerDecision(found);
  return {
    weakenings: findings.flatMap((finding) => ('effect' in finding ? finding : [])),
    exclusions: findings.flatMap((finding) => ('tests' in finding ? finding : [])),
  };
});

export const readTestCommandChanges = oncePer(async (change: Change): Promise<TestCommandChange[]> => {
  return (await import('./runs/test-command.js')).testCommandChanges(change);
});
