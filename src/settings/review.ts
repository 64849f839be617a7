import type { Change } from '../change/change.js';
import { mapConcurrently, unique } from '../collections.js';
import { wholeFile } from '../parse/source.js';
import type { Policies, Policy } from '../policy/policy.js';
import type { Finding, Outcome } from '../rules/finding.js';
import { listOf, quote } from '../words.js';
import type { Setting, Settings } from './layers.js';
import { compare, isWithin, showValue } from './scale.js';
import { findingsFor, type Loosening, looseningsIn, type Shift, type Sides, shiftsBetween } from './shifts.js';
import type { SettingsSource } from './source.js';

interface SettingsReview extends Outcome {
  shifts: Shift[];
  /** The config files that were judged. */
  files: string[];
}

async function resolveSides(source: SettingsSource, scope: string, change: Change, policies: Policies): Promise<Sides> {
  const [before, after] = await Promise.all([
    source.resolve(change.base, scope, policies.before),
    source.resolve(change.head, scope, policies.after),
  ]);
  return { scope, before, after };
}

function moved(key: string, { before, after }: Sides): boolean {
  return JSON.stringify(before.find(key)?.value) !== JSON.stringify(after.find(key)?.value);
}

/** Faults in files that the change touches, and faults that it causes elsewhere. */
function newProblems({ before, after }: Sides, change: Change): Finding[] {
  const identity = ({ at, message }: Finding): string => `${at.path} ${message}`;
  const old = new Set(before.problems.map(identity));
  return after.problems.filter((problem) => {
    const paths = [problem, ...(problem.related ?? [])].map(({ at }) => at.path);
    return change.audit || paths.some(change.file) || !old.has(identity(problem));
  });
}

function outOfBounds(sides: Sides, change: Change, policy: Policy): Finding[] {
  const adopted = !sides.before.files.length && sides.after.files.length > 0;
  return policy.require.flatMap(({ key, value: bound, at }) => {
    const setting = sides.after.find(key);
    if (!setting || isWithin(setting.scale, setting, bound)) return [];
    if (!change.audit && !adopted && !moved(key, sides)) return [];
    const entries = setting.scale.widening({ value: bound }, setting);
    const fault = setting.scale.list
      ? `${setting.scale.list === 'grants' ? 'has' : 'lacks'} ${listOf(entries.map(quote))}`
      : `is ${showValue(setting.value)}`;
    const file = sides.after.files[0] ?? sides.before.files[0];
    return {
      rule: 'config/out-of-bounds',
      at: setting.at?.(entries[0]) ?? (file ? wholeFile(file) : at()),
      message: `${key} ${fault}; the policy requires it to be no looser than ${showValue(bound)}`,
      help: 'Tighten it. The bound itself can move only in a change of its own.',
      related: [{ at: at(), label: 'sets the bound' }],
    };
  });
}

function reviewScope(sides: Sides, change: Change, policy: Policy): SettingsReview & { loosenings: Loosening[] } {
  const shifts = change.audit ? [] : shiftsBetween(sides);
  const problems = newProblems(sides, change);
  const reported = new Set(problems);
  const left = sides.after.problems.filter((one) => !reported.has(one) && /unreadable|invalid/.test(one.rule));
  return {
    findings: [...problems, ...outOfBounds(sides, change, policy)],
    unchecked: [
      ...sides.after.unchecked,
      ...left.map(({ at, message }) => `What ${at.path} meant to set. It was broken before this change: ${message}.`),
    ],
    shifts,
    loosenings: looseningsIn(shifts, sides, change),
    files: sides.after.files.filter((path) => change.audit || change.file(path)),
  };
}

/** Judges every setting that the change may have moved, or in an audit every setting. */
export async function reviewSettings(
  sources: SettingsSource[],
  change: Change,
  policies: Policies,
): Promise<SettingsReview> {
  const reviews = await Promise.all(
    sources.map(async (source) => {
      const scopes = await source.scopes(change, [policies.before, policies.after]);
      return mapConcurrently(scopes, async (scope) =>
        reviewScope(await resolveSides(source, scope, change, policies), change, policies.rules),
      );
    }),
  );
  const all = reviews.flat();
  return {
    findings: [
      ...all.flatMap(({ findings }) => findings),
      ...findingsFor(
        all.flatMap(({ loosenings }) => loosenings),
        change,
      ),
    ],
    unchecked: all.flatMap(({ unchecked }) => unchecked),
    shifts: all.flatMap(({ shifts }) => shifts),
    files: unique(all.flatMap(({ files }) => files)),
  };
}

/** The settings that a change is held to. */
export interface InForce {
  /** The base branch's value, or the change's own where it set a stricter one. */
  get(key: string): Setting;
  /** The value that the change sets, when it sets one. */
  proposed(key: string): Setting | undefined;
  rules: Settings;
  head: Settings;
}

export async function settingsInForce(
  source: SettingsSource,
  scope: string,
  change: Change,
  policies: Policies,
): Promise<InForce> {
  const [sides, rules] = await Promise.all([
    resolveSides(source, scope, change, policies),
    source.resolve(change.rules, scope, policies.rules),
  ]);
  const proposed = (key: string): Setting | undefined =>
    !change.audit && moved(key, sides) ? sides.after.get(key) : undefined;
  const get = (key: string): Setting => {
    const [ruling, own] = [rules.get(key), proposed(key)];
    return own && compare(ruling.scale, ruling, own) === 'stricter' ? own : ruling;
  };
  return { get, proposed, rules, head: sides.after };
}
