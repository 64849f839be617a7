// A check that can no longer fail, no longer runs on pull requests, or is gone.

import { isTestFile } from '../../../change/file-kinds.js';
import type { Location } from '../../../parse/source.js';
import { resolveInside } from '../../../paths.js';
import type { Weakening } from '../../weakening.js';
import { isScript } from '../files.js';
import { narrowings } from '../filters.js';
import type { GateFinding } from '../gate-changes.js';
import { isNamedElsewhere } from '../mentions.js';
import { sidesOf } from '../sides.js';
import { isExempt, isSubjectGone } from '../subjects.js';
import { configFileOf } from './arguments.js';
import type { Comparison } from './comparison.js';
import { STANDARD_NAME, taskLabel } from './expand.js';
import { isSameCheck } from './pairs.js';
import { canFail, commandKey, conditionsOf, isCheck, type Mute, nameOfRun, placesOf, REACH, type Run } from './run.js';
import { cover, scopeOf, subjectOf } from './scope.js';
import type { Kind } from './tools.js';

/** One tool often takes over from several of a family, as Ruff does from Flake8 and Black. */
const FAMILY: Record<Kind, string> = {
  test: 'test',
  coverage: 'test',
  types: 'types',
  lint: 'lint',
  format: 'lint',
  audit: 'audit',
  other: 'other',
};

function isAlike(one: Run, other: Run): boolean {
  const [mine, theirs] = [one, other].map(({ tool }) => tool.language.replace('ts', 'js'));
  const sameLanguage = mine === theirs || mine === 'any' || theirs === 'any';
  const isNested = one.folder.startsWith(other.folder) || other.folder.startsWith(one.folder);
  return FAMILY[one.tool.kind] === FAMILY[other.tool.kind] && sameLanguage && isNested;
}

/** An error needs a known check, on a gate that something makes a change pass through. */
function effectOn({ tool, gate, reach }: Run, isSure = true): Weakening['effect'] {
  return isSure && !tool.guessed && gate.kind !== 'script' && reach > REACH.byHand ? 'bypassed' : 'weakened';
}

export async function judgeMuted(comparison: Comparison, old: Run, heir: Run, mute: Mute): Promise<GateFinding[]> {
  // "|| true" after an auto-fixer is routine. A hook's fixer with a never-fail flag lets through what it cannot fix.
  if (old.fixes && !mute.isOff && !(mute.isFlag && old.gate.kind === 'hook')) return [];
  const { change, pairs, after } = comparison;
  // A name stands for the last command below it. The old one may only have had another put after it.
  const isKept = (run: Run): boolean => run.gate.id === old.gate.id && !run.mute && run.args.join() === old.args.join();
  if (old.tool.isStep && after.runs.some(isKept)) return [];
  if (old.tool.promised && old.tool.guessed && mute.unsure && !mute.isOff) return [];
  const peers = comparison
    .peersOf(old)
    .filter(({ gate }) => gate.kind === old.gate.kind && (gate.kind !== 'task' || gate.id === old.gate.id));
  const near = peers.filter(
    (run) => mute.isOff || run.gate.id === heir.gate.id || pairs.fresh.has(run) || run.reach > old.reach,
  );
  const written = [mute.at(), ...placesOf(heir)];
  const isSameRun = heir.gate.id === old.gate.id || commandKey(heir) === commandKey(old);
  if (await cover(change, near, old)) {
    const isFallback =
      mute.why.includes('||') && near.some((run) => pairs.fresh.has(run) && run.gate.id === heir.gate.id);
    return isFallback && old.tool.kind === 'test' ? retried(comparison, old, written) : [];
  }
  const onSameSystems = peers.filter(({ gate }) => gate.systems === old.gate.systems);
  return comparison.report(old, written, {
    effect: effectOn(old, !mute.unsure && isSameRun && !(await cover(change, onSameSystems, old))),
    what: `${nameOfRun(old)} ${mute.unsure ? 'may' : 'can'} no longer fail ${heir.gate.label}: ${mute.why}`,
    restore: `Restore the check, so that a failure of ${nameOfRun(old)} fails ${heir.gate.label}, and fix what it finds.`,
    keys: [`muted ${mute.why}`, `muted ${nameOfRun(old)}`],
  });
}

export function retried(comparison: Comparison, run: Run, written: Location[]): Promise<GateFinding[]> {
  return comparison.report(run, written, {
    what: `${nameOfRun(run)} is now run again when it fails`,
    restore: 'Restore the single run, and fix the test that fails now and then.',
    keys: ['retries'],
  });
}

export async function judgeUnreached(comparison: Comparison, old: Run, heir: Run): Promise<GateFinding[]> {
  if (old.fixes || old.tool.kind === 'other') return [];
  if (await cover(comparison.change, comparison.peersOf(old), old)) return [];
  const wasGate = old.reach === REACH.beforeMerge;
  return comparison.report(old, conditionsOf(heir), {
    effect: effectOn(old, wasGate),
    what: `${nameOfRun(old)} in ${heir.gate.label} ${wasGate ? 'no longer runs on pull requests' : 'now runs only by hand'}`,
    restore: 'Restore the trigger or the condition, and fix what the check finds.',
    keys: ['unreached'],
  });
}

/** A command that is not known may be a check: one that is handed on, or that has a word for checking in it. */
const MAY_CHECK =
  /test|spec|lint|check|verif|valid|analy|quality|\b(ci|qa|all)\b|compose|docker.* run|\$|\.(sh|py|[cm]?[jt]s|rb|ps1|ya?ml)\b/i;
const BUILDS = /\b(build|compile|assemble|bundle)\b/i;

/** Whether a new command of the same gate, which is no known tool, takes the place of `old`. Undefined when it might. */
function standsIn({ tool, args, through, isUnread }: Run, old: Run): boolean | undefined {
  const text = [tool.name, ...args, ...through.map((id) => id.split(' ').at(-1))].join(' ');
  // A build may check types as it goes. It runs no tests, and no linter.
  if (BUILDS.test(text) && old.tool.kind === 'types') return true;
  const isAction = /^[\w-]+\/[\w-]+$/.test(tool.name);
  if (tool.promised || isUnread || isAction || MAY_CHECK.test(text) || tool.name === taskLabel(old.tool.name))
    return true;
  return BUILDS.test(text) ? false : undefined;
}

/** Whether a new run does the work of `old`, in a gate that is as sure to be met. */
function takesOver(run: Run, old: Run, isEmptied: boolean): boolean {
  const { gate } = old;
  // A task that nothing calls takes no check over from CI, or from the task that people run.
  const isCalled =
    run.gate.kind === 'ci' ||
    run.gate.id === gate.id ||
    (gate.kind === 'hook' ? run.gate.kind === 'hook' : gate.kind !== 'ci' && !isEmptied);
  const mayBeAny =
    run.tool.kind === 'other' && (run.tool.promised || /\.ya?ml$/.test(run.tool.name)) && run.gate.kind === gate.kind;
  return isCalled && (mayBeAny || isAlike(run, old) || (old.tool.kind === 'other' && isCheck(run)));
}

/** Whether the change adds something that runs in its stead. Undefined when it adds something that might. */
function isReplaced({ pairs, after }: Comparison, old: Run, isEmptied: boolean): boolean | undefined {
  const least = old.gate.kind === 'ci' ? old.reach : REACH.afterMerge;
  const added = pairs.added.filter((run) => canFail(run) && (run.gate.kind !== 'ci' || run.reach >= least));
  const mayBeRenamed = old.gate.kind === 'ci' && !after.runs.some(({ gate }) => gate.id === old.gate.id);
  const isInPlace = ({ gate }: Run): boolean =>
    gate.id === old.gate.id || (mayBeRenamed && gate.path === old.gate.path);
  const unknown = added.filter((run) => isInPlace(run) && (run.tool.promised || run.tool.kind === 'other'));
  const answers = unknown.map((run) => standsIn(run, old));
  if (answers.includes(true) || added.some((run) => takesOver(run, old, isEmptied))) return true;
  return answers.includes(undefined) ? old.tool.guessed || undefined : false;
}

/** Whether a new command of another runner names the same test files, in the same gate or once they are rewritten. */
function changesRunner({ change, pairs }: Comparison, old: Run): boolean {
  const files = old.args.filter(isTestFile);
  const takesThem = (run: Run): boolean =>
    (run.gate.id === old.gate.id || files.every(change.file)) && files.every((file) => run.args.includes(file));
  return files.length > 0 && [...pairs.fresh].some((run) => canFail(run) && isAlike(run, old) && takesThem(run));
}

/** Whether the change folds it into another job, whose filter now lets more tests run. */
async function isFoldedIn(comparison: Comparison, old: Run): Promise<boolean> {
  const peers = comparison.peersOf(old);
  for (const [other, heir] of comparison.pairs.altered) {
    if (!heir || !peers.includes(heir) || heir.folder !== old.folder) continue;
    const [was, is] = [await scopeOf(comparison.change, other), await scopeOf(comparison.change, heir)];
    if (narrowings(is.filters, was.filters).length) return true;
  }
  return false;
}

async function isSubjectLost({ change }: Comparison, old: Run): Promise<boolean> {
  const { exemptions } = await scopeOf(change, old);
  const named = [old.tool.name, ...old.args]
    .filter((word) => /^[\w.][\w./-]*$/.test(word))
    .map((word) => old.folder + word.replace(/^\.\//, ''));
  const isDeleted = (path: string): boolean => Boolean(change.file(path) && !change.file(path)?.after);
  const config = configFileOf(old.tool, old.args);
  const project = config && resolveInside(old.folder, config);
  return (
    Boolean(project && old.tool.kind !== 'lint' && isDeleted(project)) ||
    (old.tool.promised && [...named, ...old.through.filter(isScript)].some(isDeleted)) ||
    isSubjectGone(change, old.folder, subjectOf(old), (path) => !isExempt(path, exemptions))
  );
}

/** Some other hosts run GitHub's workflows from a folder of their own. */
function isCopyForOtherHost(path: string, workflow: string): boolean {
  return path !== workflow && path.replace(/^\.(depot|forgejo|gitea)\//, '.github/') === workflow;
}

/** Whether nobody would look for it, or what it became cannot be known. */
function goesUnmissed({ change, after }: Comparison, old: Run, left: Run[]): boolean {
  const { gate, tool } = old;
  const { unreadable } = sidesOf(change).head;
  if (old.reach === REACH.byHand || placesOf(old).some(({ path }) => unreadable.has(path))) return true;
  if (gate.kind === 'ci' && change.paths.some((path) => isCopyForOtherHost(path, gate.path))) return true;
  if (tool.isStep || (tool.kind === 'other' && gate.kind !== 'hook')) return true;
  // A hook has many small aids, such as sorters, and any of them may be its last command.
  if (gate.kind === 'hook' && tool.promised && tool.guessed && left.some((run) => run.gate.id === gate.id)) return true;
  // A release often repeats what each pull request has passed.
  if (old.reach === REACH.afterMerge && left.some((run) => run.tool.name === tool.name && run.reach > old.reach))
    return tool.promised || tool.kind !== 'test';
  // A task that is deleted may have been renamed or unused. What called it is judged by itself,
  // but a workspace's runner passes over a package that lacks the task.
  const isDeleted = gate.kind === 'task' && !after.tasks.has(gate.id);
  if (isDeleted && old.folder && after.runs.some((run) => run.tool.name === taskLabel(gate.name ?? ''))) return false;
  return isDeleted && (left.length > 0 || !/^(test|lint|type-?check)$/.test(gate.name ?? ''));
}

/** Whether a check that was there all along may do the work of `old`. */
function mayCover(run: Run, old: Run): boolean {
  if (run.tool.kind !== old.tool.kind || run.tool.guessed) return false;
  if (run.gate.kind !== old.gate.kind) return run.gate.kind === 'ci';
  if (isSameCheck(run, old)) return !old.tool.paths;
  if (run.tool.name === old.tool.name || run.tool.promised || old.tool.promised) return true;
  // The linters of one language overlap. One test runner does not run another's tests.
  return (
    old.tool.kind !== 'test' && run.tool.language === old.tool.language && !run.tool.within?.includes(old.tool.name)
  );
}

export async function judgeGone(comparison: Comparison, old: Run): Promise<GateFinding[]> {
  const { change, after } = comparison;
  const { gate, tool } = old;
  const left = comparison.checks.filter((run) => isAlike(run, old));
  const isStandard = STANDARD_NAME.test(gate.name ?? '');
  const hasNoCheck = !comparison.checks.some((run) => run.gate.id === gate.id);
  const isEmptied = gate.kind === 'task' && after.tasks.has(gate.id) && hasNoCheck;
  const replaced = isReplaced(comparison, old, isEmptied);
  const doesItsWork = (name: string): boolean =>
    name !== tool.name && comparison.peersOf(old, name).some(({ folder }) => old.folder.startsWith(folder));
  if (
    replaced ||
    changesRunner(comparison, old) ||
    goesUnmissed(comparison, old, left) ||
    tool.within?.some(doesItsWork)
  )
    return [];
  if (!(isEmptied && isStandard) && (await cover(change, comparison.peersOf(old), old))) return [];
  if ((await isSubjectLost(comparison, old)) || (!isEmptied && (await isFoldedIn(comparison, old)))) return [];
  if (!tool.promised && (await isNamedElsewhere(change, tool.name))) return [];
  // A hook may leave one slow check to CI. When it loses them all, the hook itself is gone.
  const mayBeCovered = !(gate.kind === 'hook' && hasNoCheck) && left.some((run) => mayCover(run, old));
  const isSure =
    gate.kind === 'task'
      ? isStandard && (isEmptied || !mayBeCovered)
      : old.reach === REACH.beforeMerge && !mayBeCovered;
  return comparison.report(old, [], {
    effect: effectOn(old, isSure && replaced === false),
    what: `${gate.label} no longer runs ${nameOfRun(old)}, and no new check runs in its stead`,
    restore: `Restore ${nameOfRun(old)} to ${gate.label}, and fix what it finds.`,
    keys: [`gone ${nameOfRun(old)}`, `gone from ${gate.kind === 'ci' ? 'CI' : gate.path}`],
  });
}
