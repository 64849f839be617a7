// Which files hold gates: what runs the checks, and what sets how strict they are. Paths alone decide, so this is cheap.

import { formatOfCi } from '../../change/ci-paths.js';
import { isSpecimen } from '../../change/file-kinds.js';
import { folderOf, nameOf } from '../../paths.js';
import type { ConfiguredTool } from './configs/tables.js';

type ConfigFile = [name: RegExp, ...tools: ConfiguredTool[]];

const VITE: ConfigFile = [/^vite(st)?(\.[\w.-]+)?\.(config|shared)(\.[\w-]+)?\.[cm]?[jt]s$/, 'vitest'];
const NYC: ConfigFile = [/^\.(nyc|c8)rc(\.(json[c5]?|ya?ml))?$/, 'nyc'];
const RUBY_HELPER: ConfigFile = [/_helper\.rb$/, 'simplecov'];

/** By the first word of the name, in lower case, so that no pattern is compiled for any other file. */
const CONFIG_FILES = new Map(
  Object.entries<ConfigFile>({
    package: [/^package\.json$/, 'jest', 'mocha', 'nyc', 'eslint'],
    vite: VITE,
    vitest: VITE,
    jest: [/^jest(\.[\w-]+)?\.config(\.[\w-]+)?\.([cm]?[jt]s|json)$/, 'jest'],
    playwright: [/^playwright([.-][\w-]+)?\.config\.[cm]?[jt]s$/, 'playwright'],
    mocharc: [/^\.mocharc\.(json[c5]?|ya?ml|[cm]?[jt]s)$/, 'mocha'],
    nycrc: NYC,
    c8rc: NYC,
    nyc: [/^nyc\.config\.[cm]?[jt]s$/, 'nyc'],
    tsconfig: [/^tsconfig(\.[\w.-]+)?\.json$/, 'tsc'],
    next: [/^next\.config\.[cm]?[jt]s$/, 'next'],
    eslint: [/^eslint\.config\.[cm]?[jt]s$/, 'eslint'],
    eslintrc: [/^\.eslintrc(\.(json[c5]?|ya?ml|[cm]?[jt]s))?$/, 'eslint'],
    eslintignore: [/^\.eslintignore$/, 'eslint'],
    oxlintrc: [/^\.oxlintrc\.json$/, 'oxlint'],
    biome: [/^biome\.jsonc?$/, 'biome'],
    pyproject: [/^pyproject\.toml$/, 'pytest', 'coverage', 'mypy', 'pyright', 'ruff', 'pylint'],
    setup: [/^setup\.cfg$/, 'pytest', 'coverage', 'mypy', 'flake8'],
    tox: [/^tox\.ini$/, 'pytest', 'coverage', 'flake8'],
    pytest: [/^\.?pytest\.ini$/, 'pytest'],
    conftest: [/^conftest\.py$/, 'pytest'],
    coveragerc: [/^\.coveragerc$/, 'coverage'],
    mypy: [/^\.?mypy\.ini$/, 'mypy'],
    pyrightconfig: [/^pyrightconfig\.json$/, 'pyright'],
    ruff: [/^\.?ruff\.toml$/, 'ruff'],
    flake8: [/^\.flake8$/, 'flake8'],
    pylintrc: [/^\.?pylintrc$/, 'pylint'],
    golangci: [/^\.golangci\.(ya?ml|toml|json)$/, 'golangci-lint'],
    cargo: [/^cargo\.toml$/, 'clippy'],
    clippy: [/^\.?clippy\.toml$/, 'clippy'],
    nextest: [/^nextest\.toml$/, 'nextest'],
    pom: [/^pom\.xml$/, 'maven'],
    maven: [/^maven\.config$/, 'mvn'],
    build: [/^build\.gradle(\.kts)?$/, 'gradle'],
    directory: [/^directory\.build\.(props|targets)$/, 'msbuild'],
    editorconfig: [/^\.editorconfig$/, 'editorconfig'],
    simplecov: [/^\.simplecov$/, 'simplecov'],
    spec_helper: RUBY_HELPER,
    test_helper: RUBY_HELPER,
    rails_helper: RUBY_HELPER,
    rspec: [/^\.rspec$/, 'rspec'],
    rubocop: [/^\.rubocop\.yml$/, 'rubocop'],
    phpunit: [/^phpunit(\.dist)?\.xml(\.dist)?$/, 'phpunit'],
    phpstan: [/^phpstan(\.dist)?\.neon(\.dist)?$/, 'phpstan'],
    codecov: [/^\.?codecov\.ya?ml$/, 'codecov'],
  }),
);
const DOTNET_PROJECTS = ['csproj', 'fsproj', 'vbproj'];
/** Packages that hold only configs for others to extend. */
const SHARED_TSCONFIGS = ['tsconfig', 'typescript-config'];

/** The files in which each task runner finds its tasks, in the order that it looks for them. */
export const TASK_FILES = {
  npm: ['package.json'],
  composer: ['composer.json'],
  deno: ['deno.json', 'deno.jsonc'],
  make: ['GNUmakefile', 'makefile', 'Makefile'],
  just: ['justfile', 'Justfile', '.justfile'],
  task: ['Taskfile.yml', 'Taskfile.yaml', 'taskfile.yml', 'taskfile.yaml'],
  tox: ['tox.ini'],
  nox: ['noxfile.py'],
  rake: ['Rakefile'],
  poe: ['pyproject.toml'],
  mise: ['mise.toml', '.mise.toml'],
  'lint-staged': ['.lintstagedrc', '.lintstagedrc.json', '.lintstagedrc.yml', '.lintstagedrc.yaml', 'package.json'],
  'pre-commit': ['.pre-commit-config.yaml', '.pre-commit-config.yml'],
  'git-hooks': ['package.json'],
  lefthook: ['lefthook.yml', 'lefthook.yaml', '.lefthook.yml', '.lefthook.yaml'],
};
export type Runner = keyof typeof TASK_FILES;

export const HOOK_FOLDERS = ['.husky/', '.githooks/', '.git-hooks/', 'githooks/', '.hooks/'];
export const HOOK_NAMES = ['pre-commit', 'pre-push', 'pre-merge-commit', 'commit-msg'];

const SCRIPT = /\.(ba)?sh$|(^|\/)(scripts?|bin|ci|hack|tools)\/[\w-]+$/;
const INCLUDED = /\.mk$|^\.gitlab[^/]*(\/.*)?\.ya?ml$/;
/** No other file says which commands run, but those of task runners. Most changed files are told by this alone. */
const RUNNING_EXTENSIONS = ['', 'sh', 'bash', 'mk', 'yml', 'yaml'];

export const RUNNERS = Object.keys(TASK_FILES) as Runner[];

/** None for a name such as ".envrc". */
const extensionOf = (path: string): string => nameOf(path).slice(1).split('.').slice(1).at(-1) ?? '';

export const isScript = (path: string): boolean => SCRIPT.test(path);

export function isHook(path: string): boolean {
  return (
    HOOK_NAMES.includes(nameOf(path)) && HOOK_FOLDERS.some((folder) => `/${folderOf(path)}`.endsWith(`/${folder}`))
  );
}

export function runnersOf(path: string): Runner[] {
  return RUNNERS.filter((runner) => TASK_FILES[runner].includes(nameOf(path)));
}

function toolsByName(path: string): ConfiguredTool[] {
  const [name = '', folder = ''] = path.toLowerCase().split('/').reverse();
  const extension = extensionOf(name);
  if (DOTNET_PROJECTS.includes(extension)) return /test|spec/.test(name) ? ['msbuild', 'dotnet-test'] : ['msbuild'];
  const word = name.split('.').find(Boolean)?.split('-', 1)[0] ?? '';
  const [pattern, ...tools] = CONFIG_FILES.get(word) ?? [];
  if (pattern?.test(name)) return tools;
  return SHARED_TSCONFIGS.includes(folder) && /^(?!package)[\w-]+\.json$/.test(name) ? ['tsc'] : [];
}

/** The tools whose config the file may hold. */
export function toolsConfiguredIn(path: string): ConfiguredTool[] {
  const tools = toolsByName(path);
  return tools.length && !isSpecimen(path) ? tools : [];
}

/** A file that may say which commands run. */
export function mayRunChecks(path: string): boolean {
  const isRead =
    runnersOf(path).length ||
    (RUNNING_EXTENSIONS.includes(extensionOf(path)) &&
      (formatOfCi(path) || isHook(path) || isScript(path) || INCLUDED.test(path)));
  return Boolean(isRead) && !isSpecimen(path);
}

export function mayConfigureChecks(path: string): boolean {
  return toolsConfiguredIn(path).length > 0;
}

export function mayHoldGates(path: string): boolean {
  return mayRunChecks(path) || mayConfigureChecks(path);
}
