// What the commands and the other configs mean for one config: who else takes its tests, its floor or its rules.
import type { Change } from '../../../change/change.js';
import { mapConcurrently } from '../../../collections.js';
import { foldersAbove } from '../../../paths.js';
import type { Filter } from '../filters.js';
import { allRunsOf } from '../runs/all-runs.js';
import { STANDARD_NAME } from '../runs/names.js';
import { canFail, type Run } from '../runs/run.js';
import { leftUnchecked, scopeOf, settingsOf } from '../runs/scope.js';
import type { Kind } from '../runs/tools.js';
import { isFloor } from '../setting.js';
import { type Side, sidesOf } from '../sides.js';
import { isExempt } from '../subjects.js';
import { type Config, configsAtHead, keyOf, settingsAround } from './read.js';
import { TABLES } from './tables.js';

/** What a test has in it when it is written for one runner. */
const MARKS: Record<string, RegExp> = {
  vitest: /['"]vitest['"]/,
  jest: /['"]@jest\/globals['"]/,
  playwright: /['"]@playwright\/test['"]|\(\{ page\b/,
  other: /['"](bun|node):test['"]|\bDeno\.test\(|\bcy\.\w+\(/,
};

/** Those of the test files that are not written for another runner than `tool`. */
export async function writtenFor(change: Change, tool: string, files: string[]): Promise<string[]> {
  if (!/^(vitest|jest|playwright|mocha)/.test(tool)) return files;
  const runners = await mapConcurrently(files, async (path) => {
    const text = (await sidesOf(change).head.source(path))?.text ?? '';
    return Object.keys(MARKS).find((name) => MARKS[name]?.test(text));
  });
  return files.filter((_, index) => tool.startsWith(runners[index] ?? ''));
}

/** Those of the test files that a command at the base took. With no command known, someone runs them all by hand. */
async function ranBefore(change: Change, { tool }: Config, files: string[]): Promise<string[]> {
  const runs = (await allRunsOf(sidesOf(change).base)).runs.filter((run) => run.tool.name.split(' ')[0] === tool);
  const never = new Set(runs.length ? await leftUnchecked(change, files, runs) : []);
  return files.filter((path) => !never.has(path));
}

async function testRunsAtHead(change: Change): Promise<Run[]> {
  return (await allRunsOf(sidesOf(change).head)).runs.filter((run) => run.tool.kind === 'test' && canFail(run));
}

export async function filtersOfCommands(change: Change): Promise<Filter[]> {
  const scopes = await Promise.all((await testRunsAtHead(change)).map((run) => scopeOf(change, run)));
  return scopes.flatMap(({ filters }) => filters);
}

/** A floor on a command line, or in the test runner's config, holds for what a coverage tool's own config measures. */
export async function hasFloorElsewhere(change: Change, { tool, folder }: Config): Promise<boolean> {
  const { runs } = await allRunsOf(sidesOf(change).base);
  const own = runs.filter((run) => run.folder === folder && run.tool.language === TABLES[tool].subject.language);
  const around = tool === 'coverage' ? await settingsAround(change, folder) : [];
  return [...own.flatMap(settingsOf), ...around.filter(({ name }) => name.startsWith('--'))].some(isFloor);
}

export async function stillRuns(change: Change, { tool, folder }: Config): Promise<boolean> {
  const { runs } = await allRunsOf(sidesOf(change).head);
  return runs.some((run) => run.tool.name === tool && run.folder === folder && canFail(run));
}

/** Whether nothing ran the tool before the change, so that its config proved nothing. */
export async function wasUnused(change: Change, { tool, folder }: Config): Promise<boolean> {
  const { base, head } = sidesOf(change);
  if (tool === 'mvn') {
    const { runs } = await allRunsOf(base);
    const isOverruled = (await testRunsAtHead(change)).some(({ args }) => /(skip\w*|ignore)=false/i.test(args.join()));
    return isOverruled || !runs.some((run) => run.tool.name === 'Maven' && run.folder === folder && canFail(run));
  }
  if (!TABLES[tool].isLinter) return false;
  // An editor, or a command that is not followed, may use a linter that is installed.
  const isInstalled = async (side: Side): Promise<boolean> => {
    const manifests = await mapConcurrently(foldersAbove(folder), (above) => side.source(`${above}package.json`));
    return manifests.some((manifest) => manifest?.text.includes(`${tool}":`));
  };
  if ((await isInstalled(base)) || !(await isInstalled(head))) return false;
  return !(await allRunsOf(base)).runs.some((run) => run.tool.name === tool && folder.startsWith(run.folder));
}

/** Whether other tools of its kind run on that side, and it does not. */
export async function isSuperseded(side: Side, { tool }: Config, kind: Kind): Promise<boolean> {
  const { runs } = await allRunsOf(side);
  const used = runs.filter(({ gate }) => gate.name === undefined || STANDARD_NAME.test(gate.name));
  const alike = used.filter((run) => run.tool.kind === kind && run.tool.language === TABLES[tool].subject.language);
  return alike.length > 0 && !alike.some((run) => run.tool.name.startsWith(tool));
}

async function leftByOtherConfigs(change: Change, config: Config, files: string[]): Promise<string[]> {
  const isPeer = (other: Config): boolean => {
    const { kind, language } = TABLES[other.tool].subject;
    const isAlike = kind === 'tests' && language === TABLES[config.tool].subject.language;
    return (
      isAlike &&
      language === 'js' &&
      keyOf(other) !== keyOf(config) &&
      files.some((path) => path.startsWith(other.folder))
    );
  };
  let left = files;
  for (const [{ folder }, reading] of await configsAtHead(change, isPeer)) {
    // A config that names no files would take them only if it were the nearer one, or were made for them.
    const isNew = reading.files.some((path) => change.file(path) && !change.file(path)?.before);
    const isMeant =
      isNew || folder.length > config.folder.length || reading.exemptions.some(({ isRest, rule }) => isRest && !rule);
    if (isMeant) left = left.filter((path) => !path.startsWith(folder) || isExempt(path, reading.exemptions));
  }
  return left;
}

/** Those of the files that have no nearer config of the same tool, as a package of a workspace may. */
export async function withNoNearerConfig(change: Change, { tool, folder }: Config, files: string[]): Promise<string[]> {
  const isNearer = (other: Config): boolean =>
    other.tool === tool && other.folder.length > folder.length && files.some((path) => path.startsWith(other.folder));
  const nearer = await configsAtHead(change, isNearer);
  return files.filter((path) =>
    nearer.every(([other, { exemptions }]) => !path.startsWith(other.folder) || isExempt(path, exemptions)),
  );
}

/** A path on the command line overrides pytest's config. In JavaScript that takes another runner, or another config. */
async function leftByCommands(change: Change, { tool }: Config, files: string[]): Promise<string[]> {
  let left = files;
  for (const run of files.length ? await testRunsAtHead(change) : []) {
    const overrides = run.args.some((word) => /^(-c|--config|--testPathIgnore|--testMatch)/.test(word));
    if (run.tool.language === 'js' && run.tool.name.startsWith(tool) && !overrides) continue;
    const { exemptions, files: taken } = await scopeOf(change, run);
    // A command for a whole folder above them obeys the exclusion.
    const isForThem = exemptions.some(({ isRest }) => isRest) && [...taken].every((path) => files.includes(path));
    if (isForThem) left = left.filter((path) => !taken.has(path));
  }
  return left;
}

/** Those of the test files that no other config and no command takes. */
export async function runNowhereElse(change: Change, config: Config, files: string[]): Promise<string[]> {
  if (!files.length) return [];
  const left = await leftByOtherConfigs(change, config, await ranBefore(change, config, files));
  return writtenFor(change, config.tool, await leftByCommands(change, config, left));
}
