// What a change did to each setting.
import { unique } from '../collections.js';
import type { Setting, Settings } from './layers.js';
import { compare, type Direction, type Value } from './scale.js';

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

export function onlyIn(one: Setting, other: Setting): Value {
  if (!Array.isArray(one.value)) return one.value;
  const held = new Set(other.value as string[]);
  return one.value.filter((entry) => !held.has(entry));
}

export function isNewMember(key: string, { before, after }: Sides): boolean {
  const member = after.memberOf(key);
  return member !== undefined && after.members.has(member) && !before.members.has(member);
}

/** The widenings of one setting that count. */
export function widened(key: string, sides: Sides): string[] {
  const [old, now] = [sides.before.get(key), sides.after.get(key)];
  if (now.scale.listed) return [];
  const entries = now.scale.widening(old, now).filter((entry) => !now.scale.isMinor?.(entry));
  return isNewMember(key, sides) ? entries.filter((entry) => now.scale.whenNew?.(entry)) : entries;
}

/** A member that is gone has no authority left, and exceptions to a guard that the change itself turns on take nothing away. */
function takesNothingAway(key: string, { before, after }: Sides): boolean {
  const member = after.memberOf(key);
  if (member !== undefined && !after.members.has(member)) return true;
  const guard = after.get(key).exceptionTo;
  const isOff = ({ value, scale }: Setting): boolean => !value || value === scale.off;
  return Boolean(guard && isOff(before.get(guard)) && !isOff(after.get(guard)));
}

function shiftOf(key: string, sides: Sides): Shift | undefined {
  const [old, now] = [sides.before.get(key), sides.after.get(key)];
  const looser = widened(key, sides);
  if (isNewMember(key, sides)) {
    const before = now.scale.list ? [] : null;
    const direction = looser.length ? 'looser' : 'changed';
    return now.at && { key, scope: sides.scope, before, after: now.value, direction };
  }
  const unranked = now.scale.unranked?.(old, now) ?? [];
  const moved = compare(now.scale, old, now);
  if (!moved && !unranked.length) return undefined;
  const isStricter = moved === 'stricter' && !unranked.length && !now.scale.listed;
  const direction = looser.length ? 'looser' : isStricter ? 'stricter' : 'changed';
  const shift: Shift = { key, scope: sides.scope, before: onlyIn(old, now), after: onlyIn(now, old), direction };
  if (!Array.isArray(shift.before) || !Array.isArray(shift.after)) return shift;
  // An entry can keep its text and still differ: in its place in the order, or in what lies behind it.
  const [was, is] = [new Set(old.value as string[]), new Set(now.value as string[])];
  const altered = unique([...looser, ...unranked]).filter((entry) => was.has(entry) && is.has(entry));
  const after = [...shift.after, ...altered.map((entry) => `${entry} (altered)`)];
  return { ...shift, before: [...shift.before, ...altered], after };
}

export function shiftsBetween(sides: Sides): Shift[] {
  const keys = unique([...sides.after.keys(), ...sides.before.keys()]);
  return keys.flatMap((key) => (!takesNothingAway(key, sides) && shiftOf(key, sides)) || []);
}
