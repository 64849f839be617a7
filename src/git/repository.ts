import { statSync } from 'node:fs';
import { CannotRun } from '../errors.js';
import { CommitSnapshot } from './commit-snapshot.js';
import { listedSnapshot } from './listed-snapshot.js';
import { ObjectStore } from './objects.js';
import { type GitOptions, type GitResult, git, tryGit } from './run.js';
import { differs, type FileChange, type Snapshot, type TreeEntry, treeEntry } from './snapshot.js';

export interface Person {
  name: string;
  email: string;
}

export interface Commit {
  id: string;
  /** Empty for the first commit, and at the edge of a shallow clone. */
  parents: string[];
  author: Person;
  committer: Person;
  message: string;
}

export class Repository {
  private constructor(
    readonly options: GitOptions,
    readonly objects: ObjectStore,
    readonly bare: boolean,
    readonly shallow: boolean,
  ) {}

  /** Runs `work` on the repository that holds `folder`, and ends its git process afterwards. */
  static async use<T>(folder: string, work: (repo: Repository) => Promise<T>, env?: GitOptions['env']): Promise<T> {
    if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new CannotRun(`${folder} is not a folder.`);
    const questions = ['--is-bare-repository', '--is-shallow-repository', '--show-toplevel'];
    const answering = tryGit(['rev-parse', ...questions], { cwd: folder, env });
    // It starts now, so that it is ready when the answers are.
    const objects = new ObjectStore({ cwd: folder, env });
    try {
      const { ok, out, reason } = await answering;
      const [bare, shallow, root] = out.split('\n');
      // A bare repository answers the first two questions and fails on the third.
      if (!ok && bare !== 'true') {
        const outside = reason.startsWith('not a git repository');
        throw new CannotRun(outside ? `${folder} is not in a git repository.` : `git cannot open ${folder}: ${reason}`);
      }
      return await work(new Repository({ cwd: root || folder, env }, objects, bare === 'true', shallow === 'true'));
    } finally {
      objects.close();
    }
  }

  get root(): string {
    return this.options.cwd;
  }

  run(args: string[], options: Partial<GitOptions> = {}): Promise<GitResult> {
    return tryGit(args, { ...this.options, ...options });
  }

  /** The commit that a revision names, with its real parents, which a shallow clone hides from other commands. */
  async resolve(revision: string): Promise<{ id: string; parents: string[] } | undefined> {
    const commit = revision.includes('\n') ? undefined : await this.objects.read(`${revision}^{commit}`);
    if (!commit) return undefined;
    const [header = ''] = String(commit.bytes).split('\nauthor ', 1);
    return { id: commit.id, parents: header.match(/(?<=^parent )\w+/gm) ?? [] };
  }

  snapshot(commit: string, side: Snapshot['side']): Snapshot {
    return new CommitSnapshot(this.objects, commit, side);
  }

  async wholeSnapshot(commit: string): Promise<Snapshot> {
    return listedSnapshot(
      this.snapshot(commit, 'head'),
      await git(['ls-tree', '-r', '-z', '--full-tree', commit], this.options),
    );
  }

  /** Several others stand for a merge of them. */
  async mergeBase(one: string, ...others: string[]): Promise<string | undefined> {
    // A read is quicker than a process, and settles it for uncommitted work, one new commit, or a merge commit.
    // A shallow clone may lack the commits between, which git's answer reveals.
    const other = others.length === 1 && !this.shallow ? await this.resolve(others[0] as string) : undefined;
    if (other && [other.id, ...other.parents].includes(one)) return one;
    return (await this.run(['merge-base', one, ...others])).out.trim() || undefined;
  }

  /** A rename is a deletion and an addition. `after` is a commit's id, or "index". */
  async diff(before: string, after: string): Promise<FileChange[]> {
    const flags = ['-r', '-z', '--raw', '--no-renames', '--no-abbrev', '--ignore-submodules=none'];
    const args =
      after === 'index'
        ? ['diff-index', '--cached', '--ita-invisible-in-index', ...flags, before]
        : ['diff-tree', ...flags, before, after];
    // diff-tree loads the index, which is slow in a large repository, and then has no use for it.
    const env = after === 'index' ? this.options.env : { ...this.options.env, GIT_INDEX_FILE: '' };
    const fields = (await git([...args, '--'], { ...this.options, env })).split('\0');
    const changes: FileChange[] = [];
    for (let index = 0; index + 1 < fields.length; index += 2) {
      const [oldMode, newMode, oldId, newId] = (fields[index] as string).slice(1).split(' ');
      const path = fields[index + 1] as string;
      const entry = (mode = '', id = ''): TreeEntry | undefined =>
        mode === '000000' ? undefined : treeEntry(path, id, mode);
      const change = { path, before: entry(oldMode, oldId), after: entry(newMode, newId) };
      if (differs(change.before, change.after)) changes.push(change);
    }
    return changes;
  }

  /** Newest first. `selection` is as for `git rev-list`. */
  async commits(selection: string[]): Promise<Commit[]> {
    const format = ['--encoding=UTF-8', '--format=%x00%H%n%P%n%an%n%ae%n%cn%n%ce%n%B%x00'];
    const records = (await git(['rev-list', ...format, ...selection, '--'], this.options)).split('\0');
    return records
      .filter((_, index) => index % 2)
      .map((record) => {
        const [id = '', parents = '', name = '', email = '', committer = '', committerEmail = '', ...message] =
          record.split('\n');
        return {
          id,
          parents: parents.match(/\w+/g) ?? [],
          author: { name, email },
          committer: { name: committer, email: committerEmail },
          message: message.join('\n'),
        };
      });
  }
}
