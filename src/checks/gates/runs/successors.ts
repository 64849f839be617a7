// What may do the work of a check that is gone.
import { isTestFile } from '../../../change/file-kinds.js';
import { narrowings } from '../filters.js';
import type { Comparison } from './comparison.js';
import { taskLabel } from './names.js';
import { canFail, isCheck, REACH, type Run } from './run.js';
import { scopeOf } from './scope.js';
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

export function isAlike(one: Run, other: Run): boolean {
  const [mine, theirs] = [one, other].map(({ tool }) => tool.language.replace('ts', 'js'));
  const sameLanguage = mine === theirs || mine === 'any' || theirs === 'any';
  const isNested = one.folder.startsWith(other.folder) || other.folder.startsWith(one.folder);
  return FAMILY[one.tool.kind] === FAMILY[other.tool.kind] && sameLanguage && isNested;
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
export function isReplaced({ pairs, after }: Comparison, old: Run, isEmptied: boolean): boolean | undefined {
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
export function changesRunner({ change, pairs }: Comparison, old: Run): boolean {
  const files = old.args.filter(isTestFile);
  const takesThem = (run: Run): boolean =>
    (run.gate.id === old.gate.id || files.every(change.file)) && files.every((file) => run.args.includes(file));
  return files.length > 0 && [...pairs.fresh].some((run) => canFail(run) && isAlike(run, old) && takesThem(run));
}

/** Whether the change folds it into another job, whose filter now lets more tests run. */
export async function isFoldedIn(comparison: Comparison, old: Run): Promise<boolean> {
  const peers = comparison.peersOf(old);
  for (const [other, heir] of comparison.pairs.altered) {
    if (!heir || !peers.includes(heir) || heir.folder !== old.folder) continue;
    const [was, is] = [await scopeOf(comparison.change, other), await scopeOf(comparison.change, heir)];
    if (narrowings(is.filters, was.filters).length) return true;
  }
  return false;
}
