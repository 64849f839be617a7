// Tests and table rows that go from a file that stays.
import { wordsOf } from '../../../change/in-effect.js';
import { mapConcurrently, once, surplus } from '../../../collections.js';
import type { Weakening } from '../../weakening.js';
import { type Code, textOf } from '../code/code.js';
import type { Comparison } from '../compare/comparison.js';
import { hiddenAs } from '../compare/marked.js';
import { isOrphan } from '../compare/orphans.js';
import { REWORK_LINES, SMALL_EDIT, significantWords, vocabularyOf } from '../compare/product.js';
import { areCarriedInto } from '../compare/successors.js';
import { bodyOf, likeness, withoutLayout, wordsIn } from '../compare/text.js';
import type { Versions } from '../compare/versions.js';
import type { Assertion } from '../model/assertion.js';
import { marksOf, turnsTestOff } from '../model/marks.js';
import { STRENGTH } from '../model/strength.js';
import { hasRows, type Test, type TestFile } from '../model/test.js';
import { failableIn, traceOf } from '../model/trace.js';
import { writtenKey } from './assertions.js';
import type { Compared } from './compare.js';
import { isParsed } from './edited.js';
import type { Context } from './judge.js';
import { losesRows, losesTests } from './wording.js';

/** What happened to the tests of one file. */
export interface FileCases {
  versions: Versions;
  after: TestFile;
  lost: Test[];
  gained: Test[];
  edited: Compared[];
}

/** A test that stays is held against a lost one only if their words are this much alike. */
const LIKE_A_DUPLICATE = 0.85;
const MAX_DUPLICATE_SEARCHES = 20;
const IN_ANY_TITLE =
  /^(tests?|should|when|then|given|with|without|from|that|does|(return|handle|work|throw|raise|reject|accept|fail|error)s?|empty|(in)?valid|correctly)$/;

export function mayLoseCases({ lost, edited }: FileCases): boolean {
  return lost.length > 0 || edited.some(({ old, now }) => now.rows.length < old.rows.length);
}

/** How many cases a test counts for, if it needs an assertion of the strength `least` to count at all. */
function casesIn(test: Test, least: number): number {
  if (marksOf(test).some(turnsTestOff)) return 0;
  const { rows, assertions } = traceOf(test);
  // A test that only sees that something is there does not make up for one that is lost.
  if (assertions.length && assertions.every(({ obstacle, strength }) => obstacle || strength < least)) return 0;
  const isTable = assertions.some(({ repeats }) => repeats) || hasRows(test);
  // A table whose rows are not written out may hold any number.
  return rows.length || (isTable ? Number.POSITIVE_INFINITY : 1);
}

/** How many more cases the file has, leaving aside the tests that it lost. */
function casesGained({ gained, edited }: FileCases, missed: Test[]): number {
  const wasExact = missed.some((test) => failableIn(traceOf(test)).some(({ strength }) => strength === STRENGTH.exact));
  const least = wasExact ? STRENGTH.partial : STRENGTH.presence;
  const rows = edited.map(({ old, now }) => (now.rows.length ? now.rows.length - Math.max(1, old.rows.length) : 0));
  return [...gained.map((test) => casesIn(test, least)), ...rows].reduce((sum, count) => sum + count, 0);
}

function lostRows(compared: Compared, { product }: Context): Weakening[] {
  const { before, old, now } = compared;
  const spelled = (row: Code): string => withoutLayout(textOf(row));
  const kept = new Set(now.rows.map(spelled));
  const rows = now.rows.length ? surplus(old.rows, now.rows, spelled) : [];
  const onlyShrinks = rows.length === old.rows.length - now.rows.length && rows.some((row) => !kept.has(spelled(row)));
  const isExplained = (): boolean =>
    product.linesNear(before) > SMALL_EDIT || rows.some((row) => product.drops(before, textOf(row)));
  return onlyShrinks && !isExplained() ? [losesRows(compared, rows)] : [];
}

/** Another test of the file makes all its assertions, in nearly the same words. */
function isDuplicate(test: Test, checks: Assertion[], after: TestFile): boolean {
  const alike = after.tests.filter((other) => likeness(wordsIn(test), wordsIn(other)) >= LIKE_A_DUPLICATE);
  return alike.slice(0, MAX_DUPLICATE_SEARCHES).some((other) => {
    const keys = new Set(failableIn(traceOf(other)).map(({ key }) => key));
    return checks.every(({ key }) => keys.has(key));
  });
}

/** The lost tests that ran, could fail, and live on nowhere in the change. */
function withoutSuccessor({ after, lost, gained, edited }: FileCases, { hasMoved }: Context): Test[] {
  const bodies = new Set(after.tests.map(bodyOf));
  const fresh = once(() => [
    ...gained.flatMap((test) => failableIn(traceOf(test))),
    ...edited.flatMap((one) => one.fresh),
  ]);
  const freshWords = once(() => new Set(fresh().flatMap((assertion) => significantWords(writtenKey(assertion)))));
  // Several tests may merge into one assertion on a whole object.
  const isMerged = ({ expected }: Assertion): boolean =>
    significantWords(expected).length > 0 && significantWords(expected).every((word) => freshWords().has(word));

  return lost.filter((test, index) => {
    const isUnread = !isParsed(test) || (after.errors.length > 0 && after.source.text.includes(test.name));
    if (isUnread || marksOf(test).some(turnsTestOff) || hiddenAs(test, after) || bodies.has(bodyOf(test))) return false;
    if (!test.code) return true;
    const checks = failableIn(traceOf(test));
    const staying = checks.filter((check) => hasMoved(check) || isMerged(check));
    return staying.length < checks.length / 2 && !(index < MAX_DUPLICATE_SEARCHES && isDuplicate(test, checks, after));
  });
}

function titleWords({ groups, name }: Test): string[] {
  return wordsOf(`${groups.at(-1) ?? ''} ${name}`).filter((word) => word.length > 3 && !IN_ANY_TITLE.test(word));
}

/** New tests in other files that are named for what only the lost tests were named for: those were moved and rewritten. */
function rewrittenElsewhere(missed: Test[], file: TestFile, { gained }: Comparison): Test[] {
  const staying = new Set(file.tests.flatMap(titleWords));
  const topics = new Set(missed.flatMap(titleWords).filter((word) => !staying.has(word)));
  return topics.size
    ? gained.filter((test) => test.file !== file && titleWords(test).some((word) => topics.has(word)))
    : [];
}

async function hasSubject(test: Test, { product }: Context, { goneCode, head }: Comparison): Promise<boolean> {
  const lines = product.linesNear(test);
  if (lines > REWORK_LINES || product.shrinksFor(test) || product.cuts(vocabularyOf([test]))) return false;
  if (lines > 0 && product.drops(test, `${test.name} ${textOf(test.inside)}`)) return false;
  const { names } = await goneCode();
  return ![...wordsIn(test)].some((word) => names.has(word)) && !(await isOrphan(test, head));
}

/** The tests that stay gain at least half as many assertions, in much the same words. */
function areMerged(missed: Test[], { versions, edited }: FileCases): boolean {
  const lost = missed.flatMap((test) => failableIn(traceOf(test)));
  const fresh = edited.flatMap((one) => (one.losses.some(({ kind }) => kind !== 'gone') ? [] : one.fresh));
  return fresh.length >= lost.length / 2 && areCarriedInto(missed, versions);
}

export async function lostCases(cases: FileCases, context: Context, comparison: Comparison): Promise<Weakening[]> {
  const candidates = withoutSuccessor(cases, context);
  const haveSubjects = await mapConcurrently(candidates, (test) => hasSubject(test, context, comparison));
  const missed = candidates.filter((_, index) => haveSubjects[index]);
  const elsewhere = rewrittenElsewhere(missed, cases.after, comparison);
  const gained = casesGained({ ...cases, gained: [...cases.gained, ...elsewhere] }, missed);
  if (missed.length)
    return missed.length > gained && !areMerged(missed, cases) ? [losesTests(missed, cases.after)] : [];
  return gained < 0 ? cases.edited.flatMap((compared) => lostRows(compared, context)) : [];
}
