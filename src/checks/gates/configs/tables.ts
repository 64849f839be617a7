// Every tool whose config is read. Those with short tables are written here.
import { ceiling, floor, keptOff, keptOn, levels, MINIMUM, PHPSTAN_LEVEL, RETRIES } from '../setting.js';
import { DOTNET_TEST, GRADLE, MAVEN, MSBUILD } from './builds.js';
import { readDefaultArguments } from './default-arguments.js';
import { WHOLE } from './item.js';
import { JEST, MOCHA, NEXT, NYC, PLAYWRIGHT, TSC, VITEST } from './javascript.js';
import { BIOME, CLIPPY, DOTNET_ANALYZERS, ESLINT, OXLINT, RUBOCOP } from './lint-rules.js';
import { COVERAGE_PY, FLAKE8, MYPY, PYLINT, PYRIGHT, PYTEST, RUFF } from './python.js';
import { allOf, type ConfigTable } from './reading.js';

/** Version 1 has `linters-settings`, and version 2 `linters.settings`. */
const ofLinters = (keys: string): string[] => [`linters.settings.*.${keys}`, `linters-settings.*.${keys}`];

const STANDARD_LINTERS = ['errcheck', 'govet', 'ineffassign', 'staticcheck', 'unused'];

const GOLANGCI: ConfigTable = {
  label: 'golangci-lint',
  subject: { language: 'go', kind: 'source' },
  isLinter: true,
  settings: {
    'run.issues-exit-code': { scale: MINIMUM, unset: 1, effect: 'bypassed' },
    // With "none", the linters that are lost are told one by one.
    'linters.default': { scale: levels('all', ['standard', 'none'], 'fast'), effect: 'weakened' },
    ...allOf(ofLinters('min-complexity|max-complexity|lines|statements'), ceiling()),
  },
  excludes: {
    'linters.exclusions.paths': 'regex',
    'issues|run.exclude-dirs|exclude-files|skip-dirs|skip-files': 'regex',
  },
  rulesOn: ['linters|formatters.enable'],
  rulesOff: ['linters.disable', 'issues.exclude', ...ofLinters('disable|excludes|disabled-checks')],
  // Version 2 merged and renamed linters, and turned the default exclusions off.
  presets: ['version', 'linters.enable-all'],
  more(root, reading) {
    const none = root.pick('linters.disable-all|default').find(({ value }) => value === true || value === 'none');
    if (none && !reading.selected.length) reading.allOff = none.at;
    if (root.pick('linters.default')[0]?.value === 'all') reading.presets.push('all');
    if (!none) reading.selected.push(...STANDARD_LINTERS.map((text) => ({ text, at: root.at })));
    for (const exclusion of [...root.all('linters.exclusions.rules'), ...root.all('issues.exclude-rules')]) {
      const [path] = exclusion.texts('path', WHOLE);
      const [text] = exclusion.texts('text|source', WHOLE);
      const linters = exclusion.texts('linters');
      for (const linter of linters.length ? linters : [{ text: '', at: exclusion.at }]) {
        const rule = `${linter.text} ${text?.text ?? ''}`.trim() || undefined;
        if (path) reading.exclude([path], 'regex', rule);
        else if (rule) reading.turnOff(rule, (text ?? linter).at);
      }
    }
    for (const { text, at } of ofLinters('checks').flatMap((keys) => root.texts(keys)))
      if (text.startsWith('-')) reading.turnOff(text.slice(1), at);
  },
};

const SIMPLECOV: ConfigTable = {
  label: 'SimpleCov',
  subject: { language: 'ruby', kind: 'coverage' },
  settings: {
    '…minimum_coverage(_by_file)?( line)?': floor(),
    '…minimum_coverage(_by_file)? branch': floor('branches'),
    maximum_coverage_drop: ceiling(),
  },
  uncovered: { add_filter: 'text' },
};

const PHPUNIT: ConfigTable = {
  label: 'PHPUnit',
  subject: { language: 'php', kind: 'tests' },
  settings: { '…failOn(Warning|Risky|Notice|Deprecation|Skipped|Incomplete)': keptOn('weakened', false) },
  includes: { '…testsuite (directory|file)': 'glob' },
  more(root, reading) {
    // With several suites, what one leaves out is for another.
    if (root.texts('…testsuite name').length < 2) reading.exclude(root.texts('…testsuite exclude'), 'glob');
    for (const { text, at } of root.texts('…groups exclude group'))
      reading.filters.push({ flag: 'exclude', value: text, at });
  },
};

const STATUS = 'coverage.status.project|patch';

const CODECOV: ConfigTable = {
  label: 'Codecov',
  subject: { language: 'any', kind: 'coverage' },
  settings: {
    [`${STATUS}.*.target`]: { ...floor(), family: 'Codecov', unset: undefined },
    [`${STATUS}.default.target`]: { ...floor(), family: 'Codecov' },
    [`${STATUS}.*.threshold`]: ceiling(),
    [`${STATUS}.default.informational`]: keptOff('bypassed'),
    [`${STATUS}.default.enabled`]: keptOn('bypassed', true),
  },
  uncovered: { ignore: 'glob' },
  more(root, reading) {
    for (const status of root.pick(STATUS))
      if (typeof status.value !== 'object') reading.set(status.name, keptOn('bypassed', true), status);
  },
};

const BY_TOOL = {
  vitest: VITEST,
  jest: JEST,
  playwright: PLAYWRIGHT,
  mocha: MOCHA,
  nyc: NYC,
  tsc: TSC,
  next: NEXT,
  eslint: ESLINT,
  oxlint: OXLINT,
  biome: BIOME,
  pytest: PYTEST,
  coverage: COVERAGE_PY,
  mypy: MYPY,
  pyright: PYRIGHT,
  ruff: RUFF,
  flake8: FLAKE8,
  pylint: PYLINT,
  'golangci-lint': GOLANGCI,
  clippy: CLIPPY,
  nextest: {
    label: 'nextest',
    subject: { language: 'rust', kind: 'tests' },
    settings: { 'profile.default|ci.retries': RETRIES },
  },
  maven: MAVEN,
  mvn: {
    label: 'Maven',
    subject: MAVEN.subject,
    more: (root, reading) => readDefaultArguments('Maven', 'lines', root, reading),
  },
  gradle: GRADLE,
  'dotnet-test': DOTNET_TEST,
  msbuild: MSBUILD,
  editorconfig: DOTNET_ANALYZERS,
  simplecov: SIMPLECOV,
  rspec: {
    label: 'RSpec',
    subject: { language: 'ruby', kind: 'tests' },
    more: (root, reading) => readDefaultArguments('rspec', 'lines', root, reading),
  },
  rubocop: RUBOCOP,
  phpunit: PHPUNIT,
  phpstan: {
    label: 'PHPStan',
    subject: { language: 'php', kind: 'source' },
    settings: { '…level': PHPSTAN_LEVEL },
  },
  codecov: CODECOV,
} satisfies Record<string, ConfigTable>;

export type ConfiguredTool = keyof typeof BY_TOOL;
export const TABLES: Record<ConfiguredTool, ConfigTable> = BY_TOOL;
