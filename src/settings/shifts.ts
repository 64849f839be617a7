import type { Change } from '../change/change.js';
import { groupBy, unique } from '../collections.js';
import { type Location, wholeFile } from '../parse/source.js';
import type { Finding } from '../rules/finding.js';
import { listOf, plural, quote } from '../words.js';
import type { Setting, Settings } from './layers.js';
import { compare, type Direction, showValue, type Value } from './scale.js';

/** What a change did to one setting. For a list, `before` and `after` hold only the entries that differ. */
export interface Shift {
  key: string;
  scope: string;
  before: Value;
  after: Value;
  direction: Direction;
}

export interface Sides {
  scope: string;
  before: Settings;
  after: Settings;
}

function onlyIn(one: Setting, other: Setting): Value {
  if (!Array.isArray(one.value)) return one.value;
  const held = new Set(other.value as string[]);
  return one.value.filter((entry) => !held.has(entry));
}

export function shiftsBetween({ scope, before, after }: Sides): Shift[] {
  return unique([...after.keys(), ...before.keys()]).flatMap((key) => {
    const [old, now] = [before.get(key), after.get(key)];
    const direction = compare(now.scale, old, now);
    return direction ? { key, scope, before: onlyIn(old, now), after: onlyIn(now, old), direction } : [];
  });
}

function changedFiles({ before, after }: Sides, change: Change): string[] {
  return unique([after, before].flatMap(({ files, bearsOn }) => [...files, ...bearsOn])).filter(change.file);
}

/** The edit that moved a setting: the line that now sets it, or the place where the stricter word was. */
function causeOf(key: string, sides: Sides, change: Change): Location {
  const [old, now] = [sides.before.get(key), sides.after.get(key)];
  const selector = [now.via, old.via].find((via) => via && sides.before.get(via).value !== sides.after.get(via).value);
  if (selector) return causeOf(selector, sides, change);
  const [entry] = now.scale.widening(old, now);
  const lostEntry = now.scale.list === 'guards';
  const written = now.at?.(lostEntry ? (onlyIn(now, old) as string[])[0] : entry);
  const former = old.at?.(entry);
  const wasThere = old.overridden.some(({ source, value }) => source === now.source && value === now.value);
  const edited = (at?: Location): boolean => Boolean(at && change.file(at.path));
  const rewritten = lostEntry ? written?.path === former?.path : !wasThere;
  if (written && edited(written) && rewritten) return written;
  const { problems } = sides.after;
  const path = [former, written].find(edited)?.path ?? changedFiles(sides, change)[0];
  const fault = problems.find(({ at, rule }) => at.path === path && rule !== 'config/shadowed');
  return fault?.at ?? (path ? wholeFile(path) : (written ?? wholeFile(change.paths[0] as string)));
}

function describe(old: Setting, now: Setting, cause: Location): string {
  if (!now.scale.list) return `${now.key} goes from ${showValue(old.value)} to ${showValue(now.value)}`;
  const entries = now.scale.widening(old, now).map(quote);
  if (now.scale.list === 'grants') return `${now.key} gains ${listOf(entries)}`;
  const instead = onlyIn(now, old) as string[];
  // The entry stands where it did, and what it refers to is different.
  if (instead[0] && ![now.at?.(instead[0]).path, old.at?.().path].includes(cause.path))
    return `${now.key} relies on ${cause.path}, which the change alters`;
  const replaced = instead.length ? `, and has ${listOf(instead.map(quote), 'and', 3)} instead` : '';
  return `${now.key} loses ${listOf(entries)}${replaced}`;
}

/** One finding for each edit, however many settings it moves. */
export function loosenings(shifts: Shift[], sides: Sides, change: Change): Finding[] {
  const looser = shifts
    .filter(({ direction }) => direction === 'looser')
    .map(({ key }) => ({ old: sides.before.get(key), now: sides.after.get(key), at: causeOf(key, sides, change) }));
  const files = changedFiles(sides, change);
  return [...groupBy(looser, ({ at }) => `${at.line} ${at.path}`).values()].map((group): Finding => {
    const { old, now, at } = group[0] as (typeof looser)[number];
    const moves = listOf(
      group.map((one) => describe(one.old, one.now, at)),
      'and',
      24,
    );
    const deleted = change.file(at.path) && !change.file(at.path)?.after;
    const lead = group.length > 1 ? `this edit loosens ${plural(group.length, 'setting')}: ` : '';
    const former = old.at?.(now.scale.widening(old, now)[0]);
    return {
      rule: 'config/loosened',
      at,
      files,
      message: `${deleted ? `with ${at.path} deleted, ` : lead}${moves}`,
      help: 'Undo it, unless a human wants the agent to have this authority.',
      related: former && now.scale.list !== 'grants' ? [{ at: former, label: 'was stricter' }] : [],
    };
  });
}
