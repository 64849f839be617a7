// The files that a check is about, and the patterns that exempt some of them.
import type { Change } from '../../change/change.js';
import { isSpecimen, isTestFile } from '../../change/file-kinds.js';
import { inFolder, named } from '../../change/path-patterns.js';
import { oncePer } from '../../collections.js';
import { globKey, globMatcher, type Matcher } from '../../glob.js';
import type { Locate, Source } from '../../parse/source.js';

/** Each language's source files, and the test files that its runners find by themselves. */
const LANGUAGES = {
  js: [
    /\.([cm]?[jt]sx?|vue|svelte|astro)$/,
    /[._-](test|spec|cy|e2e|e2e-spec)\.[cm]?[jt]sx?$|(^|\/)__tests__\/.*\.[jt]sx?$/,
  ],
  ts: [/\.[cm]?tsx?$/],
  python: [/\.py$/, /(^|\/)(test_[^/]*|[^/]*_test|tests)\.py$/],
  go: [/\.go$/, /_test\.go$/],
  rust: [/\.rs$/, /(^|\/)tests\/[^/]+\.rs$/],
  jvm: [/\.(java|kt|scala|groovy)$/, /(Tests?|IT|Spec)\.(java|kt|scala|groovy)$/],
  dotnet: [/\.(cs|fs|vb)$/, /Tests?\.(cs|fs|vb)$/],
  ruby: [/\.rb$/, /_(spec|test)\.rb$/],
  php: [/\.php$/, /Test\.php$/],
  shell: [/\.(ba)?sh$/, /\.bats$/],
  any: [
    /\.([cm]?[jt]sx?|py|go|rs|java|kt|cs|rb|php|swift|exs?|c|cc|cpp|dart)$/,
    /[._](test|spec)\.\w+$|(^|\/)test_[^/]*$/,
  ],
} satisfies Record<string, [RegExp, RegExp?]>;
export type Language = keyof typeof LANGUAGES;

/** What a check reads: the tests of a language, or its product's source. */
export interface Subject {
  language: Language;
  kind: 'tests' | 'coverage' | 'source';
}

/** Leaving these out of a linter, a type check or coverage is routine. */
const NOT_PRODUCT = [
  inFolder(
    '\\.[^/]+',
    '_*(gen|generated)_*',
    'dist',
    'build',
    'out',
    'coverage',
    'public',
    'static',
    'assets',
    'te?mp',
  ),
  inFolder(
    'scripts?',
    'tools',
    'bin',
    'docs?',
    'website',
    'bench(es|marks?)?',
    'migrations?',
    'alembic',
    '\\w*mocks?_*',
    'experiments?',
  ),
  inFolder('test(ing|support)', 'stories', 'types', 'archived?', 'legacy', 'deprecated', 'components/ui'),
  named(
    '[^/]*[._-](config|setup|stories|gen|generated|min|d|pb|pb2|mock)\\.\\w+',
    'zz_[^/]*',
    '(setup|noxfile|__init__|__main__)\\.py',
    '\\.[^/]*',
  ),
];

const GENERATED = /\b(auto-?generated|generated (by|code|file|from)|do not edit)\b|@generated/i;

export function isProductSource(path: string): boolean {
  return !isTestFile(path) && !NOT_PRODUCT.some((pattern) => pattern.test(path));
}

export function isGenerated(source: Source | undefined): boolean {
  return GENERATED.test(source?.text.slice(0, 1000) ?? '');
}

export function isSubject(path: string, { language, kind }: Subject): boolean {
  const [source, test] = LANGUAGES[language] as [RegExp, RegExp?];
  if (isSpecimen(path)) return false;
  if (kind === 'tests') return Boolean(test?.test(path));
  return source.test(path) && isProductSource(path);
}

/** The files that are there both before and after the change. Listing them costs, so only a suspicion asks. */
const oldFilesOf = oncePer(async (change: Change): Promise<string[]> => {
  const entries = await change.head.list('');
  return entries.map(({ path }) => path).filter((path) => !change.file(path) || change.file(path)?.before);
});

export async function oldSubjects(change: Change, folder: string, subject: Subject): Promise<string[]> {
  return (await oldFilesOf(change)).filter((path) => path.startsWith(folder) && isSubject(path, subject));
}

/** Whether the change takes away all that a check was about. */
export async function isSubjectGone(
  change: Change,
  folder: string,
  subject: Subject,
  covers: Matcher = () => true,
): Promise<boolean> {
  if (folder && !(await change.head.entry(folder.slice(0, -1)))) return true;
  const wasCovered = (path: string): boolean => path.startsWith(folder) && isSubject(path, subject) && covers(path);
  if (!change.files.some(({ path, after }) => !after && wasCovered(path))) return false;
  return !(await oldFilesOf(change)).some(wasCovered);
}

/** Files that a check leaves out, altogether or for one rule. */
export interface Exemption {
  /** Without it, the files are not checked at all. */
  rule?: string;
  /** As it is written. Without it, every file is meant. */
  pattern?: string;
  /** The pattern says what is checked, and the exemption is the rest. */
  isRest?: boolean;
  matches: Matcher;
  at: Locate;
}

export function isExempt(path: string, exemptions: Exemption[], rule?: string): boolean {
  return exemptions.some((one) => (one.rule === undefined || one.rule === rule) && one.matches(path));
}

/**
 * `name`: a glob with no slash matches at any depth, as in .gitignore. `name or regex`: that, or a regular expression
 * between slashes. `text`: any path that holds the text.
 */
export type PatternKind = 'glob' | 'name' | 'name or regex' | 'regex' | 'text';

/** Patterns come from the checked repository, and one with many wildcards in a row could take very long to match. */
const isSlow = (pattern: string): boolean =>
  pattern.length > 5000 || pattern.split('|').some((option) => option.split(/[*+]+/).length > 8);

function regexMatcher(pattern: string): Matcher | undefined {
  // A repeated group could take as long, so it matches once.
  const source = pattern
    .replace(/^\(\?x\)|\s+/g, '')
    .replace(/\)(\*|\{0[\d,]*\})/g, ')?')
    .replace(/\)(\+|\{[\d,]+\})/g, ')')
    .replace('<rootDir>', '^');
  try {
    const regex = new RegExp(source);
    return (path) => regex.test(path) || regex.test(`/${path}`);
  } catch {
    return undefined;
  }
}

function matcherOf(pattern: string, kind: PatternKind): Matcher | undefined {
  if (kind === 'regex') return regexMatcher(pattern);
  if (kind === 'name or regex' && /^\/.+\/$/.test(pattern)) return regexMatcher(pattern.slice(1, -1));
  const glob = globKey(pattern.replace(/<rootDir>\/?/, '') || '.').replace(/(?<!\*)[*+]\(/g, '@(');
  if (kind === 'text') return (path) => glob === '.' || path.includes(glob);
  const anchored = kind === 'glob' || glob.includes('/') ? glob : `**/${glob}`;
  return globMatcher(glob === '.' ? ['**'] : [anchored, `${anchored}/**`]);
}

/** Tells the paths from the repository's root that a pattern, written in `folder`, names. */
export function patternMatcher(pattern: string, kind: PatternKind, folder: string, whenUnreadable = false): Matcher {
  const matches = pattern.trim() && !isSlow(pattern) ? matcherOf(pattern, kind) : undefined;
  return (path) => path.startsWith(folder) && (matches?.(path.slice(folder.length)) ?? whenUnreadable);
}
