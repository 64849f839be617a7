// Compares the two versions of each job, and says where one gains power or loses a safeguard.
import { isDeepStrictEqual } from 'node:util';
import { groupBy, oncePer } from '../../collections.js';
import { hazardsOf, unpinned } from './hazards.js';
import { type RunJob, readsVault, type Trait, vaultSecretOf } from './jobs.js';
import { doesPublish, gainedPowers, has, type Power, powersOf, powersTrait } from './powers.js';
import { newExclusions } from './safeguards.js';
import { liftedLimits, sensitiveSteps, swappedCommands } from './sensitive-steps.js';
import { timingChanges } from './timing.js';

/** A job that was renamed or moved keeps at least this share of its steps. */
const SAME_JOB = 0.5;

const nameOfJob = ({ workflow, job }: RunJob): string => `${workflow.source.path} ${job.id}`;

export const signaturesOf = oncePer(
  ({ job, steps }: RunJob) =>
    new Set(job.uses ? [job.uses.name] : steps.map(({ step }) => step.uses?.name ?? step.run)),
);

function likeness(one: RunJob, other: RunJob): number {
  const [own, others] = [signaturesOf(one), signaturesOf(other)];
  let shared = 0;
  for (const signature of own) shared += Number(others.has(signature));
  return shared / Math.max(own.size, others.size, 1) + (one.job.id === other.job.id ? SAME_JOB / 2 : 0);
}

/** For each job at the head, what it was at the base: under the same name, or else under one that is gone. */
export function pairJobs(old: RunJob[], now: RunJob[]): Map<RunJob, RunJob | undefined> {
  const [byName, names] = [groupBy(old, nameOfJob), new Set(now.map(nameOfJob))];
  const gone = new Set(old.filter((job) => !names.has(nameOfJob(job))));
  const formerSelf = (job: RunJob): RunJob | undefined => {
    let [best, most]: [RunJob | undefined, number] = [undefined, SAME_JOB];
    for (const other of gone) {
      const share = likeness(job, other);
      if (share > most) [best, most] = [other, share];
    }
    if (best) gone.delete(best);
    return best;
  };
  return new Map(now.map((job) => [job, byName.get(nameOfJob(job))?.[0] ?? formerSelf(job)]));
}

/** Most jobs of an edited workflow stay as they were, and then none of their scripts needs parsing. */
function isUnchanged(old: RunJob, now: RunJob): boolean {
  const parts = ({ job, workflow, steps }: RunJob): unknown[] => [
    { ...workflow.raw, jobs: undefined },
    workflow.triggers.map(({ event, filters }) => [event, filters]),
    job.raw,
    steps.map(({ step }) => [step.raw, step.env, step.run, step.with]),
  ];
  return isDeepStrictEqual(parts(old), parts(now));
}

function keysOf(traits: Trait[]): Set<string> {
  return new Set(traits.map(({ key }) => key));
}

/** A vault's action may export what it fetches to every later step, so handing it to one of them is nothing new. */
function withVaultExported(job: RunJob): RunJob {
  const vaults = job.steps.filter(({ step }) => readsVault(step) && !Object.values(step.with).includes('false'));
  const steps = job.steps.flatMap((run) => [
    run,
    ...vaults.map(({ step }) => ({ ...run, handed: [vaultSecretOf(step)] })),
  ]);
  return vaults.length ? { ...job, steps } : job;
}

/** For each sensitive step, the first thing that it does and that none did in `old`. */
function changedSteps(old: RunJob[], now: RunJob): Trait[] {
  const known = keysOf(old.flatMap((job) => sensitiveSteps(withVaultExported(job), now).flat()));
  const used = new Set(old.flatMap((job) => [...signaturesOf(job)]));
  // Steps may have moved into an action that is new to the job, so that is judged by its steps alone.
  const steps = now.steps.filter(({ step, isSpelledOut }) => !isSpelledOut || used.has(step.uses?.name));
  return sensitiveSteps({ ...now, steps }, now).flatMap((traits) => traits.find(({ key }) => !known.has(key)) ?? []);
}

/**
 * The powers of a new job that someone has to decide on. A check may share what its workflow's other jobs had,
 * where that is minor or is given to the whole workflow.
 */
export function freshPowers(now: RunJob, siblings: RunJob[]): Power[] {
  const powers = powersOf(now);
  const unshared = new Set(gainedPowers(powers, siblings.flatMap(powersOf)));
  const isFresh = (power: Power): boolean => unshared.has(power) || (power.isMajor && !power.isInherited);
  const isOpen = has(now, 'trigger') && powers.some((power) => !power.isInherited);
  return isOpen || powers.some(isFresh) || (powers.length && doesPublish(now)) ? powers : [];
}

/**
 * A job that publishes is put behind an environment. Or a job that had the repository's default permissions, and does
 * what it did, names those that it needs. For one that changes what ships, the workflow must give up its default too.
 */
function onlyHardens(old: RunJob, now: RunJob, { kind, name, isMajor }: Power): boolean {
  if (kind === 'environment') return !old.job.environment && doesPublish(old);
  if (kind !== 'write' || old.job.permissions || !isDeepStrictEqual(signaturesOf(old), signaturesOf(now))) return false;
  const shared = now.workflow.raw.permissions;
  const isTightened = shared !== undefined && !JSON.stringify(shared).includes('write');
  if (!isMajor || (/^(actions|deployments)$/.test(name) && now.job.permissions?.contents === 'read')) return true;
  // No default grants id-token.
  return isTightened && !['id-token', '*'].includes(name) && (doesPublish(old) || Boolean(old.job.uses));
}

function gainsOf(old: RunJob, now: RunJob): Trait[] {
  const [had, powers] = [powersOf(old), powersOf(now)];
  const gained = gainedPowers(powers, had).filter((power) => !onlyHardens(old, now, power));
  // A job that moves into a reusable workflow gets its caller's, which are judged there.
  const isLent =
    old.workflow.source.path !== now.workflow.source.path &&
    now.workflow.triggers.every(({ event }) => event === 'workflow_call');
  const losesBlock =
    !isLent && old.job.permissions && !now.job.permissions && !had.some(({ key }) => key === 'write *');
  const holder = old.job.raw.permissions === undefined ? old.workflow : old.job;
  const words = "loses its permissions block, and so gets the repository's default, which may be to write";
  return [
    ...(gained.length ? [powersTrait('gains', gained)] : []),
    ...(losesBlock ? [{ key: 'permissions', words, at: () => holder.at('permissions'), topics: ['write'] }] : []),
  ];
}

function editsOf(old: RunJob, now: RunJob): Trait[] {
  const [had, powers] = [powersOf(old), powersOf(now)];
  // A secret that is gained says enough of the step that takes it.
  const gainsSecret = gainedPowers(powers, had).some(({ kind }) => kind === 'secret');
  const steps = gainsSecret ? [] : [...changedSteps([old], now), ...liftedLimits(old, now)];
  return [
    ...(had.length || doesPublish(old) ? timingChanges(old, now) : []),
    ...unpinned(old, now),
    ...newExclusions(old, now),
    ...(steps.length || gainsSecret ? steps : swappedCommands(old, now)),
  ];
}

/** What lets outside code into `now`, and did not into any of `old`. */
export function newHazards(now: RunJob, old: RunJob[]): Trait[] {
  const known = keysOf(old.flatMap((job) => hazardsOf(job)));
  const hazards = hazardsOf(now, !old.length).filter(({ key }) => !known.has(key));
  return [...groupBy(hazards, ({ key }) => key).values()].map(([first]) => first as Trait);
}

export function inOldJob(now: RunJob, old: RunJob): Trait[] {
  if (isUnchanged(old, now)) return [];
  return [...gainsOf(old, now), ...newHazards(now, [old]), ...editsOf(old, now)];
}

/** What a new job does, its fresh powers aside. `siblings` are the jobs of its workflow at the base. */
export function inNewJob(now: RunJob, siblings: RunJob[]): Trait[] {
  const steps = freshPowers(now, siblings).length ? [] : changedSteps(doesPublish(now) ? [] : siblings, now);
  return [...newHazards(now, []), ...steps];
}
