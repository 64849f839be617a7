import { lstatSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { foldersAbove } from '../paths.js';
import { DISK } from './disk.js';
import { type GitOptions, git } from './run.js';
import type { FileChange, Snapshot, TreeEntry } from './snapshot.js';

/** Ends the name of a file that railcheck is writing. It may be gone a moment after git has listed it. */
export const LOCK_SUFFIX = '.railcheck-lock';

/** HEAD with the uncommitted and untracked files laid over it. Nothing is staged or stored. */
export class WorkTree implements Snapshot {
  readonly side = 'head';
  private readonly folders: Set<string>;

  private constructor(
    private readonly root: string,
    private readonly committed: Snapshot,
    /** A path without an entry is deleted. */
    private readonly dirty: Map<string, TreeEntry | undefined>,
  ) {
    this.folders = new Set([...dirty].flatMap(([path, entry]) => (entry ? foldersAbove(path) : [])));
  }

  static async open(options: GitOptions, committed: Snapshot): Promise<WorkTree> {
    const flags = ['--porcelain', '-z', '--untracked-files=all', '--no-renames', '--ignore-submodules=all'];
    const status = await git(['-c', 'core.fsmonitor=false', 'status', ...flags], options);
    const dirty = new Map<string, TreeEntry | undefined>();
    const files: string[] = [];
    for (const line of status.split('\0')) {
      // A listed folder is another repository.
      if (!line || line.endsWith('/') || (line.startsWith('??') && line.endsWith(LOCK_SUFFIX))) continue;
      const path = line.slice(3);
      const onDisk = join(options.cwd, path);
      const stats = line[1] === 'D' || line === `D  ${path}` ? undefined : lstatSync(onDisk, { throwIfNoEntry: false });
      if (stats?.isFile()) files.push(path);
      dirty.set(path, stats?.isSymbolicLink() ? { path, kind: 'link', id: readlinkSync(onDisk) } : undefined);
    }
    if (files.length) {
      const input = files.map((path) => `"${path.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"\n`).join('');
      const ids = (await git(['hash-object', '--stdin-paths'], { ...options, input })).split('\n');
      for (const [index, path] of files.entries()) dirty.set(path, { path, kind: 'file', id: ids[index] as string });
    }
    return new WorkTree(options.cwd, committed, dirty);
  }

  async entry(path: string): Promise<TreeEntry | undefined> {
    if (this.folders.has(`${path}/`)) return { path, kind: 'folder', id: '' };
    return this.dirty.has(path) ? this.dirty.get(path) : this.committed.entry(path);
  }

  async list(folder: string): Promise<TreeEntry[]> {
    const entries = (await this.committed.list(folder)).filter((entry) => !this.dirty.has(entry.path));
    if (!this.folders.has(folder)) return entries;
    for (const entry of this.dirty.values()) if (entry?.path.startsWith(folder)) entries.push(entry);
    return entries;
  }

  async shallowest(wanted: (path: string) => boolean): Promise<TreeEntry[]> {
    const committed = await this.committed.shallowest((path) => !this.dirty.has(path) && wanted(path));
    const found = [
      ...committed,
      ...[...this.dirty.values()].flatMap((entry) => (entry && wanted(entry.path) ? entry : [])),
    ];
    const depthOf = ({ path }: TreeEntry): number => path.split('/').length;
    const least = found.reduce((depth, entry) => Math.min(depth, depthOf(entry)), Infinity);
    return found.filter((entry) => depthOf(entry) === least);
  }

  async read(entry: TreeEntry, limit: number): Promise<Buffer | undefined> {
    if (!this.dirty.has(entry.path)) return this.committed.read(entry, limit);
    if (entry.kind === 'link') return Buffer.from(entry.id);
    return DISK.read({ ...entry, path: join(this.root, entry.path) }, limit);
  }

  /** Extends the committed changes since `base` with the uncommitted ones. */
  async changesSince(base: Snapshot, committed: FileChange[]): Promise<FileChange[]> {
    const uncommitted = await Promise.all(
      [...this.dirty].map(async ([path, after]): Promise<FileChange> => {
        const before = await base.entry(path);
        return { path, before: before?.kind === 'folder' ? undefined : before, after };
      }),
    );
    return [
      ...committed.filter(({ path }) => !this.dirty.has(path)),
      ...uncommitted.filter(({ before, after }) => before?.id !== after?.id),
    ];
  }
}
