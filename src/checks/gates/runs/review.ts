// Compares the checks that run before and after a change.
import type { Change } from '../../../change/change.js';
import { settingsAround } from '../configs/read.js';
import type { Review } from '../gate-changes.js';
import { isFloor } from '../setting.js';
import { sidesOf } from '../sides.js';
import { allRunsOf, expanderOf, ownRunsOf, pathsThatRun } from './all-runs.js';
import { Comparison } from './comparison.js';
import { judgeCoverage, judgeSelect, loosenedInRun } from './flags.js';
import { loosenedFloors } from './floors.js';
import type { Runs } from './gates.js';
import { judgeGone } from './gone.js';
import { judgeJobs } from './jobs.js';
import { judgeMuted, judgeUnreached } from './muted.js';
import { kindOfName } from './names.js';
import { judgeNarrowed } from './narrowed.js';
import { canFail, type Gate, isCheck, placesOf, REACH, type Run } from './run.js';
import { settingsOf } from './scope.js';
import { RAILCHECK } from './tools.js';

/** Other tasks and scripts matter only where CI or a hook calls them. */
function isRelied({ kind, name = '' }: Gate): boolean {
  return (
    kind === 'ci' ||
    kind === 'hook' ||
    Boolean(kindOfName(name)) ||
    /^(ci|build|pre-?(commit|push)|coverage)$/.test(name)
  );
}

/** Whether a failure of it stood for something that someone would miss. */
async function counts(change: Change, run: Run, heir: Run | undefined): Promise<boolean> {
  if (!isCheck(run) || !canFail(run) || run.tool === RAILCHECK) return false;
  if (run.reach === REACH.byHand && run.tool.kind !== 'test') return false;
  // Jobs that release or deploy have many steps that are named like checks, and no pull request waits for them.
  if (run.reach === REACH.afterMerge && run.tool.guessed && run.tool.kind !== 'audit' && !heir?.mute) return false;
  // A script that nothing calls is someone's aid, which may come and go.
  if (run.gate.kind === 'script' && (!heir || run.tool.promised)) return false;
  return (
    run.tool.kind !== 'coverage' || [...settingsOf(run), ...(await settingsAround(change, run.folder))].some(isFloor)
  );
}

async function judge(comparison: Comparison, matters: (gate: Gate) => boolean): Promise<Review> {
  const review: Review = {
    findings: [],
    loosened: [],
    written: [...comparison.pairs.fresh].filter(canFail).flatMap(settingsOf),
  };
  for (const [old, heir] of comparison.pairs.altered) {
    if (!matters(old.gate)) continue;
    // A build is no check by itself, though its flags can turn one off.
    if (heir && !isCheck(old) && canFail(old)) review.loosened.push(...(await loosenedInRun(comparison, old, heir)));
    if (!(await counts(comparison.change, old, heir))) continue;
    if (heir?.mute) review.findings.push(...(await judgeMuted(comparison, old, heir, heir.mute)));
    else if (!heir || !canFail(heir)) review.findings.push(...(await judgeGone(comparison, old)));
    else if (heir.reach < old.reach) review.findings.push(...(await judgeUnreached(comparison, old, heir)));
    else {
      review.findings.push(
        ...(await judgeNarrowed(comparison, old, heir)),
        ...(await judgeCoverage(comparison, old, heir)),
        ...(await judgeSelect(comparison, old, heir)),
      );
      review.loosened.push(...(await loosenedInRun(comparison, old, heir)));
    }
  }
  return review;
}

/** Says so where the change leaves a script unreadable in a gate that had checks. */
function noteUnread({ change, pairs }: Comparison, before: Runs): void {
  const hadChecks = new Set(before.runs.filter(isCheck).map(({ gate }) => gate.id));
  const wasUnread = new Set(before.runs.filter(({ isUnread }) => isUnread).map(({ gate }) => gate.id));
  for (const run of pairs.fresh) {
    const { id, label } = run.gate;
    if (run.isUnread && (hadChecks.has(id) || wasUnread.has(id)))
      change.unchecked.add(
        `Whether checks can still fail ${label}: a script in ${placesOf(run)[0]?.path} cannot be read in full.`,
      );
  }
}

export async function reviewRuns(change: Change): Promise<Review> {
  const paths = await pathsThatRun(change);
  if (!paths.length) return { findings: [], loosened: [], written: [] };
  const floors = await loosenedFloors(change, paths);
  const { base, head } = sidesOf(change);
  const expanders = [await expanderOf(base), await expanderOf(head)] as const;
  const before = await ownRunsOf(base);
  const own = new Comparison(change, before, await ownRunsOf(head));
  noteUnread(own, before);
  // What a task or a script loses matters only with the gates that call it in view.
  const altersTask = [...own.pairs.altered.keys()].some((run) => isCheck(run) && run.gate.name !== undefined);
  let review = altersTask ? undefined : await judge(own, () => true);
  if (!review || review.findings.length || review.loosened.length) {
    review = await judge(new Comparison(change, await allRunsOf(base), await allRunsOf(head)), isRelied);
  }
  if (expanders.some(({ isExhausted }) => isExhausted)) {
    change.unchecked.add('Whether checks still run: the workflows and scripts call too many commands to follow.');
    return { findings: [], loosened: floors, written: [] };
  }
  const findings = [...review.findings, ...(await judgeJobs(change, paths, own.after.runs))];
  return { ...review, findings, loosened: [...review.loosened, ...floors] };
}
