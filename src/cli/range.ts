import { commitOf, type Range } from '../change/open.js';
import { CannotRun } from '../errors.js';
import type { Repository } from '../git/repository.js';

const USUAL_BRANCHES = ['main', 'master', 'trunk'];

async function defaultBranch(repo: Repository): Promise<string> {
  const refs = [
    ...['HEAD', ...USUAL_BRANCHES].map((name) => `refs/remotes/origin/${name}`),
    ...USUAL_BRANCHES.map((name) => `refs/heads/${name}`),
  ];
  const found = (await Promise.all(refs.map((ref) => repo.resolve(ref)))).find(Boolean);
  if (!found)
    throw new CannotRun(
      'There is no default branch to compare with. Name the base with --base, or audit the tree with --all.',
    );
  return found.id;
}

async function branchOf(repo: Repository, revision: string): Promise<string | undefined> {
  const { out } = await repo.run([
    'rev-parse',
    '--symbolic-full-name',
    '--verify',
    '--quiet',
    '--end-of-options',
    revision,
  ]);
  return /^refs\/(?:heads|remotes\/[^/]+)\/(.+)$/m.exec(out)?.[1];
}

export async function rangeOf(repo: Repository, flags: { base?: string; head?: string }): Promise<Range> {
  const revision = flags.head ?? 'HEAD';
  const [rules, head] = await Promise.all([
    flags.base === undefined ? defaultBranch(repo) : commitOf(repo, flags.base, 'base'),
    commitOf(repo, revision, 'head'),
  ]);
  const uncommitted = flags.head === undefined && !repo.bare;
  // In the middle of a merge, the work tree holds what the other side brings too.
  const merging = uncommitted ? await repo.resolve('MERGE_HEAD') : undefined;
  const base = await repo.mergeBase(rules, head, ...(merging ? [merging.id] : []));
  if (!base) {
    const cause = repo.shallow
      ? 'This clone is shallow: deepen it with "git fetch --unshallow".'
      : 'Name another base with --base.';
    throw new CannotRun(`The base and the head have no history in common. ${cause}`);
  }
  return {
    base,
    rules,
    head,
    uncommitted,
    author: async () => ({ branch: await branchOf(repo, revision) }),
  };
}
