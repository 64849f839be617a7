// Linters whose config gives each rule a level: ESLint, oxlint, Biome, RuboCop, Cargo's lints and .NET's analyzers.
import { valueAt } from '../../../parse/document.js';
import { bareRule } from '../rule-kinds.js';
import { ceiling, keptOn, levels, type Order } from '../setting.js';
import { UNKNOWN } from './code.js';
import type { Item, Text } from './item.js';
import { type ConfigTable, inPackage, type Reading } from './reading.js';

const SOURCE = { language: 'js', kind: 'source' } as const;
const OFF = ['off', '0', 'allow', 'false', 'none'];
const LEVEL: Order = {
  scale: levels(
    ['error', '2', 'deny', 'forbid', 'true'],
    ['warn', 'warning', '1', 'info'],
    ['suggestion', 'silent'],
    OFF,
  ),
  effect: 'weakened',
};
/** Errors in the usual presets, so that "warn" lowers them. For any other rule it may as well be a new warning. */
const PRESET_ERRORS = new Set(
  `no-explicit-any no-unused-vars no-undef no-empty no-empty-object-type no-require-imports no-unescaped-entities
  no-unsafe-assignment no-unsafe-member-access no-unsafe-call no-unsafe-return no-unsafe-argument no-floating-promises
  no-useless-escape no-case-declarations ban-ts-comment prefer-const rules-of-hooks`.split(/\s+/),
);
/** A pattern that takes in the product's files as a whole, and not only tests or scripts. */
const WHOLE_PROJECT = /^(\.\/)?((src|lib|app)\/)?(\*\*\/)?\*(\.[^./]+)?$/;

const isOff = (level: unknown): boolean => OFF.includes(String(level).toLowerCase());
const nameFor = (name: string, files: Text[]): string => (files[0] ? `${name} for ${files[0].text}` : name);

/** `files` are those that the rule's block is for, if not all. */
function readOff(reading: Reading, name: string, { value, at }: Item, files: Text[]): void {
  if (!isOff(value)) return;
  if (files.length)
    reading.exclude(
      files.map(({ text }) => ({ text, at })),
      'name',
      name,
    );
  else reading.turnOff(name, at);
}

function readLevel(reading: Reading, name: string, level: Item, files: Text[], unset?: string): void {
  if (!isOff(level.value)) reading.levelled.add(bareRule(name));
  if (!files.length || files.some(({ text }) => WHOLE_PROJECT.test(text)))
    reading.set(nameFor(name, files), { ...LEVEL, unset }, level);
}

function readRule(reading: Reading, name: string, level: Item, files: Text[] = [], unset?: string): void {
  readOff(reading, name, level, files);
  readLevel(reading, name, level, files, unset);
}

function readEslintRules(block: Item, reading: Reading, hasPresets: boolean): void {
  const files = block.texts('files');
  const rules = block.pick('files').length && !files.length ? [] : block.pick('rules.*');
  // A rule of ESLint's own is turned off for the version of it that understands types.
  const replaced = new Set(
    rules.filter((rule) => rule.key.includes('/') && !isOff(rule.each()[0]?.value)).map(({ key }) => bareRule(key)),
  );
  // The compiler does the work of these.
  if (files.length && files.every(({ text }) => /\.\{?([cm]?tsx?,?)+\}?$/.test(text)))
    replaced.add('no-undef').add('no-redeclare');
  for (const rule of rules.filter(({ key }) => !replaced.has(key))) {
    const [level, options] = rule.each();
    if (!level) continue;
    // With no preset, a rule that nothing turns on is off.
    const isNextWarning = rule.key.endsWith('no-unused-vars') && reading.presets.some((one) => /\bnext/.test(one));
    const inPreset = PRESET_ERRORS.has(bareRule(rule.key)) && !isNextWarning ? 'error' : undefined;
    readLevel(reading, rule.key, level, files, hasPresets ? inPreset : 'off');
    if (hasPresets || files.length) readOff(reading, rule.key, level, files);
    const limit = /(^|\/)(max-|(cognitive-)?complexity)/.test(rule.key) && (options?.pick('max')[0] ?? options);
    if (limit) reading.set(nameFor(`the limit of ${rule.key}`, files), ceiling(), limit);
  }
}

function readEslint(root: Item, reading: Reading): void {
  const blocks = root.each().flatMap((block) => [block, ...block.all('overrides')]);
  const values = blocks.flatMap((block) => [block, ...block.all('extends|rules')]).map(({ value }) => value);
  reading.presets.push(
    ...values.map((value) => valueAt(value, [UNKNOWN]) ?? value).filter((value) => typeof value === 'string'),
  );
  const plugins = blocks.flatMap((block) => [
    ...block.pick('plugins.*').map(({ key }) => key),
    ...block.texts('plugins').map(({ text }) => text),
  ]);
  const hasPresets = reading.presets.length > 0 || root.document.source.path.includes('oxlint');
  reading.presets.push(...plugins);
  if (Array.isArray(root.value) && !reading.presets.length && !blocks.some((block) => block.pick('rules').length))
    reading.allOff = root.at;
  for (const { value, at } of blocks.flatMap((block) => [block, ...block.all('extends')])) {
    if (typeof value === 'string' && /recommended|strict|core-web-vitals|airbnb/i.test(value))
      reading.selected.push({ text: value.replace(UNKNOWN, ''), at });
  }
  reading.exclude(root.texts('lines|ignorePatterns'), 'name');
  for (const block of blocks) {
    if (!block.pick('rules|files').length) reading.exclude(block.texts('ignores'), 'glob');
    readEslintRules(block, reading, hasPresets);
  }
}

export const ESLINT: ConfigTable = {
  label: 'ESLint',
  subject: SOURCE,
  isLinter: true,
  sections: inPackage('eslintConfig'),
  more: readEslint,
};
export const OXLINT: ConfigTable = {
  label: 'oxlint',
  subject: SOURCE,
  isLinter: true,
  settings: { 'categories.*': LEVEL },
  more: readEslint,
};

export const BIOME: ConfigTable = {
  label: 'Biome',
  subject: SOURCE,
  isLinter: true,
  settings: {
    'linter.enabled': keptOn('bypassed', true),
    'linter.rules.recommended': keptOn('bypassed', true),
    'formatter.enabled': keptOn('weakened', true),
  },
  excludes: { 'files|linter.ignore': 'name' },
  includes: { 'files|linter.includes|include': 'name' },
  presets: ['extends', '$schema'],
  more(root, reading) {
    for (const block of [root, ...root.all('overrides')]) {
      const files = block === root ? [] : block.texts('includes|include');
      if (block !== root && block.pick('linter.enabled')[0]?.value === false) reading.exclude(files, 'name');
      const groups = block.pick('linter.rules.*').filter(({ value }) => typeof value === 'string');
      for (const rule of [...groups, ...block.pick('linter.rules.*.*')])
        readRule(reading, rule.key, rule.pick('level')[0] ?? rule, files);
    }
  },
};

export const RUBOCOP: ConfigTable = {
  label: 'RuboCop',
  subject: { language: 'ruby', kind: 'source' },
  isLinter: true,
  settings: { '*.Max': ceiling() },
  excludes: { 'AllCops.Exclude': 'glob' },
  presets: ['require|plugins|inherit_from'],
  more(root, reading) {
    const none = root.pick('AllCops.DisabledByDefault').find(({ value }) => value === true);
    if (none && root.pick('*').length === 1) reading.allOff = none.at;
    for (const cop of root.pick('*').filter(({ key }) => key !== 'AllCops')) {
      for (const enabled of cop.pick('Enabled')) readRule(reading, cop.key, enabled);
      reading.exclude(cop.texts('Exclude'), 'glob', cop.key);
    }
  },
};

export const CLIPPY: ConfigTable = {
  label: 'Clippy',
  subject: { language: 'rust', kind: 'source' },
  sections: (fileName) => (fileName === 'Cargo.toml' ? [['lints'], ['workspace', 'lints']] : [[]]),
  more(root, reading) {
    for (const limit of root.pick('*').filter(({ key }) => key.endsWith('-threshold')))
      reading.set(limit.key, ceiling(), limit);
    if (root.pick('workspace').length) reading.open.push('');
    for (const lint of root.pick('clippy|rust.*')) {
      const level = lint.pick('level')[0] ?? lint;
      readRule(reading, lint.key, level, [], /^(deny|forbid)$/.test(String(level.value)) ? 'warn' : undefined);
      if (lint.key === 'warnings' && level.value === 'deny')
        reading.set('-D warnings', keptOn('weakened', undefined, 'warnings fail'), { value: true, at: level.at });
      if (/^(all|pedantic|nursery|restriction|cargo)$/.test(lint.key) && !isOff(level.value))
        reading.presets.push(lint.key);
    }
  },
};

export const DOTNET_ANALYZERS: ConfigTable = {
  label: 'the .NET build',
  subject: { language: 'dotnet', kind: 'source' },
  more(root, reading) {
    // A section for some folders is usually for tests or generated code.
    for (const section of root.pick('*').filter(({ key }) => /^\*(\.[^./]+)?$/.test(key))) {
      for (const level of section.pick('*')) {
        const rule = /^dotnet_diagnostic\.(\w+)\.severity$/.exec(level.key)?.[1];
        if (rule) readRule(reading, rule.toUpperCase(), level);
      }
    }
  },
};
