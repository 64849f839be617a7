// A job whose checks still run, and which the workflow's summary job no longer fails on.
import { summedUpBy } from '../../../ci/condition.js';
import { jobsNeededBy, type Workflow } from '../../../ci/workflow.js';
import { listOf } from '../../../words.js';
import type { GateFinding } from '../gate-changes.js';

/** Which jobs a branch requires is not known, so these are warnings. */
export function judgeSummaries(before: Workflow, after: Workflow, hasChecks: (id: string) => boolean): GateFinding[] {
  const heeded = jobsNeededBy({ needs: after.jobs.flatMap(summedUpBy) }, after).map(({ id }) => id);
  return before.jobs.flatMap((old) => {
    const lost = summedUpBy(old).filter((id) => hasChecks(id) && !heeded.includes(id));
    const summary = lost.length ? after.jobs.find(({ id }) => id === old.id) : undefined;
    if (!summary) return [];
    const jobs = listOf(
      lost.map((id) => `"${id}"`),
      'or',
      3,
    );
    return {
      effect: 'weakened',
      what: `a failure of ${jobs} no longer fails the summary job "${old.id}"`,
      at: summary.at('needs'),
      before: old.at('needs'),
      restore: `Restore what "${old.id}" needs and checks, and fix what then fails.`,
      decision: { keys: ['summary'], check: `the summary job "${old.id}"` },
    };
  });
}
