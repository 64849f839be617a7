// Which files of a change with several authors are the agent's.
import type { Change } from '../change/change.js';
import type { Commit } from '../git/repository.js';
import { GITHUB_ADDRESS } from './marks.js';

/** What shows an agent at work, where that is not the change as a whole. */
interface PartMarks {
  commits: Commit[];
  /** Changed files that only an agent writes. The commits that touch them are marked too. */
  paths?: string[];
}

const LONG_LIVED =
  /^(main|master|trunk|dev|develop(ment)?|next|staging|beta|canary|rel(eases?)?[/-].+|v?\d+\.[\dx.]+)$/;
/** A change with this many commits gathers many pieces of work: from a long-lived branch, or from any. */
const GATHERS = { longLived: 10, any: 100 };

/** GitHub commits every merge and every edit in the browser, so it is nobody in particular. */
function makersOf({ author, committer }: Commit): string[] {
  return [author, committer]
    .map(({ email, name }) => (email || name).toLowerCase())
    .filter((maker) => maker !== GITHUB_ADDRESS);
}

/**
 * All of the change, less the files that only others touched. The others are those who made no marked commit, so
 * dropping the mark from one commit gains nothing. Whatever cannot be traced to them stays the agent's.
 * In a merge of much work, one marked commit says nothing of its maker's others.
 */
export async function agentPart(
  change: Change,
  { commits: marked, paths: marking = [] }: PartMarks,
): Promise<string[]> {
  const { commits, touched, branch = '' } = await change.origin();
  const gathers = commits.length >= (LONG_LIVED.test(branch) ? GATHERS.longLived : GATHERS.any);
  const shared = (commits[0] ? makersOf(commits[0]) : []).some((maker) =>
    commits.every((one) => makersOf(one).includes(maker)),
  );
  const history = (shared && !gathers) || !commits.length ? undefined : await touched?.();
  if (!history) return change.paths;

  const pathsOf = ({ id }: Commit): string[] => history.byCommit.get(id) ?? [];
  const markingPaths = new Set(marking);
  const committed = new Set(commits.flatMap(pathsOf));
  // Whoever has an agent's files uncommitted may have made any of the commits.
  if (
    [...history.uncommitted, ...marking.filter((path) => !committed.has(path))].some((path) => markingPaths.has(path))
  )
    return change.paths;

  const withMarkingFiles = commits.filter((commit) => pathsOf(commit).some((path) => markingPaths.has(path)));
  // A harness's run leaves its files in few of its commits, so its maker's others always count.
  const makers = new Set([...(gathers ? [] : marked), ...withMarkingFiles].flatMap(makersOf));
  const own = commits.filter(
    (commit) => marked.includes(commit) || makersOf(commit).some((maker) => makers.has(maker)),
  );
  const ownPaths = new Set([...own.flatMap(pathsOf), ...history.uncommitted]);
  return change.paths.filter((path) => ownPaths.has(path) || !committed.has(path));
}
