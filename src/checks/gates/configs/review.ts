// Compares each tool's config before and after a change, by its effective values.
import type { Change } from '../../../change/change.js';
import { wholeFile } from '../../../parse/source.js';
import { foldersAbove } from '../../../paths.js';
import { mayConfigureChecks } from '../files.js';
import type { Review } from '../gate-changes.js';
import { isFloor, type Loosened } from '../setting.js';
import { sidesOf } from '../sides.js';
import { isSubjectGone, oldSubjects } from '../subjects.js';
import { type ConfigChange, firstEdit, judgeLists, loosenedIn } from './compare.js';
import { isSuperseded, stillRuns, wasUnused } from './elsewhere.js';
import { allConfigsOf, type Config, configsAmong, configsAtHead, readingOf } from './read.js';
import { hiddenFrom, type Reading } from './reading.js';
import { TABLES } from './tables.js';

type Judged = Partial<Pick<Review, 'findings' | 'loosened'>>;

/** A list of files to ignore is no config by itself. */
const isThere = ({ files }: Reading): boolean => files.some((path) => !path.endsWith('ignore'));

/** The head has no config there. A linter's may have a successor; of any other, a floor or a strict mode is missed. */
async function judgeDeleted(sides: ConfigChange): Promise<Judged> {
  const { change, config, before } = sides;
  const { label, subject, isLinter } = TABLES[config.tool];
  if (config.variant || (await isSubjectGone(change, config.folder, subject))) return {};
  const above = foldersAbove(config.folder);
  if (!isLinter) {
    const parents = await configsAtHead(change, ({ tool, folder }) => tool === config.tool && above.includes(folder));
    const isStale = /^(jest|vitest)$/.test(config.tool) && (await isSuperseded(sidesOf(change).base, config, 'test'));
    if (parents.length || isStale) return {};
    // With no config, these two go on with their lenient defaults.
    const isLenient = /^(mypy|pyright)$/.test(config.tool) && (await stillRuns(change, config));
    const isMissed = ({ before: setting, order }: Loosened): boolean =>
      setting !== undefined && (isFloor(setting) || (isLenient && order.effect === 'bypassed'));
    return { loosened: loosenedIn(sides).filter(isMissed) };
  }
  const linters = await configsAtHead(
    change,
    ({ tool }) => Boolean(TABLES[tool].isLinter) && TABLES[tool].subject.language === subject.language,
  );
  const isSuccessor = ([{ folder }, reading]: [Config, Reading]): boolean =>
    isThere(reading) && (above.includes(folder) || reading.files.some(change.file));
  if (linters.some(isSuccessor) || (await isSuperseded(sidesOf(change).head, config, 'lint'))) return {};
  const path = before.files.find((one) => !one.endsWith('ignore'));
  const at = path && (change.file(path)?.after ? await firstEdit(sides) : wholeFile(path));
  const what = `${label}'s config is gone, and no other linter takes its place`;
  const decision = { keys: [`gone ${config.tool}`], check: `${label}'s config`, place: path };
  return at
    ? {
        findings: [
          { effect: 'bypassed', what, at, decision, restore: `Restore ${path}, and fix what ${label} finds.` },
        ],
      }
    : {};
}

/** A first config is a tool's adoption, unless the project ran that tool without one. */
async function isAdoption({ change, config }: ConfigChange): Promise<boolean> {
  const { subject } = TABLES[config.tool];
  const replacesAnother = change.files.some(({ path, after }) => !after && mayConfigureChecks(path));
  if (config.tool === 'coverage') return replacesAnother;
  if (
    (subject.kind !== 'tests' && config.tool !== 'next') ||
    config.variant ||
    config.tool === 'playwright' ||
    replacesAnother
  )
    return true;
  if (config.tool === 'pytest' || config.tool === 'mvn') return false;
  const manifest = await sidesOf(change).base.source(`${config.folder}package.json`);
  return !manifest?.text.includes(`"${config.tool}"`);
}

async function bothSides(change: Change, config: Config): Promise<ConfigChange> {
  const { base, head } = sidesOf(change);
  return { change, config, before: await readingOf(base, config), after: await readingOf(head, config) };
}

function mayBeWeaker(sides: ConfigChange): boolean {
  const shape = ({ exemptions, filters, selected, files, allOff }: Reading): string =>
    JSON.stringify([exemptions, filters, selected, files, !allOff]);
  return loosenedIn(sides).length > 0 || shape(sides.before) !== shape(sides.after);
}

/** The change puts another linter or type checker in its place, so its config no longer matters. */
async function isSwappedOut({ change, config }: ConfigChange): Promise<boolean> {
  const { subject, isLinter } = TABLES[config.tool];
  const { base, head } = sidesOf(change);
  const kind = isLinter ? 'lint' : 'types';
  return (
    subject.kind === 'source' && (await isSuperseded(head, config, kind)) && !(await isSuperseded(base, config, kind))
  );
}

/** The linter is that of a documentation site or of some scripts. */
async function lintsNoProduct({ change, config: { tool, folder } }: ConfigChange): Promise<boolean> {
  const { subject, isLinter } = TABLES[tool];
  return Boolean(isLinter && folder) && !(await oldSubjects(change, folder, subject)).length;
}

async function judge(sides: ConfigChange): Promise<Judged> {
  if (!sides.before.files.length && (!sides.after.files.length || (await isAdoption(sides)))) return {};
  if (!sides.after.files.length || (isThere(sides.before) && !isThere(sides.after))) return judgeDeleted(sides);
  const judged = { findings: await judgeLists(sides), loosened: loosenedIn(sides) };
  if (!judged.findings.length && !judged.loosened.length) return {};
  return (await lintsNoProduct(sides)) || (await isSwappedOut(sides)) || (await wasUnused(sides.change, sides.config))
    ? {}
    : judged;
}

export async function reviewConfigs(change: Change): Promise<Review> {
  const { base, head } = sidesOf(change);
  const review: Review = { findings: [], loosened: [], written: [] };
  for (const [key, changed] of configsAmong(change.files.map(({ path }) => path))) {
    // The changed files alone tell when there is nothing to look into.
    const sides = await bothSides(change, changed);
    if (changed.paths.some((path) => head.unreadable.has(path) || base.unreadable.has(path))) continue;
    const { before, after } = sides;
    review.written.push(
      ...[...after.settings.values()].filter(({ name, value }) => before.settings.get(name)?.value !== value),
    );
    const [hidden] = hiddenFrom(before, after);
    if (hidden)
      change.unchecked.add(
        `Whether ${hidden.name} in ${after.files[0]} is still ${hidden.value}: its value is now computed, or comes from elsewhere.`,
      );
    if (!mayBeWeaker(sides)) continue;
    const { findings = [], loosened = [] } = await judge(
      await bothSides(change, (await allConfigsOf(change)).get(key) as Config),
    );
    review.findings.push(...findings);
    review.loosened.push(...loosened);
  }
  return review;
}
