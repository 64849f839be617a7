import { readdirSync, readFileSync, statSync } from 'node:fs';
import { withSlashes } from '../paths.js';
import type { Snapshot, TreeEntry } from './snapshot.js';

function entryAt(path: string): TreeEntry | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats && { path, id: '', kind: stats.isDirectory() ? 'folder' : 'file' };
}

/** The machine's own files, for paths that the user gives. A path from a checked file is never looked up here. */
export const DISK: Snapshot = {
  side: 'head',
  entry: async (path) => entryAt(path),
  async list(folder) {
    const names = entryAt(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
    return names
      .sort()
      .flatMap((name) => entryAt(folder + withSlashes(name)) ?? [])
      .filter(({ kind }) => kind === 'file');
  },
  shallowest: async () => [],
  read: async ({ path }, limit) => (statSync(path).size > limit ? undefined : readFileSync(path)),
};
