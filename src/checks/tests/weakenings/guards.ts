// An assertion under a condition on the very value that it checks passes whenever the value is wrong.
import { cached, unique } from '../../../collections.js';
import { type Code, holds, identifiersIn, textOf } from '../code/code.js';
import type { Term } from '../code/scope.js';
import { spell } from '../code/spell.js';
import type { Assertion } from '../model/assertion.js';
import { claimsOfCondition } from '../model/claims.js';
import { type Check, weigh } from '../model/strength.js';
import { failableIn } from '../model/trace.js';
import type { Compared } from './compare.js';
import type { Loss } from './loss.js';
import { isSameSubject, overlaps } from './subjects.js';

const NARROWS = /^(filter|slice|select|reject|take|first|Where|Take|Skip)$/;

/** The conditions that one test has gained around its assertions. */
export class NewGuards {
  private readonly known: Set<string>;
  private readonly asserted: Set<string>;
  private readonly tested = new Map<Term, Check[]>();

  constructor(old: Assertion[], failable: Assertion[]) {
    this.known = new Set(unique(old.flatMap(({ guards }) => guards)).map((guard) => spell(guard)));
    this.asserted = new Set(failable.flatMap(({ guards, subject }) => (guards.length ? [] : subject)));
  }

  private checksOf(guard: Term): Check[] {
    return cached(this.tested, guard, () => {
      const claims = this.known.has(spell(guard)) ? [] : claimsOfCondition(guard, true);
      const checks = claims.flatMap((claim) => claim.choices ?? claim).map(weigh);
      // A condition that is itself asserted only narrows a type.
      return checks.some(({ subject }) => this.asserted.has(subject)) ? [] : checks;
    });
  }

  /** The new condition around `now` that tests what `old` is about. */
  around(now: Assertion, old: Assertion = now): Code | undefined {
    // `if (ok) return; fail()` asserts its condition.
    if (now.claim.name === 'fail') return undefined;
    const testsIt = (check: Check): boolean => isSameSubject(check, old) || overlaps(old, check);
    return now.guards.find((guard) => this.checksOf(guard).some(testsIt))?.code;
  }
}

/** A new filter on a loop's items, or a new condition on a table's inputs with no new assertion for the rows that it passes over. */
export function leftOut({ after, old, now, fresh }: Compared): Loss[] {
  const [first] = failableIn(old);
  const lists = new Set(old.lists.map((list) => textOf(list)));
  const narrowed = now.lists.find(
    (list) =>
      list.kind === 'call' &&
      NARROWS.test(list.name) &&
      lists.has(textOf(list.target ?? list)) &&
      !lists.has(textOf(list)),
  );
  if (first && narrowed && !now.rows.length && now.lists.length <= old.lists.length)
    return [{ kind: 'left-out', old: first, guard: narrowed }];
  if (fresh.length || !old.rows.length || now.rows.length > old.rows.length) return [];
  const isFree = ({ guards, isStepCheck }: Assertion): boolean => !guards.length && !isStepCheck;
  const free = new Map(failableIn(old).flatMap((one) => (isFree(one) ? [[one.key, one] as const] : [])));
  const known = new Set(old.assertions.flatMap(({ guards }) => guards.map(({ code }) => textOf(code))));
  return failableIn(now)
    .flatMap((assertion): Loss[] => {
      const was = free.get(assertion.key);
      const inputs = new Set(identifiersIn(`${assertion.resolvedSubject} ${assertion.expected}`));
      const guard = assertion.guards.find(
        ({ code }) =>
          holds(after.whole, code) &&
          !known.has(textOf(code)) &&
          identifiersIn(textOf(code, 200)).some((name) => inputs.has(name)),
      );
      return was && guard && !/platform|\bos\b|GOOS|windows/i.test(textOf(guard.code, 200))
        ? [{ kind: 'left-out', old: was, guard: guard.code }]
        : [];
    })
    .slice(0, 1);
}
