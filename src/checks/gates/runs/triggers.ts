// When a workflow's trigger lets a change meet its checks, and for which files.
import { holdsOn } from '../../../ci/condition.js';
import type { Trigger } from '../../../ci/workflow.js';
import { oncePer } from '../../../collections.js';
import type { Matcher } from '../../../glob.js';
import { patternMatcher } from '../subjects.js';
import { REACH } from './run.js';

/** Pull requests go into one of these, in nearly every repository. */
const MAIN_BRANCHES = 'main master develop development dev trunk next canary staging stable production'.split(' ');
const WORK_BRANCHES = ['some-work', 'some/work'];

/** As GitHub reads a list of patterns: the last that matches decides, and "!" takes away. */
function listMatcher(patterns: string[]): Matcher {
  const tests = patterns.map((pattern) => ({
    // In GitHub's patterns, "**" crosses folders wherever it stands.
    matches: patternMatcher(pattern.replace(/^!/, '').replace(/\*\*(?=[^/*])/g, '**/*'), 'glob', ''),
    keeps: !pattern.startsWith('!'),
  }));
  return (path) => tests.findLast(({ matches }) => matches(path))?.keeps ?? false;
}

function filterOf({ filters }: Trigger, key: 'branches' | 'paths'): Matcher {
  const [only, ignored] = [filters[key], filters[`${key}-ignore`]].map((patterns) => patterns && listMatcher(patterns));
  return (name) => (only?.(name) ?? true) && !ignored?.(name);
}

export const reachOf = oncePer((trigger: Trigger): number => {
  const { event, filters } = trigger;
  const onBranch = filterOf(trigger, 'branches');
  // A workflow that only its own edits start tries itself out, and checks no change.
  if (filters.paths?.length === 1 && filters.paths[0] === trigger.at().path) return REACH.byHand;
  if (event === 'merge_group') return REACH.beforeMerge;
  if (event === 'push') {
    const isForTags = filters.tags && !filters.branches && !filters['branches-ignore'];
    return !isForTags && WORK_BRANCHES.some(onBranch) ? REACH.beforeMerge : REACH.afterMerge;
  }
  if (!/^pull_request(_target)?$/.test(event))
    return /^(schedule|release|workflow_run|repository_dispatch)$/.test(event) ? REACH.afterMerge : REACH.byHand;
  const onCommits = !filters.types?.length || filters.types.some((type) => type === 'opened' || type === 'synchronize');
  return onCommits && MAIN_BRANCHES.some(onBranch) && holdsOn(filters.if?.[0], event) !== false
    ? REACH.beforeMerge
    : REACH.byHand;
});

/** Tells the files whose change starts the workflow by one of these triggers. */
export function startedBy(triggers: Trigger[]): Matcher {
  const filters = triggers.map((trigger) => filterOf(trigger, 'paths'));
  return (path) => filters.some((matches) => matches(path));
}

export function pathFiltersOf(triggers: Trigger[] = []): string {
  return JSON.stringify(triggers.map(({ filters }) => [filters.paths, filters['paths-ignore']]));
}

/** Whether only a change outside all of these folders starts the workflow. */
export function isForOtherFolders(triggers: Trigger[], folders: string[]): boolean {
  const isApart = (pattern: string): boolean => {
    const stem = pattern.split(/[*?+[]/, 1)[0] as string;
    return folders.every((folder) => !stem.startsWith(folder) && !folder.startsWith(stem));
  };
  return triggers.every(({ event, filters }) => event === 'workflow_dispatch' || filters.paths?.every(isApart));
}
