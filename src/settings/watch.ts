// Finds the settings that a change may affect. It runs on every change, so it parses nothing.
import type { Change } from '../change/change.js';
import { isInertFolder } from '../change/file-kinds.js';
import { cached, groupBy, mapConcurrently, once, oncePer, unique } from '../collections.js';
import type { Snapshot } from '../git/snapshot.js';
import { readEntry } from '../parse/read.js';
import { folderHolding, folderOf, foldersAbove, nameOf, resolveInside } from '../paths.js';
import { type Found, findFiles, folderMatching, openPath } from './locate.js';
import { pathsWith } from './source.js';

export interface Watched {
  /** Paths or globs from the project's folder, lowest layer first. */
  files: string[];
  /** The paths of other files that these may refer to, as a hook does to its script. */
  mayReferTo?: RegExp;
  /** A file without this in its text refers to no other. */
  refersOnlyWith?: RegExp;
}

/** Paths that look like a script's. One may be a link to a file of another name. */
const SCRIPT_PATH =
  /(?<![\w./-])\/?((?:[\w.-]+\/)*(?:hooks\/[\w-]+|[\w.-]+\.(?:sh|bash|py|[cm]?[jt]s|rb|ps1)))(?![\w./-])/g;

const topOf = (pattern: string): string => pattern.split('/', 1)[0] as string;

/** The paths of the change that have the pattern's first segment. Most changes have none. */
export function pathsNear(pattern: string, change: Change): string[] {
  return pathsWith(change.paths, topOf(pattern));
}

/** Computed once for a change, and shared by all tables. */
const indexOf = oncePer((change: Change) => ({
  /** The root, and the folders above the files that were there before. */
  folders: once(() => {
    const nearest = unique(change.files.flatMap(({ before }) => (before ? folderOf(before.path) : [])));
    return unique(['', ...nearest.flatMap(foldersAbove)]);
  }),
  holding: new Map<string, Promise<string[]>>(),
}));

const namesAmong = oncePer((change: Change) =>
  oncePer((mayReferTo: RegExp) =>
    unique(change.files.flatMap(({ path }) => (mayReferTo.test(path) ? nameOf(path) : []))),
  ),
);

/** The names of the changed files that the table's files may refer to. */
function namesFor({ mayReferTo }: Watched, change: Change): string[] {
  return mayReferTo ? namesAmong(change)(mayReferTo) : [];
}

async function refersToChangedFile(
  watched: Watched,
  found: Found,
  scope: string,
  snapshot: Snapshot,
  change: Change,
): Promise<boolean> {
  const names = namesFor(watched, change);
  const text = names.length ? (await readEntry(snapshot, found.entry)).value?.text : undefined;
  if (!text || watched.refersOnlyWith?.test(text) === false) return false;
  const words = new Set(text.split(/[\s"'`/\\;&|()<>=,]+/));
  if (names.some((name) => words.has(name) || (name.includes(' ') && text.includes(name)))) return true;
  const scripts = unique([...text.matchAll(SCRIPT_PATH)].map(([, path = '']) => path.replace(/^\w*PROJECT_DIR\//, '')));
  const reached = await mapConcurrently(scripts, (path) => openPath(snapshot, resolveInside(scope, path) ?? ''));
  return reached.some((script) => script && isTouched(script, change));
}

function isTouched({ entry, links }: Found, change: Change): boolean {
  return [entry.path, ...links].some(change.file);
}

/** Whether the change touches a file, a link on the way to it, or a file that it names. */
export async function isAffected(
  watched: Watched,
  found: Found,
  scope: string,
  snapshot: Snapshot,
  change: Change,
): Promise<boolean> {
  return change.audit || isTouched(found, change) || refersToChangedFile(watched, found, scope, snapshot, change);
}

/** The scopes in which the change has a file of the table, or a link where its folder would be. */
function touchedScopes(pattern: string, change: Change): string[] {
  return pathsNear(pattern, change).flatMap((path) => {
    const { before, after } = change.file(path) ?? {};
    const isLink = before?.kind === 'link' || after?.kind === 'link';
    return (
      folderMatching(path, pattern) ?? (isLink ? folderHolding(`${path}/`, `${topOf(pattern)}/`) : undefined) ?? []
    );
  });
}

/** The folders that hold the file or folder `top`: the root, and with `below` those above the changed files too. */
function foldersHolding(top: string, below: boolean, snapshot: Snapshot, change: Change): Promise<string[]> {
  const { folders, holding } = indexOf(change);
  return cached(holding, `${below} ${top}`, async () => {
    const all = below ? folders() : [''];
    const entries = await mapConcurrently(all, (folder) => snapshot.entry(folder + top));
    return all.filter((_, index) => entries[index]);
  });
}

/** The scopes in which a file of the table is unchanged, and leads to or names one that is changed. */
async function reachedScopes(watched: Watched, top: string, patterns: string[], change: Change): Promise<string[]> {
  const mayReferTo = namesFor(watched, change).length > 0;
  const snapshot = change.audit ? change.head : change.base;
  // A link is taken to keep the fixed end of its name, such as ".md".
  const mayReach = (pattern: string): boolean =>
    mayReferTo || !pattern.includes('*') || pathsWith(change.paths, pattern.split(/[*}/]/).at(-1) as string).length > 0;
  const candidates = await foldersHolding(top, mayReferTo, snapshot, change);
  const scopes = await mapConcurrently(candidates, async (scope) => {
    const files = await Promise.all(patterns.filter(mayReach).map((pattern) => findFiles(snapshot, scope, pattern)));
    const moved = await mapConcurrently(files.flat(), (found) => isAffected(watched, found, scope, snapshot, change));
    return moved.includes(true) ? [scope] : [];
  });
  return scopes.flat();
}

/** The scopes whose settings the change may have moved; in an audit, every scope. */
export async function watchedScopes(watched: Watched, change: Change): Promise<string[]> {
  const touched = watched.files.flatMap((pattern) => touchedScopes(pattern, change));
  const byTop = [...groupBy(watched.files, topOf)];
  const reached = await Promise.all(byTop.map(([top, patterns]) => reachedScopes(watched, top, patterns, change)));
  return unique([...touched, ...reached.flat()]).filter((scope) => !scope || !isInertFolder(scope));
}
