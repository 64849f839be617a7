// A check that is gone, with nothing in its stead.

import { resolveInside } from '../../../paths.js';
import { isScript } from '../files.js';
import type { GateFinding } from '../gate-changes.js';
import { isNamedElsewhere, isRunByNx } from '../mentions.js';
import { sidesOf } from '../sides.js';
import { isExempt, isSubjectGone } from '../subjects.js';
import { configFileOf } from './arguments.js';
import type { Comparison } from './comparison.js';
import { STANDARD_NAME, taskLabel } from './names.js';
import { isSameCheck } from './pairs.js';
import { effectOn, nameOfRun, placesOf, REACH, type Run } from './run.js';
import { cover, scopeOf, subjectOf } from './scope.js';
import { changesRunner, isAlike, isFoldedIn, isReplaced } from './successors.js';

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
  if (gate.kind === 'task' && !after.tasks.has(gate.id) && (await isRunByNx(change, tool.name))) return [];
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
