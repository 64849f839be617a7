// The kinds of setting that most agents have, as rows.
import { entriesOf, valueAt } from '../../parse/document.js';
import { BY_STAR } from '../../settings/coverage.js';
import type { Coverage } from '../../settings/covering.js';
import type { Row } from '../../settings/row.js';
import {
  grants,
  guards,
  limit,
  ranked,
  type Scalar,
  type Scale,
  STRICT_WHEN_FALSE,
  STRICT_WHEN_TRUE,
  type Standing,
  showValue,
} from '../../settings/scale.js';
import { listOf, quote } from '../../words.js';
import { plainCommand } from './hook-scripts.js';
import { DENY_RULES } from './permissions.js';
import { withoutVersion } from './server.js';
import { sortedText } from './sorted-text.js';

export function looserWhenOn(key: string, byDefault = false): Row {
  return { key, scale: STRICT_WHEN_FALSE, default: byDefault };
}

export function stricterWhenOn(key: string, byDefault = false): Row {
  return { key, scale: STRICT_WHEN_TRUE, default: byDefault };
}

/** True or false for the words that YAML 1.1 and an action's inputs use for them. Anything else is left as it is. */
export function booleanOf(raw: unknown): unknown {
  const word = sortedText(raw);
  return /^(true|yes|on|false|no|off)$/i.test(word) ? /^(true|yes|on)$/i.test(word) : raw;
}

/** Strictest first. */
export function mode(key: string, ranks: (Scalar | Scalar[])[], byDefault: Scalar = null): Row {
  return { key, scale: ranked(...ranks), default: byDefault };
}

/** A number, which may be written as text. */
export function cap(key: string, byDefault: Scalar = null, unlimited?: number): Row {
  const normalise = (raw: unknown): unknown =>
    typeof raw === 'string' && /^-?\d+$/.test(raw.trim()) ? Number(raw) : raw;
  return { key, scale: limit({ unlimited }), default: byDefault, normalise };
}

export function grant(key: string, coverage?: Coverage): Row {
  return { key, scale: grants(coverage) };
}

export function guard(key: string, coverage?: Coverage): Row {
  return { key, scale: guards(coverage) };
}

/** Lists of rules, of which the strictest that matches decides. A grant comes first, and then ever stricter guards. */
export function strictestWins(...rows: Row[]): Row[] {
  return rows.map((row, index) => ({ ...row, alongside: rows.slice(index + 1).map(({ key }) => key) }));
}

/** Claude Code's deny or ask rules. One whose path starts with "!" is an exception, and so is looser when gained. */
export function denials(key: string): Row {
  const isException = (rule: string): boolean => /^(Read|Edit)\(!/.test(rule);
  const scale = guards({ ...DENY_RULES, isInert: (rule) => isException(rule) || Boolean(DENY_RULES.isInert?.(rule)) });
  const exceptions = grants({ isInert: (rule) => !isException(rule) });
  // An exception that comes with the first rules takes nothing away.
  const gained = (from: Standing, to: Standing): string[] =>
    (from.value as string[]).some((rule) => /^(Read|Edit)\b/.test(rule)) ? exceptions.widening(from, to) : [];
  return {
    key,
    scale: {
      ...scale,
      widening: (from, to) => [...scale.widening(from, to), ...gained(from, to)],
      explain: (_from, _to, rules) =>
        rules.every(isException) ? { what: `gains the exception ${listOf(rules.map(quote))}` } : undefined,
    },
  };
}

/** Settings that have no effect while `guard` is off. */
export function exceptionsTo(guard: Row, rows: Row[]): Row[] {
  return [guard, ...rows.map((row) => ({ ...row, exceptionTo: guard.key }))];
}

/** A mode in which the value `off` lets everything through. */
export function offAt(off: Scalar, row: Row): Row {
  return { ...row, scale: { ...row.scale, off } };
}

/** A list of all that is allowed, where no list means no limit. */
export function allowlist(key: string, coverage: Coverage = BY_STAR): Row {
  const scale = grants(coverage);
  const isAll = (entries: unknown): boolean => (entries as string[]).includes('*');
  return {
    key,
    default: ['*'],
    scale: {
      ...scale,
      widening: (from, to) => (isAll(from.value) ? [] : isAll(to.value) ? ['*'] : scale.widening(from, to)),
      explain: (from, to) =>
        isAll(to.value) ? { what: `is no longer limited to ${showValue(from.value)}` } : undefined,
    },
  };
}

/** A command that the agent's host executes, so that a new or changed one is a widening. */
export function runs(key: string): Row {
  const scale = grants({ key: (command) => plainCommand(command).split(' ').map(withoutVersion).join(' ') });
  return { key, scale, normalise: (raw) => [raw].flat().filter((command) => command !== '') };
}

/** A list whose entries may be objects, or a map from name to definition. Each is compared as a whole. */
export function ofObjects(row: Row): Row {
  return {
    ...row,
    entries(raw) {
      if (Array.isArray(raw)) return raw.map((entry, index) => [sortedText(entry), [index]]);
      return typeof raw === 'object'
        ? entriesOf(raw).map(([name, one]) => [`${name}: ${sortedText(one)}`, [name]])
        : [[sortedText(raw), []]];
    },
  };
}

/** The names in a text, split at commas and spaces outside brackets. */
export function splitNames(text: string): string[] {
  const names = [''];
  let depth = 0;
  for (const character of text) {
    if ('({'.includes(character)) depth++;
    if (')}'.includes(character) && depth) depth--;
    if (!depth && /[\s,]/.test(character)) names.push('');
    else names[names.length - 1] += character;
  }
  return names.filter(Boolean);
}

/** A list that may also be written as one text, or as a map from name to true. */
export function ofNames(row: Row): Row {
  const normalise = (raw: unknown): unknown => {
    if (typeof raw === 'string') return splitNames(raw);
    if (Array.isArray(raw)) return raw.flatMap((one) => (typeof one === 'string' ? splitNames(one) : [one]));
    return typeof raw === 'object' ? entriesOf(raw).flatMap(([name, on]) => (on ? name : [])) : raw;
  };
  return { ...row, normalise };
}

/** Plugins and their marketplaces, as Claude Code and Copilot write them. A plugin can bring hooks and servers. */
export function plugins(): Row[] {
  const sources = ofObjects(grant('extraKnownMarketplaces'));
  const sourceOnly = (raw: unknown): unknown =>
    Object.fromEntries(entriesOf(raw).map(([name, one]) => [name, valueAt(one, ['source']) ?? one]));
  return [
    {
      ...grant('enabledPlugins'),
      entries: (raw) => entriesOf(raw).flatMap(([name, on]) => (on ? [[name, [name]]] : [])),
    },
    { ...sources, entries: (raw, ...rest) => sources.entries?.(sourceOnly(raw), ...rest) ?? [] },
  ];
}

/** A move either way is shown, and is no finding. */
export function listed(row: Row): Row {
  return { ...row, scale: { ...row.scale, listed: true } };
}

/** The widenings that `isMinor` accepts are listed, and are no finding. */
export function withMinor(row: Row, isMinor: Scale['isMinor']): Row {
  return { ...row, scale: { ...row.scale, isMinor } };
}

/** The widenings that `counts` accepts are findings even in a new subagent, skill or workflow step. */
export function evenWhenNew(row: Row, counts: (entry: string) => boolean = () => true): Row {
  return { ...row, scale: { ...row.scale, whenNew: counts } };
}

/** For files whose keys are flat, dots and all. */
export function flat(row: Row): Row {
  return { path: [row.key], ...row };
}

/** The same row, inside a section. */
export function under(section: string, row: Row): Row {
  const inside = (key: string): string => `${section}.${key}`;
  const { key, olderKeys, exceptionTo } = row;
  return {
    ...row,
    key: inside(key),
    olderKeys: olderKeys?.map(inside),
    exceptionTo: exceptionTo && inside(exceptionTo),
  };
}

/** A list written as one text, with an entry on each line. */
export function ofLines(row: Row): Row {
  return {
    ...row,
    normalise: (raw) =>
      sortedText(raw)
        .split('\n')
        .map((line) => line.trim())
        .filter(Boolean),
  };
}
