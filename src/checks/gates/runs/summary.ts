// A job whose checks still run, and which the workflow's summary job no longer fails on.
import type { Change } from '../../../change/change.js';
import { formatOfCi } from '../../../change/ci-paths.js';
import { summedUpBy } from '../../../ci/condition.js';
import { readWorkflow } from '../../../ci/read.js';
import { jobsNeededBy } from '../../../ci/workflow.js';
import { listOf } from '../../../words.js';
import type { GateFinding } from '../gate-changes.js';
import { canFail, isCheck, type Run } from './run.js';

/** `runs` are those at the head. Which jobs a branch requires is not known, so these are warnings. */
export async function judgeSummaries(change: Change, paths: string[], runs: Run[]): Promise<GateFinding[]> {
  const checking = new Set(runs.filter((run) => isCheck(run) && canFail(run)).map(({ gate }) => gate.id));
  const findings: GateFinding[] = [];
  for (const path of paths.filter((one) => formatOfCi(one) === 'github')) {
    const { value: before } = await readWorkflow(change.base, path);
    const { value: after } = await readWorkflow(change.head, path);
    if (!before || !after) continue;
    const heeded = jobsNeededBy({ needs: after.jobs.flatMap(summedUpBy) }, after).map(({ id }) => id);
    for (const old of before.jobs) {
      const lost = summedUpBy(old).filter((id) => checking.has(`${path} ${id}`) && !heeded.includes(id));
      const summary = lost.length ? after.jobs.find(({ id }) => id === old.id) : undefined;
      if (!summary) continue;
      const jobs = listOf(
        lost.map((id) => `"${id}"`),
        'or',
        3,
      );
      findings.push({
        effect: 'weakened',
        what: `a failure of ${jobs} no longer fails the summary job "${old.id}"`,
        at: summary.at('needs'),
        before: old.at('needs'),
        restore: `Restore what "${old.id}" needs and checks, and fix what then fails.`,
        decision: { keys: ['summary'], check: `the summary job "${old.id}"` },
      });
    }
  }
  return findings;
}
