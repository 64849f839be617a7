// What a config that is there on both sides of a change no longer demands.

import type { Change } from '../../../change/change.js';
import { isTestFile } from '../../../change/file-kinds.js';
import type { Location } from '../../../parse/source.js';
import { judgeExemptions } from '../exemptions.js';
import { filterWeakening, followsTests, isComplemented, narrowings } from '../filters.js';
import { type GateFinding, lenient } from '../gate-changes.js';
import { isUpgraded } from '../mentions.js';
import { bareRule, isAboutSecurity, isCosmetic, listOfRules } from '../rule-kinds.js';
import { isFloor, type Loosened } from '../setting.js';
import { firstAdded, firstRemoved, placeAtHead } from '../sides.js';
import type { Exemption } from '../subjects.js';
import { filtersOfCommands, hasFloorElsewhere, runNowhereElse, withNoNearerConfig } from './elsewhere.js';
import type { Config } from './read.js';
import { COVERAGE, loosenedFrom, type Reading, selects } from './reading.js';
import { TABLES } from './tables.js';

export interface ConfigChange {
  change: Change;
  config: Config;
  before: Reading;
  after: Reading;
}

/** The first line that the change alters in the config's files. */
export async function firstEdit({ change, before, after }: ConfigChange): Promise<Location | undefined> {
  for (const file of [...after.files, ...before.files].flatMap((path) => change.file(path) ?? [])) {
    const text = await change.text(file);
    const [added] = text?.addedLines() ?? [];
    const [removed] = text?.removedLines() ?? [];
    if (added) return text?.after?.atLine(added.line);
    if (removed) return placeAtHead(change, { path: file.path, line: removed.line });
  }
  return undefined;
}

/** Rules that come with a new preset may be turned off with it. */
function gainsPresets({ before, after }: ConfigChange): boolean {
  return after.presets.some((preset) => !before.presets.includes(preset));
}

/** A change that turns on this many rules is tightening the config, and may leave out others of their family. */
const SEVERAL_RULES = 3;

function adoptsRules({ before, after }: ConfigChange): boolean {
  const gained = [...after.levelled].filter((rule) => !before.levelled.has(rule));
  return gained.length + after.selected.filter(({ text }) => !selects(before.selected, text)).length >= SEVERAL_RULES;
}

/** Whether the code was not held to the rule before: it was off under another prefix, or the change first turns it on. */
function isNewRule(sides: ConfigChange, rule: string): boolean {
  const { before, after } = sides;
  const bare = bareRule(rule);
  return (
    gainsPresets(sides) ||
    (adoptsRules(sides) && !before.levelled.has(bare) && !isAboutSecurity(rule)) ||
    before.exemptions.some((one) => one.rule && one.pattern === undefined && bareRule(one.rule) === bare) ||
    (after.levelled.has(bare) && !before.levelled.has(bare)) ||
    (selects(after.selected, rule) && !selects(before.selected, rule))
  );
}

export function loosenedIn(sides: ConfigChange): Loosened[] {
  const { config, before, after } = sides;
  const isOffAnew = (one: Loosened): boolean => one.after?.value === 'off' && isNewRule(sides, one.name);
  return loosenedFrom(TABLES[config.tool].label, before, after)
    .filter((one) => (one.before && one.after) || one.order.effect === 'bypassed' || !gainsPresets(sides))
    .filter((one) => one.before || one.order.effect === 'bypassed' || !isOffAnew(one))
    .filter(({ name }) => !isCosmetic(name))
    .map((one) => ({ ...one, cause: () => firstEdit(sides) }));
}

async function judgeSelected(sides: ConfigChange): Promise<GateFinding[]> {
  const { change, config, before, after } = sides;
  const lost = before.selected.filter(({ text }) => !selects(after.selected, text) && !isCosmetic(text));
  const old = gainsPresets(sides) ? undefined : lost[0]?.at();
  const at = old && ((await firstRemoved(change, [old])) ? await placeAtHead(change, old) : await firstEdit(sides));
  if (!at) return [];
  const { label } = TABLES[config.tool];
  const rules = listOfRules(lost.map(({ text }) => text));
  return [
    {
      effect: 'weakened',
      what: `${label} no longer turns on ${rules}`,
      at,
      before: old,
      restore: 'Restore those rules, and fix what they find.',
      decision: { keys: [lenient(label)], check: rules, place: at.path },
    },
  ];
}

async function judgeLeftOut(sides: ConfigChange): Promise<GateFinding[]> {
  const { change, config, before, after } = sides;
  const { label, subject } = TABLES[config.tool];
  const upgraded = await isUpgraded(change, config.tool);
  const comesWithUpgrade = (rule: string): boolean =>
    upgraded && !before.levelled.has(bareRule(rule)) && !isAboutSecurity(rule);
  const counts = ({ rule }: Exemption): boolean =>
    rule === undefined ||
    (rule !== COVERAGE && !isNewRule(sides, rule) && !comesWithUpgrade(rule) && !isTestFile(config.folder));
  return judgeExemptions(change, {
    tool: label,
    folder: config.folder,
    subject,
    followsImports: config.tool === 'tsc',
    before: before.exemptions,
    after: after.exemptions.filter(counts),
    untaken: async (files) => {
      if (config.tool === 'eslint' || config.tool === 'dotnet-test') return withNoNearerConfig(change, config, files);
      return subject.kind === 'tests' ? runNowhereElse(change, config, files) : files;
    },
    cause: () => firstEdit(sides),
  });
}

async function judgeUncovered(sides: ConfigChange): Promise<GateFinding[]> {
  const { change, config, before, after } = sides;
  const { label, subject } = TABLES[config.tool];
  const uncovered = ({ exemptions }: Reading): Exemption[] =>
    exemptions.flatMap((one) => (one.rule === COVERAGE ? { ...one, rule: undefined } : []));
  const hasFloor = [...before.settings.values()].some(isFloor);
  return judgeExemptions(change, {
    tool: `${label}'s coverage floor`,
    folder: config.folder,
    subject: { ...subject, kind: 'coverage' },
    before: uncovered(before),
    after: uncovered(after),
    untaken: async (files) => (hasFloor || (files.length && (await hasFloorElsewhere(change, config))) ? files : []),
    cause: () => firstEdit(sides),
  });
}

async function judgeFilters({ change, config, before, after }: ConfigChange): Promise<GateFinding[]> {
  const findings: GateFinding[] = [];
  for (const one of narrowings(before.filters, after.filters)) {
    if (isComplemented(one, await filtersOfCommands(change)) || (await followsTests(change, one))) continue;
    findings.push(filterWeakening(TABLES[config.tool].label, one.filter, one.filter.at()));
  }
  return findings;
}

export async function judgeLists(sides: ConfigChange): Promise<GateFinding[]> {
  const { change, config, before, after } = sides;
  if (after.allOff && !before.allOff) {
    const at = (await firstAdded(change, [after.allOff()])) ?? (await firstEdit(sides)) ?? after.allOff();
    const { label } = TABLES[config.tool];
    const decision = { keys: [lenient(label)], check: label, place: at.path };
    const what = `${label} can no longer fail: its config turns no rule on`;
    return [{ effect: 'bypassed', what, at, decision, restore: 'Restore the rules, and fix what they find.' }];
  }
  const judges = [judgeLeftOut, judgeUncovered, judgeSelected, judgeFilters];
  return (await Promise.all(judges.map((judge) => judge(sides)))).flat();
}
