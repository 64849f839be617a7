// Puts together what the readers of gates find. Each is loaded only for a change to a file that it reads.
import type { Change } from '../../change/change.js';
import type { FileChange } from '../../git/snapshot.js';
import { mayConfigureChecks, mayRunChecks } from './files.js';
import type { GateChanges, Review } from './gate-changes.js';
import { onePerDecision } from './merge.js';
import { newSuppressions } from './suppressions.js';

export async function reviewGates(change: Change, suppressing: FileChange[]): Promise<GateChanges> {
  const reviews: Review[] = [];
  if (change.paths.some(mayRunChecks)) reviews.push(await (await import('./runs/review.js')).reviewRuns(change));
  if (change.paths.some(mayConfigureChecks))
    reviews.push(await (await import('./configs/review.js')).reviewConfigs(change));
  const findings = onePerDecision([
    ...(reviews.length ? await (await import('./loosened.js')).weakeningsOf(reviews, change) : []),
    ...reviews.flatMap((review) => review.findings),
    ...(await newSuppressions(suppressing, change)),
  ]);
  return {
    weakenings: findings.flatMap((finding) => ('effect' in finding ? finding : [])),
    exclusions: findings.flatMap((finding) => ('tests' in finding ? finding : [])),
  };
}
