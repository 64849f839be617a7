// The effective config of one tool in one folder, on one side of a change.
import type { Change } from '../../../change/change.js';
import { groupBy, oncePer, unique } from '../../../collections.js';
import { asFolder, folderOf, foldersAbove, nameOf, resolveInside } from '../../../paths.js';
import { toolsConfiguredIn } from '../files.js';
import type { Setting } from '../setting.js';
import { type Side, sidesOf } from '../sides.js';
import type { Language } from '../subjects.js';
import { UNKNOWN } from './code.js';
import { readConfig } from './formats.js';
import { Item } from './item.js';
import { applyImplied, gatherLists, gatherSettings, Reading } from './reading.js';
import { type ConfiguredTool, TABLES } from './tables.js';

/** A tool's config. Where a folder can have several, such as "vitest.e2e.config.ts", `variant` tells them apart. */
export interface Config {
  tool: ConfiguredTool;
  folder: string;
  variant: string;
  /** The files in which it may be written. */
  paths: string[];
}

const MAX_PARENTS = 10;
/** A tool reads its own file if there is one, and else the first of these that has a section for it. */
const SHARED = ['vite.config', '.eslintrc', 'pyproject.toml', 'tox.ini', 'setup.cfg', 'package.json'];
/** These add to the config, whichever file that is in. */
const ADDITION = /(^|\/)(\.eslintignore|conftest\.py|\.?clippy\.toml|\w+_helper\.rb)$/;

export const keyOf = ({ tool, folder, variant }: Config): string => `${tool} ${variant} ${folder}`;

function variantOf(path: string): string {
  const words = nameOf(path).split('.').slice(0, -1);
  return words.filter((word) => !/^(vite(st)?|jest|playwright|tsconfig|config|package)$/.test(word)).join('.');
}

function configsIn(path: string): Config[] {
  return toolsConfiguredIn(path).map((tool) => ({
    tool,
    // These files are about the project, though they are kept in a folder of their own.
    folder: folderOf(path).replace(
      /^(codecov|nextest|simplecov|mvn)$/.test(tool) ? /(\.github|\.mvn|\.config|spec|test)\/$/ : /^$/,
      '',
    ),
    variant: TABLES[tool].hasVariants ? variantOf(path) : '',
    paths: [path],
  }));
}

/** The configs that these files may hold, by their keys. */
export function configsAmong(paths: string[]): Map<string, Config> {
  const groups = groupBy(unique(paths).flatMap(configsIn), keyOf);
  return new Map(
    [...groups].map(([key, group]) => [key, { ...(group[0] as Config), paths: group.flatMap((one) => one.paths) }]),
  );
}

/** Every config of the repository, on either side. Listing them costs, so only a suspicion asks. */
export const allConfigsOf = oncePer(async (change: Change): Promise<Map<string, Config>> => {
  return configsAmong([...(await change.head.list('')), ...change.files].map(({ path }) => path));
});

export async function readingOf(side: Side, { tool, folder, paths }: Config): Promise<Reading> {
  const table = TABLES[tool];
  const reading = new Reading(folder);
  const seen = new Set<string>();
  // A parent's patterns are about the parent's folder, so only its settings are taken.
  const take = async (path: string, isParent: boolean): Promise<boolean> => {
    const document = seen.size < MAX_PARENTS && !seen.has(path) ? await readConfig(side, path) : undefined;
    if (!document) return false;
    seen.add(path);
    const sections = (table.sections?.(nameOf(path)) ?? [[]]).map((keys) => new Item(document, keys));
    const roots = sections.filter(({ value }) => value !== undefined);
    for (const root of roots) {
      for (const parent of (await table.parents?.(root, side)) ?? [])
        if (!(await take(parent, true))) reading.open.push('');
      gatherSettings(table, root, reading);
      table.inherited?.(root, reading);
      if (isParent) continue;
      const [start] = root.texts(table.folder ?? '');
      if (start) reading.folder = asFolder(resolveInside(folder, start.text) ?? folder);
      gatherLists(table, root, reading);
      await table.more?.(root, reading, side);
    }
    // Its section may come from a config that it is merged with.
    const isMerged = document.get(UNKNOWN) !== undefined;
    if (isMerged) reading.open.push('');
    return isMerged || roots.length > 0;
  };
  const rank = (path: string): number => SHARED.findIndex((name) => nameOf(path).startsWith(name));
  for (const path of paths.toSorted((one, other) => rank(one) - rank(other))) {
    const isShadowed = !ADDITION.test(path) && reading.files.some((one) => !ADDITION.test(one));
    if (!isShadowed && (await take(path, false))) reading.files.push(path);
  }
  applyImplied(table, reading);
  return reading;
}

/** The config of a command of that tool: the file that it names, or else the folder's own. */
export async function readingFor(
  side: Side,
  command: string,
  folder: string,
  file?: string,
): Promise<Reading | undefined> {
  const tool = command.split(' ')[0] as ConfiguredTool;
  const path = file && resolveInside(folder, file);
  if (!Object.hasOwn(TABLES, tool) || (file && !path)) return undefined;
  const config = { tool, folder, variant: '', paths: path ? [path] : [] };
  return readingOf(side, (!path && (await allConfigsOf(side.change)).get(keyOf(config))) || config);
}

/** The configs at the head that `wanted` picks, of those that are there. */
export async function configsAtHead(change: Change, wanted: (config: Config) => boolean): Promise<[Config, Reading][]> {
  const configs = [...(await allConfigsOf(change)).values()].filter(wanted);
  const readings = await Promise.all(
    configs.map(async (config): Promise<[Config, Reading]> => [config, await readingOf(sidesOf(change).head, config)]),
  );
  return readings.filter(([, { files }]) => files.length);
}

/** What the configs at the head set for a command that runs in `folder`: all of them, or those for one language. */
export async function settingsAround(change: Change, folder: string, language?: Language): Promise<Setting[]> {
  const readings = await configsAtHead(
    change,
    (config) =>
      (!config.variant || config.variant === 'Directory.Build') &&
      foldersAbove(folder).includes(config.folder) &&
      (!language || TABLES[config.tool].subject.language === language),
  );
  return readings.flatMap(([, { settings }]) => [...settings.values()]);
}
