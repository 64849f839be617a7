import { commitOf, type Range } from '../change/open.js';
import { CannotRun } from '../errors.js';
import { DISK } from '../git/disk.js';
import type { Repository } from '../git/repository.js';
import { readSource } from '../parse/read.js';
import { branchInCi, descriptionInCi, fetchBaseInCi } from './ci.js';

const USUAL_BRANCHES = ['main', 'master', 'trunk'];

export interface RangeFlags {
  base?: string;
  head?: string;
  staged?: boolean;
  branch?: string;
  /** The path of a file. */
  description?: string;
}

async function defaultBranch(repo: Repository): Promise<string | undefined> {
  const refs = [
    ...['HEAD', ...USUAL_BRANCHES].map((name) => `refs/remotes/origin/${name}`),
    ...USUAL_BRANCHES.map((name) => `refs/heads/${name}`),
  ];
  return (await Promise.all(refs.map((ref) => repo.resolve(ref)))).find(Boolean)?.id;
}

async function baseOf(repo: Repository, named: string | undefined, head: string): Promise<string> {
  if (named !== undefined) return commitOf(repo, named, 'base');
  const found = (await fetchBaseInCi(repo, head)) ?? (await defaultBranch(repo));
  if (found) return found;
  throw new CannotRun(
    'There is no default branch to compare with. Name the base with --base, or audit the tree with --all.',
  );
}

async function readDescription(path: string): Promise<string> {
  const { value, problem } = await readSource(DISK, path);
  if (value) return value.text;
  throw new CannotRun(problem ? `${problem.message}.` : `There is no description at ${path}.`);
}

async function branchOf(repo: Repository, revision: string): Promise<string | undefined> {
  // A read is quicker than a process, and settles it for a branch's own name.
  if (revision !== 'HEAD' && /^[\w./-]+$/.test(revision) && (await repo.resolve(`refs/heads/${revision}`)))
    return revision;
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

export async function rangeOf(repo: Repository, flags: RangeFlags): Promise<Range> {
  if (flags.staged && repo.bare) throw new CannotRun('A bare repository has nothing staged.');
  const revision = flags.head ?? 'HEAD';
  const head = await commitOf(repo, revision, 'head');
  const rules = await baseOf(repo, flags.base, head);
  const description = flags.description === undefined ? descriptionInCi() : await readDescription(flags.description);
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
    staged: flags.staged,
    author: async () => ({ branch: flags.branch ?? (await branchOf(repo, revision)) ?? branchInCi(), description }),
  };
}

/** As `rangeOf`, for hooks: with no default branch, what is not committed yet is still checked. */
export async function workInProgress(repo: Repository, flags: RangeFlags): Promise<Range> {
  return rangeOf(repo, { ...flags, base: flags.base ?? (await defaultBranch(repo)) ?? 'HEAD' });
}
