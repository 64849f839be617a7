// Which versions of a package a lockfile holds.
import { cached } from '../../collections.js';
import type { Snapshot } from '../../git/snapshot.js';
import { foldersAbove } from '../../paths.js';
import type { ManifestChange } from './read.js';

const MAX_LOCKFILE_BYTES = 32 * 2 ** 20;
const NAME = String.raw`(?<=^|[\s"']/?|node_modules/)((?:@[\w.-]{1,200}/)?[\w.-]{1,200})`;
const VERSION = String.raw`(\d+\.\d+\.\d+)`;
/** pnpm and Bun write name@version. The others put the version on the line below the name. */
const LOCKED = new RegExp(
  String.raw`${NAME}(?:[@"].{0,300}\r?\n {0,9}"?version"?(?::| =)? "?${VERSION}|@${VERSION}["':(])`,
  'gm',
);

/** For each package, its versions in the lockfiles that may govern a manifest. */
export async function lockedVersions(
  snapshot: Snapshot,
  { path: manifest, ecosystem }: ManifestChange,
): Promise<Map<string, string[]>> {
  const versions = new Map<string, string[]>();
  for (const path of foldersAbove(manifest).flatMap((folder) =>
    (ecosystem.lockfiles ?? []).map((name) => folder + name),
  )) {
    const entry = await snapshot.entry(path);
    const text = entry?.kind === 'file' ? (await snapshot.read(entry, MAX_LOCKFILE_BYTES))?.toString() : undefined;
    for (const [, name = '', below, inline = ''] of text?.matchAll(LOCKED) ?? [])
      cached(versions, ecosystem.identify(name), () => []).push(below ?? inline);
  }
  return versions;
}

/** Whether the lowest version that `range` allows is no older than one that is locked. */
export function isBump(range: string, locked: string[] = []): boolean {
  const least = /^(?:[~^]|>=?)? ?(\d+(?:\.\d+){0,2})/.exec(range)?.[1];
  return locked.some((version) => least && least.localeCompare(version, 'en', { numeric: true }) >= 0);
}
