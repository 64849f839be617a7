// An organisation's policy as a floor under a repository's. It only ever tightens: of each setting the stricter holds.
import { CannotRun } from '../errors.js';
import { globCovers, globKey } from '../glob.js';
import { valueAt } from '../parse/document.js';
import { compilePolicy } from './compile.js';
import { flooredImpacts } from './floor-impacts.js';
import { MergedDocument } from './merged-document.js';
import { DEFAULT_MODE, MODES } from './modes.js';
import { type Policy, SEVERITIES } from './policy.js';
import { sectionIn } from './sections.js';
import type { Vocabulary } from './vocabulary.js';

type File = Policy['file'];
type Bound = Policy['require'][number];

/** Whether the bound `own` admits nothing that `stated` does not. */
export type IsWithin = (key: string, own: Bound['value'], stated: Bound['value']) => boolean;

const ENTRY_RULES = ['decisions/unlogged', 'decisions/no-log', 'decisions/no-rationale'];
const POINT_RULES = ['approval/missing', ...ENTRY_RULES];
const LOOP_RULES = [
  ...['evidence/missing', 'evidence/failed', 'approval/missing', 'caps/exceeded', 'caps/reset', 'config/loosened'],
  ...['run/halted', 'run/criteria-changed', 'decisions/untraced', 'decisions/rewritten'],
  ...['config/unreadable', 'config/invalid'],
];

/** The rules that enforce each key. A key would mean nothing if a repository could switch them off. */
const ENFORCED_BY: Record<string, string[]> = {
  mode: POINT_RULES,
  'decisions.triggers': POINT_RULES,
  'decisions.impact': POINT_RULES,
  'decisions.logs': ['decisions/rewritten'],
  evidence: ['evidence/missing'],
  caps: ['caps/exceeded'],
  require: ['config/out-of-bounds'],
  loops: LOOP_RULES,
  settings: ['config/loosened'],
};

/** Lists of things to check. The repository can add to them. */
const JOINED = ['agents.also', 'decisions.logs', 'decisions.triggers', 'evidence', 'loops', 'settings'];
const LEVELS = [...SEVERITIES, 'off'];

/** For each rule that the organisation locks: its lowest severity, and the key that says so. */
function lockedRules(org: Policy, { rules }: Vocabulary): Map<string, { level: string; key: string[] }> {
  const locks = new Map<string, { level: string; key: string[] }>();
  for (const { id, severity } of rules) {
    const stated = org.file.rules?.[id];
    const keys = Object.keys(ENFORCED_BY).filter((key) => ENFORCED_BY[key]?.includes(id));
    const key = keys.map((one) => one.split('.')).find((path) => valueAt(org.file, path) !== undefined);
    if (stated && stated !== 'off') locks.set(id, { level: stated, key: ['rules', id] });
    else if (!stated && key) locks.set(id, { level: severity, key });
  }
  return locks;
}

function tightenValues(merged: MergedDocument, own: File, org: File, isWithin: IsWithin): void {
  if (org.mode && MODES.indexOf(org.mode) <= MODES.indexOf(own.mode ?? DEFAULT_MODE)) merged.take(['mode']);
  if (org.agents?.assume) merged.take(['agents', 'assume']);
  for (const cap of ['files', 'lines'] as const) {
    if ((org.caps?.[cap] ?? Number.NaN) <= (own.caps?.[cap] ?? Infinity)) merged.take(['caps', cap]);
  }
  for (const [key, bound] of Object.entries(org.require ?? {})) {
    const ownBound = own.require?.[key];
    if (ownBound === undefined || !isWithin(key, ownBound, bound)) merged.take(['require', key]);
  }
  for (const key of JOINED) merged.join(key.split('.'));
}

/** Where the organisation states a list of exceptions, the repository keeps only those within it. */
function limitExceptions(merged: MergedDocument, own: File, org: File, locked: Set<string>): void {
  const covers = (wide = '**', narrow = '**'): boolean => globCovers(wide)(globKey(narrow));
  merged.keep(['ignore'], own.ignore, (glob) => org.ignore?.some((allowed) => covers(allowed, glob)) ?? true);
  merged.keep(['approvals', 'accept'], own.approvals?.accept, (way) => org.approvals?.accept?.includes(way) ?? true);
  merged.keep(['waivers'], own.waivers, ({ rule, path, expires }) =>
    org.waivers
      ? org.waivers.some((allowed) => allowed.rule === rule && covers(allowed.path, path) && allowed.expires >= expires)
      : !locked.has(rule),
  );
}

/** The policy that holds for a repository whose own is `own`. A broken `own` counts as the defaults. */
export async function applyFloor(
  own: Policy,
  org: Policy,
  vocabulary: Vocabulary,
  isWithin: IsWithin,
): Promise<Policy> {
  const merged = new MergedDocument(own, org);
  const locks = lockedRules(org, vocabulary);
  const locked = new Set(locks.keys());
  for (const { id, severity } of vocabulary.rules) {
    const lock = locks.get(id);
    const level = own.file.rules?.[id] ?? severity;
    if (lock && LEVELS.indexOf(lock.level) <= LEVELS.indexOf(level)) merged.take(['rules', id], lock.level, lock.key);
  }
  tightenValues(merged, own.file, org.file, isWithin);
  for (const section of vocabulary.sections) if (sectionIn(org.file, section)) merged.take([section.key]);
  limitExceptions(merged, own.file, org.file, locked);
  const policy = await compilePolicy(merged, vocabulary);
  const [clash] = policy.problems;
  if (clash) throw new CannotRun(`The repository's policy does not fit with ${org.path}: ${clash.message}.`);
  // Lowering an impact would take points away from a mode or a rule that the organisation states.
  const holdsDefaults = Boolean(org.file.mode) || POINT_RULES.some((id) => locks.get(id)?.key[0] === 'rules');
  return {
    ...policy,
    path: own.path,
    problems: own.problems,
    impacts: flooredImpacts(own, org, vocabulary, holdsDefaults),
    floor: { own, org, locked },
  };
}
