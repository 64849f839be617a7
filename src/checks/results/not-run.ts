import { cached, groupBy, once } from '../../collections.js';
import type { AddedTest } from '../tests/index.js';
import { comparable, mayComeFrom, nameWords, type Signature, signatureOf } from './names.js';
import type { TestCase, TestReport } from './report.js';
import type { Tally } from './tally.js';

export interface Unrun {
  test: AddedTest;
  /** Otherwise the reports do not have it at all. */
  isSkipped: boolean;
}

interface Search extends Unrun {
  signature: Signature;
  hasRun: boolean;
}

/** Their runners may show a method under a name that is made at run time, such as Gradle's "[1] red, green". */
const HAS_DISPLAY_NAMES = new Set(['Java', 'C#', 'PHP']);
/** Kinds of test that usually have a job of their own, whose report may not be among those given. */
const TIER = /(?<![a-z])(e2e|integration|acceptance|smoke|cypress|playwright|androidTest|bench(mark)?)/i;

/** Indexes each search by its rarest word, so that a case is compared with few of them. "" is tried on every case. */
function indexOf(searches: Search[]): Map<string, Search[]> {
  const uses = groupBy(
    searches.flatMap(({ signature }) => signature.words),
    (word) => word,
  );
  const rarity = (word: string): number => (uses.get(word)?.length ?? 0) - word.length / 1000;
  return groupBy(searches, ({ signature }) => signature.words.toSorted((a, b) => rarity(a) - rarity(b))[0] ?? '');
}

function compare(found: TestCase, name: string, index: Map<string, Search[]>): void {
  for (const word of ['', ...nameWords(name)]) {
    for (const search of index.get(word) ?? []) {
      if (search.hasRun || !search.signature.isName(name) || !mayComeFrom(found, search.test)) continue;
      if (found.result === 'skipped' && !found.failedAsExpected) search.isSkipped = true;
      else search.hasRun = true;
    }
  }
}

/** The classes, by their own lower-case names, that ran a test under a display name. */
function classesWithDisplayNames(reports: TestReport[]): Set<string> {
  const classes = new Set<string>();
  for (const { cases } of reports) {
    for (const { name, className, method, result } of cases)
      if (!method && result !== 'skipped' && /^[^([]* |^\[/.test(name) && !name.includes(' with data set'))
        for (const word of nameWords(comparable(className))) classes.add(word);
  }
  return classes;
}

function lookFor(searches: Search[], reports: TestReport[]): void {
  const index = indexOf(searches);
  // A change mostly adds a few tests, and then one pattern rules out nearly every case.
  const anyWord = new RegExp(index.size <= 50 ? [...index.keys()].join('|') : '');
  const look = (found: TestCase, written: string): void => {
    const name = comparable(written);
    if (anyWord.test(name)) compare(found, name, index);
  };
  for (const { cases, parents } of reports) {
    for (const found of cases) {
      look(found, found.name);
      if (found.method) look(found, found.method);
    }
    for (const name of parents) look({ name, className: '', result: 'passed' }, name);
  }
}

const UNNAMED = 'a name is made at run time';

/** A reason why a test may be absent from the reports although it ran, if there is one. */
function excusesFrom(reports: TestReport[], tally: Tally): (test: AddedTest) => string | undefined {
  const renaming = once(() => classesWithDisplayNames(reports));
  const tiers = new Map<string, boolean>();
  const hasTier = (tier: string): boolean =>
    cached(tiers, tier, () =>
      reports.some(({ path, cases }) =>
        cases.some(({ file, className }) => `${path} ${file} ${className}`.toLowerCase().includes(tier)),
      ),
    );
  return ({ path, language, groups }) => {
    if (!tally.languages().has(language)) return `the reports show no ${language} tests`;
    if (tally.failures.length) return 'a run with failures may have stopped early';
    const tier = TIER.exec(path)?.[0].toLowerCase();
    if (tier && !hasTier(tier)) return `the reports show no ${tier} tests`;
    const ownClass = nameWords(comparable(groups.at(-1) ?? '')).at(-1) ?? '';
    return HAS_DISPLAY_NAMES.has(language) && renaming().has(ownClass) ? UNNAMED : undefined;
  };
}

/** The tests that did not run, and those that the reports cannot tell about, grouped by reason. */
export function findUnrun(
  tests: AddedTest[],
  reports: TestReport[],
  tally: Tally,
): { unrun: Unrun[]; unknown: Map<string, AddedTest[]> } {
  const searches: Search[] = [];
  const reasons = new Map<AddedTest, string | undefined>();
  for (const test of tests) {
    const signature = signatureOf(test);
    if (signature) searches.push({ test, signature, hasRun: false, isSkipped: false });
    else reasons.set(test, UNNAMED);
  }
  lookFor(searches, reports);
  const left = searches.filter(({ hasRun }) => !hasRun);
  const excuseFor = excusesFrom(reports, tally);
  for (const { test, isSkipped } of left) if (!isSkipped) reasons.set(test, excuseFor(test));
  return {
    unrun: left.filter(({ test }) => !reasons.get(test)),
    unknown: groupBy(tests, (test) => reasons.get(test)),
  };
}
