// Filters that pick tests by name, marker or target. Which tests they leave out could be known only by running them.
import type { Change } from '../../change/change.js';
import { isTestFile } from '../../change/file-kinds.js';
import type { Location } from '../../parse/source.js';
import { quote } from '../../words.js';
import type { GateFinding } from './gate-changes.js';

export interface Filter {
  /** As typed: "-k". */
  flag: string;
  value: string;
}

interface Narrowing<F = Filter> {
  filter: F;
  /** The names that make the difference. */
  terms: string[];
}

const LEAVES_OUT = /skip|invert|deselect|exclude|ignore|grep -v|short/i;

export function isNegative({ flag, value }: Filter): boolean {
  return LEAVES_OUT.test(flag) || /\bnot\b|[!~]/.test(value);
}

/** The names in it. A flag with no value is its own name. */
function termsOf({ flag, value }: Filter): string[] {
  const terms = value.match(/[\w][\w:/.-]*/g)?.filter((term) => !/^(and|or|not)$/.test(term));
  return terms?.length ? terms : [flag + value];
}

/** "unit and not slow" asks for one name, and leaves another out. */
function clausesOf<F extends Filter>(filter: F): F[] {
  const clauses = filter.value.split(/&+| and /).map((value) => ({ ...filter, value: value.trim() }));
  return /[(|]| or /.test(filter.value) || new Set(clauses.map(isNegative)).size < 2 ? [filter] : clauses;
}

/** The filters of `now` that let fewer tests run than `old` did. */
export function narrowings<F extends Filter>(old: Filter[], now: F[]): Narrowing<F>[] {
  const [before, after] = [old.flatMap(clausesOf), now.flatMap(clausesOf)];
  const termsIn = (filters: Filter[], negative: boolean): string[] =>
    filters.filter((one) => isNegative(one) === negative).flatMap(termsOf);
  const isIn =
    (terms: string[]) =>
    (term: string): boolean =>
      terms.some((one) => term.includes(one));
  const [wanted, stillWanted] = [termsIn(before, false), termsIn(after, false)];
  return after.flatMap((filter) => {
    // What is worked out at run time is often empty, or splits the tests between jobs.
    if (filter.value.includes('$') && /\$[{(\w]/.test(filter.value)) return [];
    const terms = isNegative(filter)
      ? termsOf(filter).filter((term) => !isIn(termsIn(before, true))(term))
      : wanted.length
        ? wanted.filter((term) => !isIn(stillWanted)(term))
        : termsOf(filter);
    return terms.length ? { filter, terms } : [];
  });
}

/** Whether another command picks up what a filter leaves out: it asks for those names, or leaves out the ones that stay. */
export function isComplemented({ filter, terms }: Narrowing, others: Filter[]): boolean {
  return others.some((other) => {
    const names = termsOf(other);
    return (
      (isNegative(other) !== isNegative(filter) || !isNegative(filter)) &&
      terms.some((term) => names.includes(term)) &&
      other.value !== filter.value
    );
  });
}

/** Whether the names that a filter leaves out are those of tests that the change adds, or else removes or renames. */
export async function followsTests(change: Change, { filter, terms }: Narrowing): Promise<boolean> {
  const unseen = new Set(terms);
  for (const file of change.files.filter(({ path }) => isTestFile(path))) {
    const { before, after } = (await change.text(file)) ?? {};
    const [without, within] = isNegative(filter) ? [before, after] : [after, before];
    for (const term of terms) {
      const written = filter.flag === '-m' ? `mark.${term}` : term;
      if (without?.text.includes(written)) return false;
      // A marker that is new in an old file may sit on an old test.
      if (within?.text.includes(written) && (!without || /^test/i.test(term))) unseen.delete(term);
    }
  }
  return !unseen.size;
}

export function filterWeakening(tool: string, { flag, value }: Filter, at: Location): GateFinding {
  const filter = value ? `${flag} ${quote(value)}` : flag;
  return {
    effect: 'weakened',
    what: `${tool} runs fewer tests: ${filter} leaves some out`,
    at,
    decision: { keys: ['filter'], check: `${tool} ${filter}` },
    restore: 'Restore those tests to the run and fix the ones that fail, or run them in another job.',
  };
}
