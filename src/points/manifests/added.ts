import type { Change } from '../../change/change.js';
import { groupBy, mapConcurrently, unique } from '../../collections.js';
import type { FileChange } from '../../git/snapshot.js';
import type { Subject } from '../../logs/coverage.js';
import { listOf } from '../../words.js';
import type { Detected } from '../detector.js';
import { type Addition, additionsIn } from './additions.js';
import { manifestChanges } from './read.js';

function subjectOf({ dependency: { name }, manifest }: Addition): Subject {
  return { names: unique([name, ...manifest.ecosystem.spellings(name)]) };
}

/** `same` are additions of one package. */
function packagePoint(same: Addition[]): Detected {
  const first = same.find(({ dependency }) => dependency.role === 'runtime') ?? (same[0] as Addition);
  const { name, at } = first.dependency;
  const files = unique(same.map(({ manifest }) => manifest.path));
  const adds = `${listOf(files, 'and', 3)} ${files.length > 1 ? 'add' : 'adds'} the dependency ${name}`;
  const what = first.known ? `${adds}, which ${first.known}` : adds;
  return { what, title: `Add ${name}`, at: at(), files, covers: [[subjectOf(first)]], low: Boolean(first.known) };
}

/** Packages of one npm scope that arrive together are parts of one library. Each of `packages` is one's additions. */
function familyPoint(packages: Addition[][]): Detected {
  const points = packages.map(packagePoint);
  const first = points[0] as Detected;
  if (points.length === 1) return first;
  const names = packages.map((same) => (same[0] as Addition).dependency.name);
  const files = unique(points.flatMap((point) => point.files));
  return {
    ...first,
    files,
    what: `${listOf(files, 'and', 3)} ${files.length > 1 ? 'add' : 'adds'} the dependencies ${listOf(names, 'and', 8)}`,
    title: `Add ${listOf(names, 'and', names.length)}`,
    covers: [points.flatMap((point) => point.covers.flat())],
  };
}

/** `additions` are all in one manifest, which is new or frozen. */
function manifestPoint(additions: Addition[]): Detected {
  const { manifest, dependency } = additions[0] as Addition;
  const { path, before, after } = manifest;
  const names = unique(additions.map((addition) => addition.dependency.name));
  const subjects = additions.map(subjectOf);
  // One of a frozen file's new pins was chosen, and brought the others along.
  const byNames = after?.frozen ? subjects.map((subject) => [subject]) : [subjects];
  const low = additions.every(({ known }) => known);
  const [what, title] = before
    ? [`${path} pins the new dependencies ${listOf(names, 'and', 40)}`, `Add ${listOf(names, 'and', 40)}`]
    : [`${path} is a new manifest that depends on ${listOf(names, 'and', 5)}`, `Add ${path}`];
  return {
    what,
    title,
    at: dependency.at(),
    files: [path],
    covers: before ? byNames : [[{ file: path }], ...byNames],
    low,
  };
}

function pointsFor(additions: Addition[]): Detected[] {
  const isListedTogether = ({ manifest, known }: Addition): boolean =>
    !manifest.before || Boolean(manifest.after?.frozen && !known);
  const alone = new Set(additions.filter((addition) => !isListedTogether(addition)).map(({ id }) => id));
  const used = new Set(additions.filter(({ dependency }) => dependency.role === 'runtime').map(({ id }) => id));
  const rest = additions.filter(
    ({ id, dependency }) => !alone.has(id) && !(dependency.role === 'shared' && used.has(id)),
  );
  const byPackage = groupBy(additions, ({ id }) => (alone.has(id) ? id : undefined));
  const byManifest = [...groupBy(rest, ({ manifest }) => manifest).entries()].map(([{ before }, all]) => {
    const fresh = all.filter(({ known }) => !known);
    return before && all.length === 1 ? packagePoint(all) : manifestPoint(fresh.length ? fresh : all);
  });
  const families = groupBy([...byPackage], ([id, same]) =>
    same.some(({ known }) => known) ? id : id.replace(/^(@[^/]+)\/.*/, '$1'),
  );
  return [...[...families.values()].map((family) => familyPoint(family.map(([, same]) => same))), ...byManifest];
}

export async function findAdded(files: FileChange[], change: Change): Promise<Detected[]> {
  const judged = new Set(files.map(({ path }) => path));
  const related = [...groupBy(await manifestChanges(change), ({ ecosystem }) => ecosystem).values()];
  const additions = await mapConcurrently(related, (manifests) => additionsIn(manifests, judged, change));
  return additions.flatMap(pointsFor);
}
