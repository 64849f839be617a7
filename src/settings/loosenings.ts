// The settings that got looser, in words, each with the edit that did it.
import type { Change } from '../change/change.js';
import { groupBy, unique } from '../collections.js';
import type { Related } from '../parse/problem.js';
import { type Location, wholeFile } from '../parse/source.js';
import { listOf, quote } from '../words.js';
import type { Setting } from './layers.js';
import { showValue } from './scale.js';
import { isNewMember, onlyIn, type Shift, type Sides, widened } from './shifts.js';

function changedFiles({ before, after }: Sides, change: Change): string[] {
  return unique([after, before].flatMap(({ files, bearsOn }) => [...files, ...bearsOn])).filter(change.file);
}

/** The edit that moved a setting: the line that now sets it, or the place where the stricter value was. */
function causeOf(key: string, sides: Sides, change: Change): Location {
  const [old, now] = [sides.before.get(key), sides.after.get(key)];
  const selector = [now.via, old.via].find((via) => via && sides.before.get(via).value !== sides.after.get(via).value);
  if (selector) return causeOf(selector, sides, change);
  const [entry] = widened(key, sides);
  const lostEntry = now.scale.list === 'guards';
  const written = now.at?.(
    lostEntry ? (onlyIn(now, old) as string[])[0] : entry,
    [onlyIn(old, now)].flat().map(String),
  );
  const former = old.at?.(entry);
  const wasThere = old.overridden.some(({ source, value }) => source === now.source && value === now.value);
  const edited = (at?: Location): boolean => Boolean(at && change.file(at.path));
  const rewritten = lostEntry ? written?.path === former?.path : !wasThere;
  if (written && edited(written) && rewritten) return written;
  const { problems } = sides.after;
  const path = [sides.after.fileOf(key), former?.path, written?.path, ...changedFiles(sides, change)].find(
    (one) => one && change.file(one),
  );
  const fault = problems.find(({ at, kind }) => at.path === path && kind !== 'shadowed');
  if (path) return fault?.at ?? wholeFile(path);
  // With no settings file edited, the cause is a new harness folder, whose defaults take over.
  return (
    written ?? wholeFile(change.paths.find((one) => one.startsWith(`${sides.scope}.`)) ?? (change.paths[0] as string))
  );
}

function describe(old: Setting, now: Setting, entries: string[], isNew: boolean): string {
  const shown = listOf(entries.map(quote));
  if (isNew) return `${now.scale.list ? `has ${shown}` : `is ${showValue(now.value)}`} in a new definition`;
  if (!now.scale.list) return `goes from ${showValue(old.value)} to ${showValue(now.value)}`;
  if (now.scale.list === 'grants') return `gains ${shown}`;
  const instead = onlyIn(now, old) as string[];
  const replaced = instead.length ? `, and has ${listOf(instead.map(quote), 'and', 3)} instead` : '';
  return `loses ${shown}${replaced}`;
}

export interface Loosening {
  key: string;
  /** The same for the same setting of another agent, subagent or workflow. */
  topic: string;
  at: Location;
  related?: Related[];
  what: string;
  files: string[];
}

/** Where the stricter value stood. What a list of grants gains stood nowhere. */
function formerPlace(old: Setting, [entry = '']: string[]): Location | undefined {
  const isGain = old.scale.list === 'grants' && (old.items || !(old.value as string[]).includes(entry));
  return isGain ? undefined : old.at?.(entry);
}

/** One setting that got looser. */
interface Move extends Omit<Loosening, 'related'> {
  former?: Location;
}

function movesIn(sides: Sides & { shifts: Shift[] }, change: Change): Move[] {
  const files = changedFiles(sides, change);
  return sides.shifts
    .filter(({ direction }) => direction === 'looser')
    .map(({ key }) => {
      const [old, now] = [sides.before.get(key), sides.after.get(key)];
      const entries = widened(key, sides);
      const explained = now.scale.explain?.(old, now, entries);
      const what = explained?.what ?? describe(old, now, entries, isNewMember(key, sides));
      const topic = now.scale.topic ?? `${sides.scope} ${key.slice(sides.after.memberOf(key)?.length)}`;
      const at = explained?.at ?? causeOf(key, sides, change);
      return { key, topic, what, at, files, former: formerPlace(old, entries) };
    });
}

/** One edit to many files, as when a set of skills is installed or a server is given to every agent, is one loosening. */
export function looseningsIn(changes: (Sides & { shifts: Shift[] })[], change: Change): Loosening[] {
  const moves = changes.flatMap((sides) => movesIn(sides, change));
  return [...groupBy(moves, ({ topic, what }) => `${topic} ${what}`).values()].map((group) => {
    const [{ key, topic, what, at, former }, ...others] = group as [Move, ...Move[]];
    const paths = unique(others.map((one) => one.at.path));
    const likewise = paths.length ? `, and likewise in ${listOf(paths, 'and', 4)}` : '';
    const related = [
      ...(former ? [{ at: former, label: 'was stricter' }] : []),
      ...others.map((one) => ({ at: one.at, label: 'has the same edit' })),
    ];
    const files = unique(group.map((one) => one.files)).flat();
    return { key, topic, at, files, what: `${key} ${what}${likewise}`, related };
  });
}
