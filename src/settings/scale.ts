import type { Location } from '../parse/source.js';
import { MODES } from '../policy/modes.js';
import { suggest } from '../words.js';
import { type Coverage, coveringAmong } from './covering.js';

export type { Coverage };
export type Scalar = string | number | boolean | null;
export type Value = Scalar | string[];

/** A setting's value, with what else a comparison needs to know. */
export interface Standing {
  value: Value;
  /** Entries of stricter lists. A deny rule makes up for a lost ask rule, and cancels a new allow rule. */
  alongside?: string[];
  /** For entries that are more than their text, such as servers: all of each. Never shown, as it may hold secrets. */
  items?: ReadonlyMap<string, unknown>;
}

/** The values that a setting can take, and their order from strict to loose. */
export interface Scale {
  /** Undefined when `raw` is no such value. */
  parse(raw: unknown): Value | undefined;
  /** How to fix a value that `parse` refused. */
  hint(raw: unknown): string;
  /** False for a value with no place in the order, such as a matter of taste. */
  places(value: Value): boolean;
  /** What `to` allows that `from` did not: the list entries at fault, or the new value. Empty when nothing. */
  widening(from: Standing, to: Standing): string[];
  list?: 'grants' | 'guards';
  /** Set where several agents have the setting under different keys, so that one edit to them all is one finding. */
  topic?: string;
  /** The entries that differ in a way that is neither looser nor stricter. */
  unranked?(from: Standing, to: Standing): string[];
  /** The message after the setting's key, where "gains" or "loses" would not say what happened. */
  explain?(from: Standing, to: Standing, entries: string[]): { what: string; at?: Location } | undefined;
  /** For a guard: the value at which it lets everything through, where that is not false. */
  off?: Scalar;
  /** A move either way is only listed, though `require` can still bound it. */
  listed?: boolean;
  /** Whether a widening is too slight for a finding. It is listed, and `require` still sees it. */
  isMinor?(entry: string): boolean;
  /** Which widenings count in a member that the change adds. The rest are listed. */
  whenNew?(entry: string): boolean;
}

export type Direction = 'looser' | 'stricter' | 'changed';

/** The one strictness comparison. A list that both gains and loses authority is looser. */
export function compare(scale: Scale, from: Standing, to: Standing): 'looser' | 'stricter' | undefined {
  if (scale.widening(from, to).length) return 'looser';
  return scale.widening(to, from).length ? 'stricter' : undefined;
}

/** Whether a value is no looser than `bound`. Where there is no order, it must be the bound itself. */
export function isWithin(scale: Scale, standing: Standing, bound: Value): boolean {
  if (!scale.places(standing.value) || !scale.places(bound)) return standing.value === bound;
  return compare(scale, { value: bound }, standing) !== 'looser';
}

/** Strictest first. Values in one inner list are equally strict. */
export function ranked(...ranks: readonly (Scalar | readonly Scalar[])[]): Scale {
  const rankOf = new Map<unknown, number>(ranks.flatMap((rank, index) => [rank].flat().map((one) => [one, index])));
  return {
    parse: (raw) => (rankOf.has(raw) ? (raw as Scalar) : undefined),
    hint: (raw) => {
      const names = [...rankOf.keys()].map(String);
      return names.includes(raw as string) ? 'Write it without quotes.' : suggest(raw, names);
    },
    places: (value) => rankOf.has(value),
    widening: (from, to) =>
      (rankOf.get(to.value) ?? Number.NaN) > (rankOf.get(from.value) ?? Number.NaN) ? [String(to.value)] : [],
  };
}

export const MODE_SCALE = ranked(...MODES);
export const STRICT_WHEN_TRUE = ranked(true, false);
export const STRICT_WHEN_FALSE = ranked(false, true);

/** One of a few values, in no order. */
export function choice(...values: Scalar[]): Scale {
  return { ...ranked(values), places: () => false };
}

/** Any name, in no order. */
export const UNORDERED: Scale = {
  parse: (raw) => (typeof raw === 'string' ? raw : undefined),
  hint: () => 'Use a name.',
  places: () => false,
  widening: () => [],
};

/** A positive number, where lower is stricter. Null is no limit, as is the number `unlimited`. */
export function limit({ whole = true, unlimited }: { whole?: boolean; unlimited?: number } = {}): Scale {
  const height = ({ value }: Standing): number => (value === null || value === unlimited ? Infinity : Number(value));
  const fits = (raw: number): boolean =>
    raw === unlimited || (raw > 0 && (whole ? Number.isInteger(raw) : raw < Infinity));
  return {
    parse: (raw) => (typeof raw === 'number' && fits(raw) ? raw : undefined),
    hint: () => `Use a positive ${whole ? 'whole ' : ''}number.`,
    places: (value) => value === null || typeof value === 'number',
    widening: (from, to) => (height(to) > height(from) ? [String(to.value)] : []),
  };
}

function list(kind: 'grants' | 'guards', coverage: Coverage): Scale {
  const { key = (entry) => entry, isInert } = coverage;
  const live = (entries: string[]): string[] => (isInert ? entries.filter((entry) => !isInert(entry)) : entries);
  const uncovered = (entries: Standing, by: Standing, alongside: string[] = []): string[] => {
    const held = new Set(live([...(by.value as string[]), ...alongside]).map(key));
    const missing = live(entries.value as string[]).filter((entry) => !held.has(key(entry)));
    if (!missing.length) return missing;
    const covering = coveringAmong([...held], coverage);
    return missing.filter((entry) => !covering(key(entry)).length);
  };
  return {
    list: kind,
    parse: (raw) => (Array.isArray(raw) && raw.every((entry) => typeof entry === 'string') ? raw : undefined),
    hint: () => 'Use a list of strings.',
    places: () => true,
    widening: (from, to) => (kind === 'grants' ? uncovered(to, from, to.alongside) : uncovered(from, to, to.alongside)),
  };
}

/** A list of what is allowed: looser when it gains an entry that the old ones did not cover. */
export function grants(coverage: Coverage = {}): Scale {
  return list('grants', coverage);
}

/** A list of what is checked or refused: looser when it loses an entry that the rest do not cover. */
export function guards(coverage: Coverage = {}): Scale {
  return list('guards', coverage);
}

export function showValue(value: Value): string {
  if (Array.isArray(value)) return value.length ? value.join(', ') : 'none';
  return value === null ? 'not set' : String(value);
}
