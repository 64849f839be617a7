import type { Change } from '../../change/change.js';
import { isSpecimen, isTestFile } from '../../change/file-kinds.js';
import { groupBy, joined, mapConcurrently, unique } from '../../collections.js';
import type { FileChange } from '../../git/snapshot.js';
import { listOf, shorten } from '../../words.js';
import type { Detected } from '../detector.js';
import type { Ecosystem } from './ecosystems.js';
import type { Redirect } from './manifest.js';
import { type ManifestChange, manifestChanges } from './read.js';

function idOf({ name }: Redirect, { identify }: Ecosystem): string {
  return name ? identify(name) : '';
}

function pointFor({ name, from, at }: Redirect, { path, ecosystem }: ManifestChange): Detected {
  const place = { at: at(), files: [path] };
  if (!name) {
    const index = shorten(from as string);
    const names = unique([index, index.split('/', 1)[0] as string, 'package index', 'registry', 'index-url']);
    return {
      ...place,
      what: `${path} adds the package index ${index}`,
      title: `Fetch from ${index}`,
      covers: [[{ names }]],
    };
  }
  const covers = [[{ names: unique([name, ...ecosystem.spellings(name)]) }]];
  if (!from) return { ...place, covers, what: `${path} overrides the version of ${name}`, title: `Override ${name}` };
  const fetch = `${name} from ${shorten(from)}`;
  return { ...place, covers, what: `${path} fetches ${fetch}`, title: `Fetch ${fetch}` };
}

/** Packages that come from one registry or repository are one decision. */
function sharedPoint(same: Redirect[], manifest: ManifestChange): Detected {
  const points = same.map((redirect) => pointFor(redirect, manifest));
  const first = points[0] as Detected;
  if (same.length === 1) return first;
  const names = same.map(({ name }) => name as string);
  const fetch = (most: number): string => `${listOf(names, 'and', most)} from ${shorten(same[0]?.from as string)}`;
  const covers = [points.flatMap((point) => point.covers.flat())];
  return { ...first, covers, what: `${manifest.path} fetches ${fetch(5)}`, title: `Fetch ${fetch(names.length)}` };
}

/** `manifests` are all those of one ecosystem that the change touches, so that a move is seen. */
function newRedirects(
  manifests: ManifestChange[],
  ecosystem: Ecosystem,
  judged: Set<string>,
): [ManifestChange, Redirect[]][] {
  const keyOf = (redirect: Redirect): string => `${idOf(redirect, ecosystem)} ${redirect.from}`;
  const old = manifests.flatMap(({ before }) => before?.redirects ?? []);
  const [told, oldIds] = [new Set(old.map(keyOf)), new Set(old.map((redirect) => idOf(redirect, ecosystem)))];
  const isNew = (redirect: Redirect): boolean => {
    if (told.has(keyOf(redirect)) || (redirect.isUsual && !oldIds.has(idOf(redirect, ecosystem)))) return false;
    told.add(keyOf(redirect));
    return true;
  };
  return manifests
    .filter(({ path }) => judged.has(path))
    .map((one) => [one, one.after?.redirects?.filter(isNew) ?? []]);
}

/** An override is the usual way to take a security fix in an indirect dependency, and then it is only a bump. */
async function pointsIn(manifest: ManifestChange, redirects: Redirect[], { base }: Change): Promise<Detected[]> {
  const sources = [...groupBy(redirects, (one) => (one.name && one.from ? one.from : one)).values()];
  if (!redirects.some(({ from, range }) => range && !from)) return sources.map((same) => sharedPoint(same, manifest));
  const { isBump, lockedVersions } = await import('./locks.js');
  const locked = await lockedVersions(base, manifest);
  return sources.map((same) => {
    const { name, from, range } = same[0] as Redirect;
    const point = sharedPoint(same, manifest);
    if (from || !name || !range || !isBump(range, locked.get(name))) return point;
    return { ...point, what: `${manifest.path} bumps ${name} to ${shorten(range)} with an override`, low: true };
  });
}

export async function findSources(files: FileChange[], change: Change): Promise<Detected[]> {
  const judged = new Set(files.map(({ path }) => path).filter((path) => !isSpecimen(path) && !isTestFile(path)));
  const related = groupBy(await manifestChanges(change), ({ ecosystem }) => ecosystem);
  const found = [...related].flatMap(([ecosystem, manifests]) => newRedirects(manifests, ecosystem, judged));
  return joined(await mapConcurrently(found, ([manifest, redirects]) => pointsIn(manifest, redirects, change)));
}
