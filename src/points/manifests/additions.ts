import type { Change } from '../../change/change.js';
import { isSourceCode } from '../../change/file-kinds.js';
import { cached, mapConcurrently, oncePer, unique } from '../../collections.js';
import { matchesOf } from '../../words.js';
import { lockedVersions } from './locks.js';
import type { Dependency } from './manifest.js';
import { listingsAtBase, type ManifestChange } from './read.js';

/** A runtime dependency that a manifest gains. */
export interface Addition {
  manifest: ManifestChange;
  dependency: Dependency;
  id: string;
  /** Set when it is not new to the repository, and follows "which": "api/package.json has already". */
  known?: string;
}

const INDIRECT = 'was an indirect one';
const IMPORTED = /\b(?:from|import|require)[ (]+["']?([@\w./-]+)/g;
const loosely = (name: string): string => name.toLowerCase().replace(/[-_./]+/g, '-');

type Counts = (dependency: Dependency) => boolean;

const isShipped: Counts = ({ role }) => role === 'runtime' || role === 'shared';

/** What one side of a manifest has, among the dependencies that `count`, and the other side lacks. */
function onlyIn(side: 'before' | 'after', manifest: ManifestChange, counts: Counts): Addition[] {
  const { identify } = manifest.ecosystem;
  const other = manifest[side === 'after' ? 'before' : 'after']?.dependencies ?? [];
  const known = new Set(other.filter(counts).map(({ name }) => identify(name)));
  return (manifest[side]?.dependencies ?? [])
    .filter(counts)
    .map((dependency) => ({ manifest, dependency, id: identify(dependency.name) }))
    .filter(({ id }) => !known.has(id));
}

/** What the manifests gain, and did not just hand to each other. A shared entry that only tests use is left out. */
function gainedBy(manifests: ManifestChange[]): Addition[] {
  const all = (side: 'before' | 'after', counts: Counts): Addition[] =>
    manifests.flatMap((manifest) => onlyIn(side, manifest, counts));
  const ids = (found: Addition[]): Set<string> => new Set(found.map(({ id }) => id));
  const moved = ids(all('before', isShipped));
  const forTests = ids(all('after', ({ role }) => role === 'dev'));
  const forRuntime = ids(all('after', ({ role }) => role === 'runtime' || role === 'inherited'));
  return all('after', isShipped).filter(({ id, dependency: { role, alias }, manifest }) => {
    const usedAs = alias ? [id, manifest.ecosystem.identify(alias)] : [id];
    const isIn = (users: Set<string>): boolean => usedAs.some((name) => users.has(name));
    return !moved.has(id) && (role === 'runtime' || isIn(forRuntime) || !isIn(forTests));
  });
}

/** What follows `from`, `import` or `require` on the change's new lines of code, as "a-b" for `a_b` and `a.b`. */
const newImports = oncePer(async (change: Change): Promise<string[]> => {
  const files = change.files.filter(({ path }) => isSourceCode(path));
  const imports = await mapConcurrently(files, async (file) =>
    [...((await change.text(file))?.addedLines() ?? [])].flatMap(({ text }) =>
      matchesOf(IMPORTED, text).map(([, name = '']) => name),
    ),
  );
  return unique(imports.flat().map(loosely));
});

async function isNewlyImported(id: string, change: Change): Promise<boolean> {
  const names = [loosely(id), loosely(id).replace(/^py(thon-)?/, '')];
  return (await newImports(change)).some((one) => names.some((name) => `${one}-`.startsWith(`${name}-`)));
}

/** `manifests` are all those of one ecosystem that the change touches, so that a move is seen. */
export async function additionsIn(
  manifests: ManifestChange[],
  judged: Set<string>,
  change: Change,
): Promise<Addition[]> {
  const gained = gainedBy(manifests).filter(({ manifest }) => judged.has(manifest.path));
  const ecosystem = gained[0]?.manifest.ecosystem;
  if (!ecosystem) return [];
  const [local, listings] = await Promise.all([
    ecosystem.localPackages?.(change.head, unique(gained.map(({ manifest }) => manifest.path))),
    listingsAtBase(change.base, ecosystem, unique(gained.map(({ id }) => id))),
  ]);
  const locks = new Map<ManifestChange, ReturnType<typeof lockedVersions>>();
  const outside = gained.filter(({ dependency }) => !local?.has(dependency.name));
  return mapConcurrently(outside, async (addition) => {
    const { id, manifest } = addition;
    const listing = listings.get(id)?.find(({ path, role }) => path !== manifest.path || role === 'indirect');
    if (listing)
      return { ...addition, known: listing.path === manifest.path ? INDIRECT : `${listing.path} has already` };
    if (!ecosystem.lockfiles || (await isNewlyImported(id, change))) return addition;
    // To write down a package that was installed already, for no new use, is no choice.
    const locked = await cached(locks, manifest, () => lockedVersions(change.base, manifest));
    return locked.has(id) ? { ...addition, known: INDIRECT } : addition;
  });
}
