// What a change does to jobs whose checks still run and can still fail.
import type { Change } from '../../../change/change.js';
import { formatOfCi } from '../../../change/ci-paths.js';
import { readWorkflow } from '../../../ci/read.js';
import { groupBy } from '../../../collections.js';
import type { GateFinding } from '../gate-changes.js';
import { judgeMatrix } from './matrix.js';
import { canFail, isCheck, type Run } from './run.js';
import { judgeSummaries } from './summary.js';

/** `runs` are those at the head. */
export async function judgeJobs(change: Change, paths: string[], runs: Run[]): Promise<GateFinding[]> {
  const checks = groupBy(runs, (run) => (isCheck(run) && canFail(run) ? run.gate.id : undefined));
  const findings: GateFinding[] = [];
  for (const path of paths.filter((one) => formatOfCi(one) === 'github')) {
    const { value: before } = await readWorkflow(change.base, path);
    const { value: after } = await readWorkflow(change.head, path);
    if (!before || !after) continue;
    findings.push(...judgeSummaries(before, after, (id) => checks.has(`${path} ${id}`)));
    const oldJobs = new Map(before.jobs.map((job) => [job.id, job]));
    for (const job of after.jobs) {
      const old = oldJobs.get(job.id);
      if (old) findings.push(...judgeMatrix(old, job, checks.get(`${path} ${job.id}`) ?? []));
    }
  }
  return findings;
}
