// What bears on an agent's authority and cannot be judged: files whose meaning is not known, and submodules.
import type { Change } from '../change/change.js';
import { unique } from '../collections.js';
import type { Snapshot } from '../git/snapshot.js';
import { wholeFile } from '../parse/source.js';
import { folderHolding, folderOf, foldersAbove, resolveInside } from '../paths.js';
import { Settings } from '../settings/layers.js';
import { folderMatching, stemOf } from '../settings/locate.js';
import { grants, type Scale } from '../settings/scale.js';
import { isInUse, type SettingsSource } from '../settings/source.js';
import { pathsNear } from '../settings/watch.js';
import { listOf } from '../words.js';
import type { Agent } from './agent.js';
import { AGENTS } from './list.js';

const KEY = 'agents.submodules';
const MAX_LINK_BYTES = 4096;

const SUBMODULES: Scale = {
  ...grants(),
  widening: (from, to) => (to.value as string[]).filter((path) => from.items?.get(path) !== to.items?.get(path)),
  explain: (_from, _to, paths) => ({
    what: `has a new commit of ${listOf(paths)}, whose agent settings cannot be read`,
    at: wholeFile(paths[0] as string),
  }),
};

const isLive = (scope: string | undefined): boolean => scope !== undefined && isInUse(scope);
const patternsOf = ({ configs = [] }: Agent): string[] => configs.flatMap(({ files }) => files);
const isSubmodule = (path: string, change: Change): boolean => change.file(path)?.after?.kind === 'submodule';

/** Its files of unknown meaning, and submodules among its subagents or skills. */
function unjudgedPaths(agent: Agent, change: Change): string[] {
  if (change.audit) return [];
  const matching = (pattern: string): string[] =>
    pathsNear(pattern, change).filter((path) => isLive(folderMatching(path, pattern)));
  const inside = (pattern: string): string[] =>
    pathsNear(pattern, change).filter(
      (path) => isSubmodule(path, change) && isLive(folderHolding(path, stemOf(pattern))),
    );
  const hasSubmodule = change.files.some(({ after }) => after?.kind === 'submodule');
  const inSubmodules = hasSubmodule ? patternsOf(agent).filter(stemOf).flatMap(inside) : [];
  return unique([...(agent.unjudged ?? []).flatMap(matching), ...inSubmodules]);
}

/** Where the links among `paths` point. A submodule's files are in no snapshot, so such a link cannot be followed. */
async function linkTargets(paths: string[], snapshot: Snapshot): Promise<string[]> {
  const targets = paths.map(async (path) => {
    const entry = await snapshot.entry(path);
    if (entry?.kind !== 'link') return [];
    return resolveInside(folderOf(path), String(await snapshot.read(entry, MAX_LINK_BYTES))) ?? [];
  });
  return (await Promise.all(targets)).flat();
}

/** The changed submodules that are an agent's folder, or that a link to its settings leads into. */
async function settingsSubmodules(change: Change): Promise<string[]> {
  const changed = change.files.flatMap(({ path, after }) => (after?.kind === 'submodule' ? path : []));
  if (!changed.length) return [];
  const patterns = AGENTS.flatMap(patternsOf);
  const folders = unique(patterns.flatMap((pattern) => foldersAbove(stemOf(pattern)))).filter(Boolean);
  const targets = await linkTargets([...folders.map((folder) => folder.slice(0, -1)), ...patterns], change.head);
  const isFolder = (path: string): boolean => folders.some((folder) => `/${path}/`.endsWith(`/${folder}`));
  return changed.filter(
    (path) => isInUse(folderOf(path)) && (isFolder(path) || targets.some((one) => `${one}/`.startsWith(`${path}/`))),
  );
}

async function resolve(snapshot: Snapshot, change: Change): Promise<Settings> {
  const settings = new Settings();
  const paths = await settingsSubmodules(change);
  const entries = (await Promise.all(paths.map((path) => snapshot.entry(path)))).flatMap((entry) => entry ?? []);
  const items = new Map(entries.map(({ path, id }) => [path, id]));
  settings.put({ key: KEY, scale: SUBMODULES, value: [...items.keys()], items, source: 'project', overridden: [] });
  settings.bearsOn = paths;
  for (const agent of AGENTS) {
    const unjudged = unjudgedPaths(agent, change);
    if (!unjudged.length) continue;
    settings.unchecked.push(`What ${listOf(unjudged, 'and', 5)} can let ${agent.name} do: changed, and not judged.`);
  }
  return settings;
}

export function unreadFiles(judged?: Change): SettingsSource {
  return {
    prefix: 'agents',
    async scopes(change) {
      const hasUnjudged = AGENTS.some((agent) => unjudgedPaths(agent, change).length);
      return hasUnjudged || (await settingsSubmodules(change)).length ? [''] : [];
    },
    resolve: async (snapshot) => (judged ? resolve(snapshot, judged) : new Settings()),
    within: unreadFiles,
  };
}
