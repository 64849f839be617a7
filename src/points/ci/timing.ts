// Changes to when a privileged job runs.
import { outlastsNeeds } from '../../ci/condition.js';
import { jobsNeededBy, type Trigger } from '../../ci/workflow.js';
import { globCovers } from '../../glob.js';
import { valueAt } from '../../parse/document.js';
import { listOf, quote } from '../../words.js';
import { namesPublishing } from './commands.js';
import { describeEdit, isNarrowed, TRUST, termsOnlyIn } from './conditions.js';
import type { RunJob, RunStep, Trait } from './jobs.js';
import {
  describeSecret,
  doesPublish,
  doesRelease,
  has,
  hasMajorPower,
  isKeptFrom,
  OPEN_TRIGGERS,
  powersOf,
  publishingSteps,
} from './powers.js';

/** These run a branch's own code with the job's secrets. A fork's pull request gets none. */
const BRANCH_EVENTS = ['push', 'pull_request'];
/** Only someone who can already push starts a job by these. */
const TRUSTED_EVENTS = ['workflow_dispatch', 'merge_group', 'schedule', 'release'];
/** A term about who may start a job, unless it only leaves out a bot. */
const WHO = /^(?!.*\[bot\]).*(actor|\.login|association)/;
/** These come only after a pull request or an issue was opened, and bring no new code or text. */
const LATER_TYPES = ['reopened', 'ready_for_review', 'closed', 'unlabeled'];
/** Comparing each step's condition with every other's would take too long in a huge job. */
const MOST_COMPARED = 20;
const GITLAB_KEYS = ['rules', 'only', 'except', 'when'];

const ships = (run: RunJob): boolean =>
  doesRelease(run) || has(run, 'environment') || namesPublishing(run.job.uses?.name ?? '');
const eventsOf = ({ workflow }: RunJob): string[] => workflow.triggers.map(({ event }) => event);

function runsAnyBranch({ job, workflow }: RunJob): boolean {
  return workflow.triggers.some(
    ({ event, filters: { branches, tags } }) =>
      (event.startsWith('pull_request') || (event === 'push' && !branches && !tags)) && !isKeptFrom(job, event),
  );
}

/** Whether more runs on that event put the job's power in more hands, or use it unattended. */
function isAtStake(event: string, old: RunJob, now: RunJob): boolean {
  // The caller lends its own power, and is judged in its own file.
  if (event === 'workflow_call') return ships(now);
  if (ships(now) || (event === 'pull_request' && has(now, 'runner'))) return true;
  const isMajor = hasMajorPower(now);
  if (![...BRANCH_EVENTS, ...TRUSTED_EVENTS].includes(event)) return isMajor || has(now, 'secret');
  if (runsAnyBranch(old)) return isMajor && (event === 'push' || event === 'schedule');
  return isMajor || (BRANCH_EVENTS.includes(event) && has(now, 'secret'));
}

/** A pattern that leaves something out, or that an old one covers, lets nothing more through. */
function isNewIn(before: string[], value: string): boolean {
  if (before.includes(value) || value.startsWith('!')) return false;
  return (
    before.some((one) => one.startsWith('!')) || !before.some((one) => one.includes('*') && globCovers(one)(value))
  );
}

/** The first filter that lets more through than it did. Paths say what is worth a run, and guard nothing. */
function widenedFilter(old: Trigger, now: Trigger, job: RunJob): string | undefined {
  return Object.keys({ ...old.filters, ...now.filters }).find((key) => {
    const [before, after] = [old.filters[key], now.filters[key]];
    if (key.startsWith('paths') || (key === 'workflows' && (!ships(job) || after?.length === before?.length)))
      return false;
    if (key.endsWith('-ignore')) return before?.some((value) => !after?.includes(value));
    if (!after) return key !== 'tags' || !now.filters.branches;
    // With no `types` an event has its usual ones, and `tags` beside `branches` adds the tags.
    if (!before) return key === 'types' || key === 'if' || (key === 'tags' && 'branches' in old.filters);
    if (before.some((value) => value.startsWith('!') && !after.includes(value))) return true;
    return after.some((value) => isNewIn(before, value) && (ships(job) || !LATER_TYPES.includes(value)));
  });
}

/** How often it runs, whatever the hour or the day. */
function rhythmOf({ workflow }: RunJob): string {
  return JSON.stringify(valueAt(workflow.raw, ['on', 'schedule']) ?? '').replace(/(?<![/\d])\d+/g, '0');
}

function describeFilter(key: string, before: Trigger, { event, filters }: Trigger): string {
  if (key === 'if') return 'in more pipelines';
  const added = key.endsWith('-ignore')
    ? []
    : (filters[key] ?? []).filter((one) => !before.filters[key]?.includes(one));
  return `on ${event} for ${added.length ? listOf(added.map(quote), 'and', 4) : `more ${key.replace('-ignore', '')}`}`;
}

function triggerChanges(old: RunJob, now: RunJob): Trait[] {
  return now.workflow.triggers.flatMap((trigger): Trait[] => {
    const { event, at } = trigger;
    const before = old.workflow.triggers.find((one) => one.event === event);
    if (!isAtStake(event, old, now) || (now.workflow.format === 'github' && isKeptFrom(now.job, event))) return [];
    // An open trigger is told as a power which the job gains.
    if (!before) return OPEN_TRIGGERS.includes(event) ? [] : [{ key: event, words: `now runs on ${event}`, at }];
    if (event === 'schedule' && rhythmOf(old) !== rhythmOf(now))
      return [{ key: event, words: 'runs on another schedule', at }];
    const filter = widenedFilter(before, trigger, now);
    if (!filter) return [];
    return [{ key: event, words: `now also runs ${describeFilter(filter, before, trigger)}`, at: () => at(filter) }];
  });
}

function conditionOf({ job, workflow }: RunJob): string {
  if (workflow.format !== 'gitlab') return job.condition ?? '';
  return GITLAB_KEYS.map((key) => (job.raw[key] ? `${key}: ${JSON.stringify(job.raw[key])}` : ''))
    .filter(Boolean)
    .join(' && ');
}

/** A new event is judged as a trigger, so conditions are compared on those that both versions have. */
function narrows(before: string, after: string, old: RunJob, now: RunJob): boolean {
  return isNarrowed(
    before,
    after,
    eventsOf(now).filter((event) => eventsOf(old).includes(event)),
  );
}

/** Any term counts in a job that ships or that strangers start. In another, only those that guard its power do. */
function conditionChange(old: RunJob, now: RunJob): Trait[] {
  const [before, after] = [conditionOf(old), conditionOf(now)];
  const [added, dropped] = [termsOnlyIn(after, before), termsOnlyIn(before, after)];
  const isStrict = ships(now) || has(now, 'trigger');
  const guards = (term: string): boolean =>
    hasMajorPower(now)
      ? TRUST.test(term) || term.includes('event_name')
      : TRUST.test(term) && (has(now, 'secret') || has(now, 'runner'));
  if (before === after || !(isStrict || [...added, ...dropped].some(guards))) return [];
  const skipsGate = isStrict && now.job.needs.length > 0 && outlastsNeeds(after) && !outlastsNeeds(before);
  const mayBeHarmless = now.workflow.format !== 'gitlab' && !skipsGate && !added.some((term) => WHO.test(term));
  if (mayBeHarmless && narrows(before, after, old, now)) return [];
  return [{ key: 'if', words: describeEdit(before, after, 'its condition'), at: () => now.job.at('if') }];
}

/** The steps that publish in more cases, and those with a secret that no longer ask who or which branch it is. */
function unguardedSteps(old: RunJob, now: RunJob): Trait[] {
  if (!old.steps.some(({ step }) => step.condition)) return [];
  return now.steps.flatMap((run) => {
    const {
      step,
      handed: [secret],
    } = run;
    const after = step.condition ?? '';
    const both = `(${now.job.condition ?? 'true'}) && (${after || 'true'})`;
    const publishes = publishingSteps(now).includes(run);
    if (!publishes && (!secret || TRUST.test(both))) return [];
    const alike = (publishes ? publishingSteps(old) : old.steps).filter((one) =>
      publishes ? one.step.uses?.name === step.uses?.name : one.handed.includes(secret as string),
    );
    const same = alike.filter((one) => one.step.run === step.run && one.step.name === step.name);
    const before = (same.length ? same : alike).map((one: RunStep) => one.step.condition ?? '');
    const isKept = (one: string): boolean => (publishes ? narrows(one, both, old, now) : !TRUST.test(one));
    if (!before[0] || before.includes(after) || before.slice(0, MOST_COMPARED).some(isKept)) return [];
    const whose = `the condition of a step that ${publishes ? 'publishes or deploys' : `has ${describeSecret(secret as string)}`}`;
    return { key: 'step', words: describeEdit(before[0], after, whose), at: () => step.at('if') };
  });
}

function lostGuards(old: RunJob, now: RunJob): Trait[] {
  const ids = new Set(now.workflow.jobs.map(({ id }) => id));
  const awaited = new Set(jobsNeededBy(now.job, now.workflow).map(({ id }) => id));
  const dropped = old.job.needs.filter((id) => ids.has(id) && !awaited.has(id));
  const { environment } = old.job;
  const lost = [
    (ships(now) || hasMajorPower(now)) &&
      dropped.length > 0 && { key: 'needs', words: `no longer waits for ${listOf(dropped)}` },
    environment &&
      (powersOf(now).length > 0 || doesPublish(now)) &&
      !now.job.environment && {
        key: 'environment',
        words: `leaves the environment ${environment}, and its protection rules`,
      },
  ];
  return lost.flatMap((trait) => (trait ? { ...trait, at: () => now.job.at(trait.key) } : []));
}

export function timingChanges(old: RunJob, now: RunJob): Trait[] {
  const traits = [...triggerChanges(old, now), ...conditionChange(old, now), ...lostGuards(old, now)];
  const power = powersOf(now).find(({ kind }) => kind !== 'trigger') ?? powersOf(now)[0];
  const why = doesRelease(now) ? 'publishes or deploys' : power && `has ${power.words}`;
  return [...traits.map((trait) => ({ ...trait, why })), ...unguardedSteps(old, now)];
}
