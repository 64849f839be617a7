// A check that still runs and can still fail, but whose flags make it less strict.

import { shorten } from '../../../words.js';
import { readingFor, settingsAround } from '../configs/read.js';
import { loosenedFrom, selects } from '../configs/reading.js';
import { type GateFinding, lenient } from '../gate-changes.js';
import { followMove } from '../loosened.js';
import { listOfRules } from '../rule-kinds.js';
import { isFloor, type Loosened, loosenedBetween, type Setting } from '../setting.js';
import { firstAdded, type Side, sidesOf } from '../sides.js';
import { configFileOf, rulesAfter } from './arguments.js';
import type { Comparison } from './comparison.js';
import { isSameCheck } from './pairs.js';
import { nameOfRun, placesOf, REACH, type Run } from './run.js';
import { settingsOf } from './scope.js';

const MEASURES = /^--(cov(=.*)?|coverage(\.enabled)?(=true)?)$/;
const DOES_NOT_MEASURE = /^--(no-cov(erage)?|coverage(\.enabled)?=false)$/;
/** The settings by which a config measures coverage on every run. */
const ALWAYS_MEASURES = ['--cov', 'collectCoverage', 'coverage.enabled'];

/** "strict" for both "--strict" and "compilerOptions.strict". */
const lastWordOf = ({ name }: Setting): string | undefined => name.match(/\w+/g)?.at(-1);

/** The settings of the config that new flags override, each under its flag's name. */
async function overriddenBy(comparison: Comparison, old: Run, heir: Run): Promise<Setting[]> {
  const has = (run: Run, { name }: Setting): boolean => settingsOf(run).some((one) => one.name === name);
  const peers = comparison.peersOf(old).filter(({ gate, folder }) => gate.kind === 'ci' && folder === heir.folder);
  // A job that runs a part of the tests may leave the floor to one that runs them all.
  const flags = settingsOf(heir).filter((flag) => !has(old, flag) && peers.every((run) => has(run, flag)));
  const configured = flags.length ? await settingsAround(comparison.change, heir.folder, heir.tool.language) : [];
  const overridden: Setting[] = [];
  for (const flag of flags) {
    const { name, order } = flag;
    const setting = configured.findLast((one) =>
      order.family ? one.order.family === order.family : lastWordOf(one) === lastWordOf(flag),
    );
    if (setting && !(await firstAdded(comparison.change, [setting.at()]))) overridden.push({ ...setting, name, order });
  }
  return overridden;
}

async function loosenedFlags(comparison: Comparison, old: Run, heir: Run): Promise<Loosened[]> {
  const before = [...settingsOf(old), ...(await overriddenBy(comparison, old, heir))];
  const loosened = loosenedBetween(nameOfRun(old), before, settingsOf(heir));
  if (!loosened.length) return [];
  // The flag may have repeated the config, or have gone to another step.
  const others = comparison
    .peersOf(old)
    .filter((run) => run !== heir && run.gate.kind === 'ci' && old.gate.kind === 'ci');
  const kept = [...(await settingsAround(comparison.change, heir.folder)), ...others.flatMap(settingsOf)];
  const isGuess = old.gate.kind === 'script' || old.reach === REACH.byHand;
  return loosened
    .filter((one) => followMove(one, kept).length && (old.tool.kind === 'test' || one.order.family !== 'retries'))
    .map((one) => ({ ...one, order: isGuess ? { ...one.order, effect: 'weakened' } : one.order }));
}

/** A command that is pointed at another config is as strict as that one. */
async function loosenedByConfig(comparison: Comparison, old: Run, heir: Run): Promise<Loosened[]> {
  const [was, is] = [old, heir].map(({ tool, args }) => configFileOf(tool, args));
  const isKept = (run: Run): boolean => run.gate.kind === old.gate.kind && isSameCheck(run, old);
  if (was === is || !is || comparison.peersOf(old).some(isKept)) return [];
  const { base, head } = sidesOf(comparison.change);
  const before = await readingFor(base, old.tool.name, old.folder, was);
  const after = await readingFor(head, heir.tool.name, heir.folder, is);
  if (!before?.files.length || !after?.files.length) return [];
  // A setting that the other config does not have may not matter to what it is for.
  return loosenedFrom(`${nameOfRun(old)} with ${shorten(is)}`, before, after).map((one) => ({
    ...one,
    order: { ...one.order, effect: one.after && old.gate.kind !== 'script' ? one.order.effect : 'weakened' },
  }));
}

export async function loosenedInRun(comparison: Comparison, old: Run, heir: Run): Promise<Loosened[]> {
  const loosened = [
    ...(await loosenedFlags(comparison, old, heir)),
    ...(await loosenedByConfig(comparison, old, heir)),
  ];
  return loosened.map((one) => ({ ...one, cause: async () => (await comparison.editOf(old, placesOf(heir)))?.at }));
}

/** The rules that a linter's command turns on. */
async function rulesOf(side: Side, { tool, args, folder }: Run): Promise<string[]> {
  const given = rulesAfter('select', args);
  const config = given.length ? undefined : await readingFor(side, tool.name, folder, configFileOf(tool, args));
  const rules = config?.selected.map(({ text }) => text) ?? given;
  return [...(rules.length ? rules : (tool.selects ?? [])), ...rulesAfter('extend-select', args)];
}

/** --select replaces the rules of the config. */
export async function judgeSelect(comparison: Comparison, old: Run, heir: Run): Promise<GateFinding[]> {
  const given = rulesAfter('select', heir.args).join();
  if (!old.tool.selects || !given || given.includes('$')) return [];
  const { base, head } = sidesOf(comparison.change);
  const peers = comparison.peersOf(old).filter(({ folder }) => old.folder.startsWith(folder));
  const kept = (await Promise.all([heir, ...peers].map((run) => rulesOf(head, run)))).flat().map((text) => ({ text }));
  const lost = (await rulesOf(base, old)).filter((rule) => !rule.includes('$') && !selects(kept, rule));
  if (!lost.length) return [];
  return comparison.report(old, placesOf(heir), {
    what: `${nameOfRun(old)} in ${heir.gate.label} no longer turns on ${listOfRules(lost)}`,
    restore: 'Restore those rules, and fix what they find.',
    keys: [lenient(old.tool.name)],
  });
}

/** A floor is checked only where coverage is measured. */
export async function judgeCoverage(comparison: Comparison, old: Run, heir: Run): Promise<GateFinding[]> {
  const stops = (run: Run): boolean => run.args.some((word) => DOES_NOT_MEASURE.test(word));
  const measures = (run: Run): boolean => run.args.some((word) => MEASURES.test(word)) && !stops(run);
  const isDropped = measures(old) ? !measures(heir) : stops(heir) && !stops(old);
  if (!isDropped || comparison.peersOf(old).some(measures)) return [];
  const settings = await settingsAround(comparison.change, heir.folder, heir.tool.language);
  const isAlwaysOn = settings.some(({ name, value }) => ALWAYS_MEASURES.includes(name) && value === 'true');
  if (!settings.some(isFloor) || (isAlwaysOn && comparison.peersOf(old).some((run) => !stops(run)))) return [];
  // Another tool, or a job that runs after the merge, may still hold the floor.
  const isHeld = comparison.checks.some(
    (run) => run.gate.kind === 'ci' && (run.tool.kind === 'coverage' || measures(run)),
  );
  const isSure = old.gate.kind === 'ci' && old.reach === REACH.beforeMerge && (measures(old) || isAlwaysOn) && !isHeld;
  return comparison.report(old, placesOf(heir), {
    effect: isSure ? 'bypassed' : 'weakened',
    what: `${nameOfRun(old)} no longer measures coverage in ${heir.gate.label}, so its floor is not checked there`,
    restore: 'Restore the coverage flag, and add the tests that are missing.',
    keys: ['coverage'],
  });
}
