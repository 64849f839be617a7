// The programs that check code, and what their flags mean. Flags are listed without their dashes.
import {
  ceiling,
  floor,
  floors,
  keptOff,
  keptOn,
  MAXIMUM,
  MINIMUM,
  type Order,
  PHPSTAN_LEVEL,
  PYTHON_WARNINGS,
  RETRIES,
  WARNINGS_ARE_ERRORS,
} from '../setting.js';
import type { Language, PatternKind } from '../subjects.js';

/** `other` is a command that may be a check, or stand in for one. */
export type Kind = 'test' | 'coverage' | 'types' | 'lint' | 'format' | 'audit' | 'other';

export interface Tool {
  name: string;
  kind: Kind;
  language: Language;
  /** It is taken for a check by its name alone, or is none of tests, lint and types. Nothing about it is an error. */
  guessed?: boolean;
  /** It is no known tool, and runs under a name that promises a check. */
  promised?: boolean;
  /** Nothing but a step's name is known of it, so it is not missed when that name is gone. */
  isStep?: boolean;
  /** Tools that do all its work too. */
  within?: string[];
  /** Matches the command, from the program's name on, when it is this check. The default is the name. */
  command?: RegExp;
  /** Matches the arguments when the command changes files, and so is not there to fail. */
  fixes?: RegExp;
  /** Matches the argument that keeps it from failing, or from checking anything. */
  neverFails?: RegExp;
  /** Matches the argument that leaves it with no rules, unless others give it some. */
  dropsConfig?: RegExp;
  /** Flags whose value names files to leave out, and how it does. */
  excludes?: Record<string, PatternKind>;
  /** Flags that run fewer tests, in a way that only running them could measure. */
  filters?: string[];
  /** Flags whose value lists rules to turn off. */
  rulesOff?: string[];
  /** The rules that are on by default, for a tool whose --select replaces them and its config's. */
  selects?: string[];
  /** Flags whose value selects a config or a project: with another value it is another check. */
  variants?: string[];
  /** How its plain arguments name files. */
  paths?: PatternKind;
  /** Its first plain argument picks tests by name. */
  picksByName?: boolean;
  /** The variable that holds further arguments. */
  flagsFrom?: string;
  settings?: Record<string, Order>;
}

const list = (words: string): string[] => words.split(' ');

/** How a workspace's runner, or a tool that is not known, is told to leave some tests out. */
export const WORKSPACE_FILTERS = list('filter F exclude skip ignore');

const SNAPSHOTS: Order = { ...keptOff('weakened'), meaning: 'a snapshot that differs is rewritten, not failed' };
const WARNINGS_FAIL = keptOn('weakened', false, 'warnings fail');
const MAX_WARNINGS: Order = { scale: MAXIMUM, unset: -1, effect: 'weakened' };
const WORKSPACE = keptOn('weakened', false, 'the whole workspace');
/** Jest takes its floors as one JSON text. */
const JSON_FLOOR: Order = {
  ...floor(),
  scale: { ...MINIMUM, parse: (raw) => Number(/lines"?: *(-?[\d.]+)/.exec(String(raw))?.[1] ?? 0) },
};
const ONLY_NEW: Order = { ...keptOff('weakened'), meaning: 'only changed code is checked' };
const NO_CONFIG: Order = { ...keptOff('weakened'), meaning: 'its config is not read' };
const MSBUILD_FLAGS = {
  warnaserror: WARNINGS_ARE_ERRORS,
  'p:TreatWarningsAsErrors': WARNINGS_ARE_ERRORS,
  'p:RunAnalyzers': keptOn('bypassed', true),
};
const FIX = /(^| )--(fix|write|apply|auto-?correct(-all)?)( |$)/;
/** For a formatter, which only checks when it is told to. */
const UNLESS_CHECKING = /^(?!(.* )?(--(check|check-only|list-different|dry-run|test|verify-no-changes)|-[cl])( |$))/;

const plain = (kind: Kind, language: Language, names: string, more: Partial<Tool> = {}): Tool[] =>
  list(names).map((name) => ({ name: name.replaceAll('+', ' '), kind, language, ...more }));

/** It is followed like any check, and judged as a setting by `config/loosened`. */
export const RAILCHECK: Tool = { name: 'railcheck check', kind: 'audit', language: 'any', guessed: true };

export const TOOLS: Tool[] = [
  RAILCHECK,
  {
    name: 'vitest',
    kind: 'test',
    language: 'js',
    command: /^vitest(?! (bench|list|init)\b)( run| watch)?/,
    excludes: { exclude: 'glob' },
    filters: list('t testNamePattern changed'),
    variants: list('c config project dir root'),
    paths: 'text',
    settings: {
      ...floors('coverage.thresholds.'),
      retry: RETRIES,
      u: SNAPSHOTS,
      update: SNAPSHOTS,
      dangerouslyIgnoreUnhandledErrors: keptOff('weakened'),
    },
  },
  {
    name: 'jest',
    kind: 'test',
    language: 'js',
    command: /^(jest|(react-scripts|craco) test)/,
    neverFails: /^--(listTests|showConfig|testFailureExitCode=0)$/,
    excludes: { testPathIgnorePatterns: 'regex', modulePathIgnorePatterns: 'regex' },
    filters: list('t testNamePattern o onlyChanged changedSince'),
    variants: list('c config selectProjects'),
    paths: 'regex',
    settings: { u: SNAPSHOTS, updateSnapshot: SNAPSHOTS, coverageThreshold: JSON_FLOOR },
  },
  {
    name: 'playwright test',
    kind: 'test',
    language: 'js',
    neverFails: /^--list$/,
    filters: list('g grep grep-invert only-changed'),
    variants: list('c config project'),
    paths: 'regex',
    settings: {
      retries: RETRIES,
      u: SNAPSHOTS,
      'update-snapshots': SNAPSHOTS,
      'ignore-snapshots': keptOff('weakened'),
    },
  },
  {
    name: 'mocha',
    kind: 'test',
    language: 'js',
    neverFails: /^--(dry-run|pass-on-failing-test-suite)$/,
    excludes: { ignore: 'glob', exclude: 'glob' },
    filters: list('g grep f fgrep'),
    variants: list('config'),
    paths: 'glob',
    settings: { retries: RETRIES },
  },
  {
    name: 'node --test',
    kind: 'test',
    language: 'js',
    command: /^(node|tsx)(?=( --(import|require|loader) [^- ]\S*| -r [^- ]\S*| -\S+)* --test( |$))/,
    filters: list('test-name-pattern test-skip-pattern test-only'),
    paths: 'glob',
    settings: floors('test-coverage-'),
  },
  {
    name: 'bun test',
    kind: 'test',
    language: 'js',
    filters: list('t test-name-pattern'),
    paths: 'text',
    settings: { retry: RETRIES },
  },
  {
    name: 'deno test',
    kind: 'test',
    language: 'js',
    neverFails: /^--no-run$/,
    excludes: { ignore: 'glob' },
    filters: list('filter'),
    paths: 'glob',
  },
  ...plain('test', 'js', 'ava tap uvu jasmine karma cypress+run ng+test'),
  ...plain('coverage', 'js', 'nyc c8', { settings: { ...floors(''), 'check-coverage': keptOn('bypassed', false) } }),
  {
    name: 'tsc',
    kind: 'types',
    language: 'ts',
    command: /^(vue-tsc|tsc|tsgo)(?!.* (--init|--watch|-w|--clean)\b)/,
    neverFails: /^--(noCheck|listFilesOnly)$/,
    variants: list('p project'),
    settings: {
      strict: keptOn('bypassed', undefined, 'strict types'),
      noImplicitAny: keptOn('bypassed'),
      strictNullChecks: keptOn('bypassed'),
    },
  },
  ...plain('types', 'ts', 'svelte-check astro+check deno+check'),
  {
    name: 'eslint',
    kind: 'lint',
    language: 'js',
    command: /^(eslint|(next|ng|expo) lint)/,
    fixes: FIX,
    dropsConfig: /^--no-(eslintrc|config-lookup)$/,
    excludes: { 'ignore-pattern': 'name' },
    rulesOff: list('rule'),
    variants: list('c config'),
    paths: 'glob',
    settings: { 'max-warnings': MAX_WARNINGS },
  },
  { name: 'next build', kind: 'other', language: 'js', settings: { 'no-lint': keptOff('bypassed') } },
  {
    name: 'biome',
    kind: 'lint',
    language: 'js',
    command: /^biome (check|lint|ci)/,
    fixes: FIX,
    rulesOff: list('skip'),
    paths: 'glob',
    settings: { 'error-on-warnings': WARNINGS_FAIL },
  },
  {
    name: 'oxlint',
    kind: 'lint',
    language: 'js',
    fixes: FIX,
    rulesOff: list('A allow'),
    settings: { 'max-warnings': MAX_WARNINGS, 'deny-warnings': WARNINGS_FAIL },
  },
  ...plain('lint', 'js', 'xo standard tslint deno+lint', { fixes: FIX }),
  ...plain('format', 'js', 'prettier oxfmt deno+fmt', { within: ['biome', 'oxfmt'], fixes: UNLESS_CHECKING }),
  { name: 'biome format', kind: 'format', language: 'js', fixes: FIX },
  {
    name: 'pytest',
    kind: 'test',
    language: 'python',
    command: /^(py\.?test|hatch test)/,
    flagsFrom: 'PYTEST_ADDOPTS',
    neverFails: /^--(co|collect-only|setup-only|suppress-tests-failed-exit-code)$/,
    excludes: { ignore: 'glob', 'ignore-glob': 'name' },
    filters: list('k m deselect'),
    variants: list('c'),
    paths: 'glob',
    settings: {
      cov: keptOn('weakened'),
      'cov-fail-under': floor(),
      W: PYTHON_WARNINGS,
      reruns: RETRIES,
      retries: RETRIES,
      'snapshot-update': SNAPSHOTS,
    },
  },
  ...plain('test', 'python', 'unittest nose2 manage.py+test'),
  {
    name: 'coverage',
    kind: 'coverage',
    language: 'python',
    command: /^(coverage report|diff-cover)/,
    settings: { 'fail-under': floor() },
  },
  {
    name: 'mypy',
    kind: 'types',
    language: 'python',
    excludes: { exclude: 'regex' },
    rulesOff: list('disable-error-code'),
    variants: list('config-file'),
    paths: 'glob',
    settings: {
      strict: keptOn('bypassed', false, 'strict mypy'),
      'no-strict-optional': keptOff('weakened'),
      'disallow-untyped-defs': keptOn('weakened', false),
    },
  },
  ...plain('types', 'python', 'pyright basedpyright ty+check pyrefly+check', {
    paths: 'glob',
    neverFails: /^--exit-zero$/,
  }),
  {
    name: 'ruff',
    kind: 'lint',
    language: 'python',
    command: /^ruff(?! (format|rule|clean|config)\b)( check)?/,
    fixes: FIX,
    neverFails: /^(--exit-zero|-e|--fix-only)$/,
    selects: list('E4 E7 E9 F'),
    settings: { isolated: NO_CONFIG },
    excludes: { exclude: 'name', 'extend-exclude': 'name' },
    rulesOff: list('ignore extend-ignore'),
    paths: 'glob',
  },
  {
    name: 'flake8',
    selects: list('E F W'),
    within: ['ruff'],
    kind: 'lint',
    language: 'python',
    neverFails: /^--exit-zero$/,
    excludes: { exclude: 'name', 'extend-exclude': 'name' },
    rulesOff: list('ignore extend-ignore'),
    paths: 'glob',
    settings: { 'max-complexity': ceiling() },
  },
  {
    name: 'pylint',
    kind: 'lint',
    language: 'python',
    neverFails: /^--(exit-zero|fail-under=0)$/,
    rulesOff: list('d disable'),
    paths: 'glob',
    settings: { 'fail-under': { scale: MINIMUM, unset: 10, effect: 'weakened' } },
  },
  ...plain('format', 'python', 'black isort ruff+format', { within: ['ruff', 'ruff format'], fixes: UNLESS_CHECKING }),
  {
    name: 'go test',
    kind: 'test',
    language: 'go',
    command: /^(go test|gotestsum|ginkgo)(?!.* -(bench|fuzz)\b)/,
    neverFails: /^-(c|list|count=0|run=\^\$)$/,
    filters: list('run skip short'),
    variants: list('tags'),
    paths: 'glob',
    settings: { race: keptOn('weakened', false), 'rerun-fails': RETRIES },
  },
  {
    name: 'golangci-lint',
    kind: 'lint',
    language: 'go',
    command: /^golangci-lint(?! (fmt|config|cache|version|migrate)\b)( run)?/,
    fixes: FIX,
    neverFails: /^--issues-exit-code=0$/,
    rulesOff: list('D disable'),
    settings: { 'no-config': NO_CONFIG, new: ONLY_NEW, 'new-from-rev': ONLY_NEW, 'new-from-merge-base': ONLY_NEW },
    variants: list('c config'),
  },
  ...plain('lint', 'go', 'go+vet staticcheck revive', { within: ['golangci-lint'] }),
  {
    name: 'cargo test',
    kind: 'test',
    language: 'rust',
    command: /^(cargo|cross)( \+\S+)? (test|nextest run|llvm-cov(?! (report|clean|show-env))|tarpaulin)/,
    neverFails: /^--(no-run|ignore-run-fail|list)$/,
    picksByName: true,
    filters: list('skip lib bins test exclude E p package'),
    variants: list('doc manifest-path'),
    settings: {
      workspace: WORKSPACE,
      all: WORKSPACE,
      retries: RETRIES,
      'fail-under': floor(),
      'fail-under-lines': floor(),
    },
  },
  {
    name: 'clippy',
    kind: 'lint',
    language: 'rust',
    command: /^(cargo( \+\S+)? )?clippy/,
    fixes: FIX,
    flagsFrom: 'RUSTFLAGS',
    neverFails: /^--cap-lints=(allow|warn)$/,
    rulesOff: list('A allow'),
    // Nearly all of Clippy's lints are warnings, which fail nothing.
    settings: { 'D warnings': WARNINGS_ARE_ERRORS },
  },
  { name: 'cargo check', kind: 'types', language: 'rust', within: ['clippy', 'cargo test'] },
  { name: 'cargo fmt', kind: 'format', language: 'rust', command: /^cargo( \+\S+)? fmt/, fixes: UNLESS_CHECKING },
  {
    name: 'Maven',
    kind: 'test',
    language: 'jvm',
    command: /^mvnw?(?=( \S+)* (test|verify|package|install)( |$))/,
    neverFails:
      /^(-fn|--fail-never|-D=?(skipTests|maven\.test\.skip|maven\.test\.failure\.ignore|testFailureIgnore)(=true)?)$/,
    filters: list('Dtest Dgroups DexcludedGroups DskipITs pl'),
    variants: list('f'),
    settings: {
      'Dsurefire.rerunFailingTestsCount': RETRIES,
      'Djacoco.skip': keptOff('weakened'),
      'Dcheckstyle.skip': keptOff('bypassed'),
      'Dspotbugs.skip': keptOff('bypassed'),
    },
  },
  {
    name: 'Gradle',
    kind: 'test',
    language: 'jvm',
    command: /^gradlew?(?=( \S+)* (\S*:)?(\w*[tT]est\w*|check|build)( |$))/,
    neverFails: /^(--dry-run|(-x|--exclude-task)=:?(test|check))$/,
    filters: list('tests'),
  },
  {
    name: 'the JVM linter',
    kind: 'lint',
    language: 'jvm',
    command:
      /^(gradle|mvn)w?(?=( \S+)* \S*((ktlint|spotless|checkstyle|pmd|spotbugs):?[cC]heck|checkstyleMain|detekt|lint)( |$))/,
  },
  {
    name: 'dotnet test',
    kind: 'test',
    language: 'dotnet',
    neverFails: /^--(list-tests|ignore-exit-code=2)$/,
    filters: list('filter'),
    settings: { 'p:Threshold': floor() },
  },
  { name: 'dotnet build', kind: 'other', language: 'dotnet', settings: MSBUILD_FLAGS },
  { name: 'dotnet format', kind: 'format', language: 'dotnet', fixes: UNLESS_CHECKING },
  {
    name: 'rspec',
    kind: 'test',
    language: 'ruby',
    command: /^(parallel_)?rspec/,
    neverFails: /^--(dry-run|failure-exit-code=0)$/,
    excludes: { 'exclude-pattern': 'glob' },
    filters: list('t tag e example'),
    paths: 'glob',
  },
  {
    name: 'rake test',
    kind: 'test',
    language: 'ruby',
    command: /^rake$|^(rake|rails)(?=( \S+)* (test|spec)(:(system|all|unit|integration))?( |$))/,
    filters: list('n name exclude'),
    paths: 'glob',
  },
  ...plain('lint', 'ruby', 'rubocop standardrb', {
    fixes: /(^| )(-[aA]|--fix|--auto-?correct(-all)?)( |$)/,
    neverFails: /^--fail-level=(F|fatal)$/,
    rulesOff: list('except'),
  }),
  ...plain('test', 'php', 'phpunit pest paratest artisan+test', {
    filters: list('filter group exclude-group'),
    variants: list('c configuration testsuite'),
    paths: 'glob',
    settings: { min: floor() },
  }),
  {
    name: 'phpstan',
    kind: 'types',
    language: 'php',
    neverFails: /^--generate-baseline$/,
    variants: list('c configuration'),
    settings: { level: PHPSTAN_LEVEL },
  },
  ...plain('types', 'php', 'psalm'),
  ...plain('lint', 'php', 'phpcs', { neverFails: /^--runtime-set=ignore_errors_on_exit$/ }),
  ...plain('format', 'php', 'pint php-cs-fixer', { fixes: UNLESS_CHECKING }),
  ...plain('test', 'any', 'ctest bats mix+test swift+test flutter+test dart+test sbt+test nox', {
    filters: list('E R exclude-regex exclude exclude-tags filter skip'),
  }),
  ...plain('lint', 'any', 'stylelint flutter+analyze dart+analyze swiftlint mix+credo', { fixes: FIX }),
  ...plain('lint', 'shell', 'shellcheck'),
  ...plain(
    'lint',
    'any',
    'actionlint hadolint yamllint markdownlint markdownlint-cli2 commitlint knip codespell cspell',
    { guessed: true, fixes: FIX },
  ),
  ...plain(
    'audit',
    'any',
    'npm+audit pnpm+audit yarn+audit pip-audit bandit safety gosec govulncheck cargo+audit cargo+deny brakeman gitleaks semgrep',
    { guessed: true, fixes: /(^| )(--)?fix\b/ },
  ),
];

/** Actions that run one of the tools, with the input that holds its arguments. */
export const ACTIONS = new Map(
  Object.entries<[command: string, input?: string]>({
    'golangci/golangci-lint-action': ['golangci-lint run', 'args'],
    'astral-sh/ruff-action': ['ruff', 'args'],
    'chartboost/ruff-action': ['ruff', 'args'],
    'psf/black': ['black --check'],
    'jakebailey/pyright-action': ['pyright'],
    'pre-commit/action': ['pre-commit run'],
    'j178/prek-action': ['pre-commit run'],
    'cypress-io/github-action': ['cypress run'],
    'dominikh/staticcheck-action': ['staticcheck'],
    'ludeeus/action-shellcheck': ['shellcheck'],
    'actions-rs/clippy-check': ['cargo clippy', 'args'],
    'actions-rs/cargo': ['cargo', 'command'],
    'nick-fields/retry': ['', 'command'],
    'nick-invision/retry': ['', 'command'],
    'wandalen/wretry.action': ['', 'command'],
    'coactions/setup-xvfb': ['', 'run'],
  }),
);
