import { posix } from 'node:path';

// Paths are relative to the git root and use "/". A folder is "" for the root, or ends in "/".

/** No real path is longer, and each segment of one costs a look-up. */
const MAX_PATH_LENGTH = 4096;

export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** The folders above a path, nearest first. */
export function foldersAbove(path: string): string[] {
  const folders = [folderOf(path)];
  for (let folder = folderOf(path); folder; folders.push(folder)) folder = folderOf(folder.slice(0, -1));
  return folders;
}

/** The folder that holds `relative`, when `path` is or lies in `relative`. */
export function folderHolding(path: string, relative: string): string | undefined {
  const isFolder = relative.endsWith('/');
  if (isFolder ? !path.includes(relative) : !path.endsWith(relative)) return undefined;
  const at = isFolder ? path.lastIndexOf(relative) : path.length - relative.length;
  return at === 0 || path[at - 1] === '/' ? path.slice(0, at) : undefined;
}

/** The name of the folder right below `root` that `path` lies in. */
export function folderBelow(root: string, path: string): string | undefined {
  const end = path.startsWith(root) ? path.indexOf('/', root.length) : -1;
  return end === -1 ? undefined : path.slice(root.length, end);
}

export function withSlashes(path: string): string {
  return path.replaceAll('\\', '/');
}

/** A path that a checked file names, resolved from `folder`. Undefined when it leaves the repository. */
export function resolveInside(folder: string, written: string): string | undefined {
  const path = withSlashes(written.trim());
  if (/^([a-z]:)?\//i.test(path) || path.length > MAX_PATH_LENGTH) return undefined;
  if (!/(^|\/)\.{0,2}(\/|$)/.test(path)) return folder + path;
  const resolved = posix.normalize(folder + path);
  return /^\.\.(\/|$)/.test(resolved) ? undefined : resolved.replace(/^\.(\/|$)/, '');
}

export function asFolder(path: string): string {
  return path === '' || path.endsWith('/') ? path : `${path}/`;
}
