// What a tool's config says, gathered by a table that describes the tool.
import { entriesOf, isRecord, type KeyPath } from '../../../parse/document.js';
import type { Locate } from '../../../parse/source.js';
import { asFolder, resolveInside } from '../../../paths.js';
import type { Filter } from '../filters.js';
import { isLooser, type Loosened, loosenedBetween, type Order, type Setting } from '../setting.js';
import type { Side } from '../sides.js';
import { type Exemption, isExempt, type PatternKind, patternMatcher, type Subject } from '../subjects.js';
import { isUnknown, UNKNOWN } from './code.js';
import { type Item, type Text, WHOLE } from './item.js';

/** The rule under which files that are left out of coverage are kept. */
export const COVERAGE = 'coverage';

/** The same places, with other texts. */
export function respell(texts: Text[], spell: (text: string) => string): Text[] {
  return texts.map(({ text, at }) => ({ text: spell(text), at }));
}

export class Reading {
  readonly files: string[] = [];
  readonly settings = new Map<string, Setting>();
  readonly exemptions: Exemption[] = [];
  readonly filters: (Filter & { at: Locate })[] = [];
  /** The rules, or the prefixes of rules, that it turns on by name. */
  readonly selected: Text[] = [];
  /** The rules that it gives a level other than off, for any files, without their plugin's prefix. */
  readonly levelled = new Set<string>();
  /** Shared configs that turn on rules which are not known here. */
  readonly presets: string[] = [];
  /** Dotted keys below which it takes values from somewhere unread. */
  readonly open: string[] = [];

  /** Set when a linter is left with no rule. */
  allOff?: Locate;

  constructor(public folder: string) {}

  set(name: string, order: Order, { value, at }: Pick<Item, 'value' | 'at'>): void {
    this.settings.set(name, { name, order, value: order.scale.parse(value), at });
  }

  exclude(patterns: Text[], kind: PatternKind, rule?: string): void {
    for (const { text, at } of patterns.filter((one) => !one.text.startsWith('!'))) {
      this.exemptions.push({ rule, pattern: text, matches: patternMatcher(text, kind, this.folder), at });
    }
  }

  /** A pattern that starts with "!" takes files out again. */
  include(patterns: Text[], kind: PatternKind, rule?: string): void {
    const wanted = patterns.filter(({ text }) => !text.startsWith('!'));
    const matchers = wanted.map(({ text }) => patternMatcher(text, kind, this.folder, true));
    const pattern = wanted.map(({ text }) => text).join(', ');
    const matches = (path: string): boolean => !matchers.some((isWanted) => isWanted(path));
    if (wanted[0]) this.exemptions.push({ rule, pattern, isRest: true, matches, at: wanted[0].at });
    const unwanted = patterns.filter(({ text }) => text.startsWith('!'));
    this.exclude(
      respell(unwanted, (text) => text.replace(/^!+/, '')),
      kind,
      rule,
    );
  }

  turnOff(rule: string, at: Locate): void {
    this.exemptions.push({ rule, matches: () => true, at });
  }
}

function isOpen({ open }: Reading, name: string): boolean {
  return open.some((prefix) => name.startsWith(prefix));
}

/** The floors and the strict modes whose values were known, and now come from somewhere unread. */
export function hiddenFrom(before: Reading, after: Reading): Setting[] {
  return [...before.settings.values()].filter(({ name, value, order }) => {
    const now = after.settings.get(name);
    const isHidden = now ? now.value === undefined : isOpen(after, name);
    return order.effect === 'bypassed' && isHidden && isLooser(order, value, order.unset);
  });
}

/** A setting that is missing counts only where the config takes no values from somewhere unread. */
export function loosenedFrom(tool: string, before: Reading, after: Reading): Loosened[] {
  return loosenedBetween(tool, [...before.settings.values()], [...after.settings.values()]).filter(
    (one) => (one.after || !isOpen(after, one.name)) && (one.before || !isOpen(before, one.name)),
  );
}

/** How one tool is configured. Keys are as `Item.pick` takes them. */
export interface ConfigTable {
  label: string;
  subject: Subject;
  /** With no config it checks nothing, or next to nothing. */
  isLinter?: boolean;
  /** Each file is a config of its own, and not one more place for the folder's. */
  hasVariants?: boolean;
  /** The tool's sections in a file. The default is the whole file. */
  sections?(fileName: string): KeyPath[];
  /** The files that a file builds on, the nearest last. */
  parents?(root: Item, side: Side): Promise<string[]>;
  /** Names the folder that its patterns start from. */
  folder?: string;
  settings?: Record<string, Order>;
  /** A flag, and those that it turns on unless they are set themselves. The first two of those are its essence. */
  implies?: [flag: string, flags: string[]];
  excludes?: Record<string, PatternKind>;
  includes?: Record<string, PatternKind>;
  /** What is left out of coverage. It counts only under a floor. */
  uncovered?: Record<string, PatternKind>;
  /** What picks tests by name or by tag. */
  filters?: string;
  rulesOn?: string[];
  rulesOff?: string[];
  presets?: string[];
  /** Lists of projects, each with patterns of its own. A test runs if any of them takes it. */
  projects?: string;
  /** Settings that a table cannot describe, and that a file hands on to those that build on it. */
  inherited?(root: Item, reading: Reading): void;
  /** What the rest cannot say. */
  more?(root: Item, reading: Reading, side: Side): void | Promise<void>;
}

function openKeysIn(value: unknown, above: string): string[] {
  if (isUnknown(value) || (isRecord(value) && UNKNOWN in value)) return [above];
  return entriesOf(value).flatMap(([key, one]) => openKeysIn(one, `${above}${key}.`));
}

export function gatherSettings({ settings = {} }: ConfigTable, root: Item, reading: Reading): void {
  for (const [keys, order] of Object.entries(settings)) {
    for (const item of root.all(keys)) reading.set(item.name, order, item);
  }
  reading.open.push(...openKeysIn(root.value, ''));
}

function gatherProjects(table: ConfigTable, root: Item, reading: Reading): void {
  const projects = root.all(table.projects ?? '');
  if (!projects.length || !projects.every(({ value }) => isRecord(value))) return;
  const lists = projects.map((project) => {
    const [own = project] = project.pick('test');
    const [start] = [project, own].flatMap((one) => one.texts(table.folder ?? ''));
    const inner = new Reading(
      asFolder(resolveInside(reading.folder, start?.text.replace('<rootDir>', '.') ?? '.') ?? ''),
    );
    gatherLists({ ...table, projects: undefined }, own, inner);
    return inner;
  });
  reading.exemptions.push({
    pattern: lists.flatMap(({ exemptions }) => exemptions.map(({ pattern }) => pattern)).join(', '),
    isRest: true,
    matches: (path) => lists.every(({ folder, exemptions }) => !path.startsWith(folder) || isExempt(path, exemptions)),
    at: (projects[0] as Item).at,
  });
}

export function gatherLists(table: ConfigTable, root: Item, reading: Reading): void {
  const {
    excludes = {},
    includes = {},
    uncovered = {},
    filters = '',
    rulesOff = [],
    rulesOn = [],
    presets = [],
  } = table;
  for (const [keys, kind] of Object.entries(excludes))
    reading.exclude(root.texts(keys, kind === 'regex' ? WHOLE : undefined), kind);
  for (const [keys, kind] of Object.entries(uncovered)) reading.exclude(root.texts(keys), kind, COVERAGE);
  for (const [keys, kind] of Object.entries(includes)) {
    const isKnown = !root.all(keys).some(({ value }) => isUnknown(value));
    if (isKnown) reading.include(root.texts(keys, kind === 'regex' ? WHOLE : /,?\s+/), kind);
  }
  gatherProjects(table, root, reading);
  for (const { name, value, at } of root.all(filters)) {
    if (!isUnknown(value)) reading.filters.push({ flag: name.split(' ').at(-1) as string, value: String(value), at });
  }
  for (const { text, at } of rulesOff.flatMap((keys) => root.texts(keys)))
    if (!text.startsWith('$')) reading.turnOff(text, at);
  reading.selected.push(...rulesOn.flatMap((keys) => root.texts(keys)));
  reading.presets.push(...presets.flatMap((keys) => root.all(keys).map(({ value }) => String(value))));
}

export function applyImplied({ implies, settings = {} }: ConfigTable, reading: Reading): void {
  if (!implies) return;
  const [flag, flags] = implies;
  const copy = (from: Setting, name: string): unknown =>
    reading.settings.set(name, { ...from, name, order: settings[name] as Order });
  const strict = reading.settings.get(flag);
  const essence = flags.slice(0, 2).map((name) => reading.settings.get(name));
  if (strict) for (const name of flags.filter((one) => !reading.settings.has(one))) copy(strict, name);
  else if (essence.every((one) => one?.value === 'true')) copy(essence[0] as Setting, flag);
}

export const allOf = (names: string[], order: Order): Record<string, Order> =>
  Object.fromEntries(names.map((name) => [name, order]));

/** The tool's section is that key of package.json, and the whole of any other file. */
export function inPackage(...keys: string[]): ConfigTable['sections'] {
  return (fileName) => (fileName === 'package.json' ? keys.map((key) => [key]) : [[]]);
}

/** "E" selects E501, and does not select ERA001. "PL" selects each of Pylint's groups. */
export function selects(list: Pick<Text, 'text'>[], rule: string): boolean {
  return list.some(
    ({ text }) =>
      text === 'ALL' || (rule.startsWith(text) && (text === 'PL' || !/^[A-Za-z]/.test(rule.slice(text.length)))),
  );
}
