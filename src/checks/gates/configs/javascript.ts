// The configs of JavaScript's test runners, of TypeScript and of Next.js.
import { textsOf } from '../../../ci/values.js';
import { folderOf, foldersAbove, resolveInside } from '../../../paths.js';
import { floors, keptOff, keptOn, RETRIES } from '../setting.js';
import type { Side } from '../sides.js';
import type { Item } from './item.js';
import { allOf, COVERAGE, type ConfigTable, inPackage, type Reading } from './reading.js';

const TESTS = { language: 'js', kind: 'tests' } as const;
/** A floor for some files goes when they do, so only its falling counts. */
const FOR_SOME_FILES = { unset: undefined, family: undefined };

export const VITEST: ConfigTable = {
  label: 'Vitest',
  subject: TESTS,
  hasVariants: true,
  sections: () => [['test']],
  folder: 'root|dir',
  projects: 'projects|workspace',
  settings: {
    ...floors('coverage.thresholds.*.', FOR_SOME_FILES),
    ...floors('coverage.'),
    ...floors('coverage.thresholds.'),
    ...floors('coverage.thresholds.global.'),
    'coverage.thresholds.100': keptOn('bypassed', false),
    'coverage.enabled': keptOn('weakened'),
    retry: RETRIES,
    dangerouslyIgnoreUnhandledErrors: keptOff('weakened'),
  },
  excludes: { exclude: 'glob' },
  includes: { include: 'glob' },
  uncovered: { 'coverage.exclude': 'name' },
  filters: 'testNamePattern',
  more: (root, reading) => reading.include(root.texts('coverage.include'), 'glob', COVERAGE),
};

export const JEST: ConfigTable = {
  label: 'Jest',
  subject: TESTS,
  hasVariants: true,
  sections: inPackage('jest'),
  folder: 'rootDir',
  projects: 'projects',
  settings: {
    ...floors('coverageThreshold.*.', FOR_SOME_FILES),
    ...floors('coverageThreshold.global.'),
    collectCoverage: keptOn('weakened'),
  },
  excludes: { 'testPathIgnorePatterns|modulePathIgnorePatterns': 'regex' },
  includes: { testMatch: 'name', testRegex: 'regex', roots: 'glob' },
  uncovered: { coveragePathIgnorePatterns: 'regex' },
  more: (root, reading) => reading.include(root.texts('collectCoverageFrom'), 'glob', COVERAGE),
};

export const PLAYWRIGHT: ConfigTable = {
  label: 'Playwright',
  subject: TESTS,
  hasVariants: true,
  settings: { retries: RETRIES, forbidOnly: keptOn('weakened', false), ignoreSnapshots: keptOff('weakened') },
  excludes: { testIgnore: 'name or regex' },
  includes: { testMatch: 'name or regex', testDir: 'glob' },
  projects: 'projects',
  filters: 'grep|grepInvert',
};

export const MOCHA: ConfigTable = {
  label: 'Mocha',
  subject: TESTS,
  sections: inPackage('mocha'),
  settings: { retries: RETRIES },
  excludes: { 'ignore|exclude': 'glob' },
  includes: { spec: 'glob' },
  filters: 'grep|fgrep',
};

export const NYC: ConfigTable = {
  label: 'nyc',
  subject: { language: 'js', kind: 'coverage' },
  sections: inPackage('nyc', 'c8'),
  settings: { ...floors(''), 'check-coverage|checkCoverage': keptOn('bypassed', false, 'checking coverage') },
  uncovered: { exclude: 'glob' },
};

export const NEXT: ConfigTable = {
  label: 'the Next.js build',
  subject: { language: 'js', kind: 'source' },
  settings: { 'typescript.ignoreBuildErrors': keptOff('bypassed'), 'eslint.ignoreDuringBuilds': keptOff('bypassed') },
};

const options = (names: string): string[] => names.split(/\s+/).map((name) => `compilerOptions.${name}`);
const STRICT = 'compilerOptions.strict';
const STRICT_ORDER = keptOn('bypassed', false, 'strict types');
const STRICT_CORE = options('noImplicitAny strictNullChecks');
const STRICT_REST = options(
  'strictFunctionTypes strictBindCallApply strictPropertyInitialization noImplicitThis useUnknownInCatchVariables',
);
const FURTHER =
  options(`noUnusedLocals noUnusedParameters noImplicitReturns noImplicitOverride noFallthroughCasesInSwitch
  noUncheckedIndexedAccess exactOptionalPropertyTypes noPropertyAccessFromIndexSignature checkJs`);

/** From TypeScript 6 on, `strict` is on unless it is turned off. */
async function isStrictByDefault(folder: string, side: Side): Promise<boolean> {
  for (const above of foldersAbove(folder)) {
    const manifest = await side.document(`${above}package.json`, 'json');
    const version = manifest?.text('devDependencies', 'typescript') ?? manifest?.text('dependencies', 'typescript');
    if (version) return Number(/\d+/.exec(version)?.[0]) >= 6;
  }
  return false;
}

/** A shared config in a package is not read. Those of the "@tsconfig" packages are all strict. */
function readPackages(root: Item, reading: Reading): void {
  const packages = root.texts('extends').filter(({ text }) => !text.startsWith('.'));
  const strict = packages.find(({ text }) => /^@tsconfig\/|strict/.test(text));
  if (packages.length) reading.open.push('');
  if (strict && !reading.settings.has(STRICT)) reading.set(STRICT, STRICT_ORDER, { value: true, at: strict.at });
}

async function readProject(root: Item, reading: Reading, side: Side): Promise<void> {
  if (!reading.settings.has(STRICT) && !reading.open.includes('') && (await isStrictByDefault(reading.folder, side)))
    reading.set(STRICT, STRICT_ORDER, { value: true, at: root.at });
  // A config for a build or for tests is narrow on purpose, and one with references hands its files to others.
  if (!/(^|\/)tsconfig(\.app)?\.json$/.test(root.document.source.path) || root.pick('references').length) return;
  reading.exclude(root.texts('exclude'), 'glob');
  const lists = root.pick('include|files');
  const isEmpty = lists[0] && !root.all('include|files').length;
  if (isEmpty) reading.exclude([{ text: '.', at: (lists[0] as Item).at }], 'glob');
  reading.include(root.texts('include|files'), 'glob');
}

export const TSC: ConfigTable = {
  label: 'TypeScript',
  subject: { language: 'ts', kind: 'source' },
  hasVariants: true,
  parents: async ({ document }) =>
    textsOf(document.get('extends'))
      .filter((path) => path.startsWith('.'))
      .flatMap(
        (path) => resolveInside(folderOf(document.source.path), path.endsWith('.json') ? path : `${path}.json`) ?? [],
      ),
  settings: {
    [STRICT]: STRICT_ORDER,
    ...allOf(STRICT_CORE, keptOn('bypassed', false)),
    ...allOf([...STRICT_REST, ...FURTHER], keptOn('weakened', false)),
    'compilerOptions.noCheck': keptOff('bypassed'),
  },
  implies: [STRICT, [...STRICT_CORE, ...STRICT_REST]],
  inherited: readPackages,
  more: readProject,
};
