import type { Change } from '../change/change.js';
import { commitOf, openChange } from '../change/open.js';
import { type CheckOptions, check } from '../check.js';
import { mapConcurrently } from '../collections.js';
import { CannotRun } from '../errors.js';
import type { Commit, Repository } from '../git/repository.js';
import { HISTORY_RENDERERS, type Replayed } from '../report/history.js';
import { paintFor } from '../report/terminal.js';
import type { CheckFlags } from './check.js';
import { optionsOf } from './judge.js';
import { mapOnAllCores } from './long-job.js';

const MERGED_BRANCH = /^Merge (?:pull request #\d+ from [^/\s]+\/(\S+)|branch '([^']+)')/;
/** Enough to keep git's processes going while one change is judged. */
const AT_ONCE = 4;

/** The `last` merges or commits, newest first. */
export async function recentCommits(repo: Repository, last: number | undefined, revision = 'HEAD'): Promise<Commit[]> {
  const head = await commitOf(repo, revision, 'head');
  const commits = await repo.commits(['--first-parent', `--max-count=${last}`, head]);
  // The first commit, and the oldest of a shallow clone, have no base.
  return commits.filter(({ parents }) => parents.length);
}

/** What a merge or a commit brought to its branch. */
export function changeMadeBy(repo: Repository, commit: Commit): Promise<Change> {
  const [base, tip] = commit.parents as [string, string?];
  const branch = MERGED_BRANCH.exec(commit.message)?.slice(1).find(Boolean);
  return openChange(repo, {
    base,
    rules: base,
    head: commit.id,
    commits: tip ? undefined : [commit],
    tip: async () => tip,
    author: async () => ({ branch }),
  });
}

async function replay(repo: Repository, commit: Commit, options: CheckOptions): Promise<Replayed> {
  const identity = { commit: commit.id, subject: commit.message.split('\n', 1)[0] as string };
  try {
    const { verdict, mark, findings, points, unchecked } = await check(await changeMadeBy(repo, commit), options);
    return { ...identity, verdict, mark, findings, points, unchecked };
  } catch (error) {
    // Old content may be missing from a clone. That is no reason to lose the rest of the preview.
    if (!(error instanceof CannotRun)) throw error;
    return { ...identity, verdict: 'unknown', findings: [], points: [], unchecked: [error.message] };
  }
}

/** What railcheck would have said of each of the `last` merges or commits. */
export async function replayHistory(
  repo: Repository,
  { head, last }: Pick<CheckFlags, 'head' | 'last'>,
  options: CheckOptions,
  map = mapConcurrently,
): Promise<Replayed[]> {
  const commits = await recentCommits(repo, last, head);
  if (!commits.length && repo.shallow)
    throw new CannotRun('This clone is shallow and has no history to replay. Deepen it with "git fetch --unshallow".');
  return map(commits, (commit) => replay(repo, commit, options), AT_ONCE);
}

export async function previewHistory(repo: Repository, flags: CheckFlags): Promise<void> {
  const { format } = flags;
  if (format !== 'text' && format !== 'markdown' && format !== 'json')
    throw new CannotRun(`--last prints text, markdown or json, not ${format}.`);
  const changes = await replayHistory(repo, flags, await optionsOf(flags, repo), mapOnAllCores);
  process.stdout.write(HISTORY_RENDERERS[format]({ changes, policy: flags.policy }, paintFor(process.stdout)));
}
