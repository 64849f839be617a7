// Compares what one test asserted with what it asserts now.
import { groupBy } from '../../../collections.js';
import { identifiersIn, textOf } from '../code/code.js';
import type { Assertion } from '../model/assertion.js';
import { isLooser } from '../model/limits.js';
import { IS_SHOWN, STRENGTH } from '../model/strength.js';
import { isComputed, isHardCoded, isVaguer } from './expected.js';
import { NewGuards } from './guards.js';
import type { Loss } from './loss.js';
import { isSameSubject, liesWithin, overlaps } from './subjects.js';
import { keepsValues, valuesOf } from './values.js';

export interface Difference {
  losses: Loss[];
  /** The assertions that are new. */
  fresh: Assertion[];
}

/** Each edited assertion is held against each new one. A test with more such pairs was rewritten, and is left alone. */
const MAX_COMPARISONS = 200_000;
const MAX_ALIKE = 20;

/** The same assertion as it is written, whatever its variables hold. */
export function writtenKey(assertion: Assertion): string {
  const { negated, subject, expected, limit, strength, forAny, via, isStepCheck } = assertion;
  const relation = isStepCheck ? 'step' : assertion.relation;
  const call = via ? textOf(via, 200).replace(/\s+/g, '') : '';
  return `${call} ${negated} ${relation} ${subject} ${expected} ${limit?.strictest} ${limit?.loosest} ${strength} ${forAny ?? false} ${limit?.isStrict}`;
}

/** Finds the assertions that make the same check as a given one. */
function indexOf(assertions: Assertion[]): (like: Assertion) => Assertion[] {
  const [byKey, byWriting] = [groupBy(assertions, ({ key }) => key), groupBy(assertions, writtenKey)];
  return (like) => byKey.get(like.key) ?? byWriting.get(writtenKey(like)) ?? [];
}

/** Whether `now`, which is about the same value as `old` or a part of it, lets more results pass. */
function isWeaker(old: Assertion, now: Assertion): boolean {
  if (isVaguer(old, now)) return true;
  // Something is expected where nothing was.
  if (old.relation === 'nothing' && !old.negated && now.relation === 'present' && !now.negated) return false;
  if (old.expected && !now.expected && IS_SHOWN.test(now.claim.name)) return true;
  // What an unknown matcher proves is not known.
  if (now.strength >= old.strength || (now.relation === 'other' && now.strength === STRENGTH.close)) return false;
  // Another count is another expected value, also where the old one was 0.
  if ([old, now].every(({ key }) => key.startsWith('equal length'))) return false;
  if (old.relation !== now.relation) return true;
  // An assertion that is turned round expects something else. Truthy in place of true is a matter of style.
  if (old.negated !== now.negated) return false;
  if (old.relation === 'true') return now.strength === STRENGTH.partial;
  return now.strength < STRENGTH.close || old.resolvedExpected !== now.resolvedExpected;
}

/** What is lost where `now` takes the place of `old`. */
function lossTo(old: Assertion, now: Assertion, guards: NewGuards): Loss | undefined {
  if (isComputed(old, now)) return { kind: 'computed', old, now };
  if (isHardCoded(old, now))
    return { kind: 'faked', old, name: old.resolvedSubject.split('(', 1)[0] as string, at: now.at };
  const guard = now.guards.length > old.guards.length && (guards.around(now) ?? guards.around(now, old));
  if (guard) return { kind: 'guarded', old, guard };
  if (now.skippedBy && !old.skippedBy && !old.isStepCheck) return { kind: 'tolerated', old, by: now.skippedBy };
  if (old.negated === now.negated && isLooser(old.limit, now.limit)) return { kind: 'looser', old, now };
  return isWeaker(old, now) ? { kind: 'weaker', old, now } : undefined;
}

/** Nothing is lost while one of the successors is as good. */
function lossToAll(old: Assertion, successors: Assertion[], guards: NewGuards): Loss | undefined {
  const losses: Loss[] = [];
  for (const now of successors.slice(0, MAX_ALIKE)) {
    const loss = lossTo(old, now, guards);
    if (!loss) return undefined;
    losses.push(loss);
  }
  return losses.find(({ kind }) => kind !== 'weaker') ?? losses[0];
}

const pinsWhole = ({ strength, relation }: Assertion): boolean => strength === STRENGTH.exact && relation === 'equal';

/** Whether an assertion that stays says all that one on the same subject did. */
function implies(kept: Assertion, old: Assertion): boolean {
  if (old.strength === STRENGTH.presence) return !old.negated || old.relation === 'nothing';
  // That a mock was called with something does not say how often.
  if (/called|awaited/.test(old.claim.name)) return /once/.test(kept.claim.name);
  return pinsWhole(kept) && old.strength < STRENGTH.exact;
}

/** One test's assertions that can fail at the head. */
interface Head {
  failable: Assertion[];
  /** Those of them that are new. */
  fresh: Assertion[];
  guards: NewGuards;
  /** Whether every value that an old assertion names is still written in one of them. */
  keepsValuesOf(old: Assertion): boolean;
}

/** The new assertions on the same subject, or else on a part of it or on something that holds it. */
function successorsOf(old: Assertion, { fresh }: Head): Assertion[] {
  const same = fresh.filter((now) => isSameSubject(old, now));
  // One end of a range does not stand for the other.
  const sameEnd = same.filter((now) => old.limit && old.limit.kind === now.limit?.kind);
  if (sameEnd.length && same.every(({ limit }) => limit)) return sameEnd;
  const widened = same.filter((now) => now.relation === 'either' && isVaguer(old, now));
  if (widened.length) return widened;
  if (same.some(({ strength }) => strength > STRENGTH.presence)) return same;
  const isRelated = (now: Assertion): boolean => (old.isStepCheck || !now.isStepCheck) && overlaps(old, now);
  return [...fresh.filter((now) => isRelated(now) && !isSameSubject(old, now)), ...same];
}

/** A check of a whole may be split into checks of its parts, and the other way round, as long as no value goes. */
function lossToSuccessors(old: Assertion, successors: Assertion[], head: Head): Loss | undefined {
  const loss = lossToAll(old, successors, head.guards);
  const [first] = successors;
  if (!first || (loss && loss.kind !== 'weaker')) return loss;
  const isSame = isSameSubject(old, first);
  if (!head.keepsValuesOf(old)) {
    const isStructure = old.relation === 'equal' && old.resolvedExpected.startsWith('[');
    const checksLess = isStructure && !isSame && successors.every((now) => liesWithin(now, old));
    return loss ?? (checksLess ? { kind: 'weaker', old, now: first } : undefined);
  }
  if (!loss) return undefined;
  const hasValues = valuesOf(old).length > 0;
  // An error's message may move to an assertion of its own, and one list to several calls.
  const canSplit = old.relation === 'throws' || old.strength < STRENGTH.exact;
  if (isSame)
    return canSplit && hasValues && head.fresh.length > 1 && loss.now.relation !== 'either' ? undefined : loss;
  if (isVaguer(old, loss.now) || successors.every(({ relation }) => ['above', 'below', 'either'].includes(relation)))
    return loss;
  return hasValues || successors.some(({ strength, repeats }) => repeats || strength > STRENGTH.presence)
    ? undefined
    : loss;
}

/** The losses among `gone`, whose subjects are no longer checked. `spare` are new assertions that may stand for them. */
function unreplaced(gone: Assertion[], spare: Assertion[], { failable, fresh, guards }: Head): Loss[] {
  const guarded = failable.filter((now) => now.guards.length).slice(0, 50);
  // That a value is there goes without saying where a part of it is still checked.
  const roots = new Set(failable.flatMap(({ subject }) => identifiersIn(subject)));
  const real = spare.filter(({ isStepCheck }) => !isStepCheck);
  const [first] = real;
  const onlyPresence = real.every(
    ({ strength, relation, negated, repeats }) =>
      strength === STRENGTH.presence && !repeats && (relation !== 'throws' || negated),
  );
  const handler = failable.every((now) => now.handler) ? first?.handler : undefined;
  const isInFresh = keepsValues(fresh);
  const wholes = failable.filter(pinsWhole).slice(0, 50);
  return gone.flatMap((old): Loss[] => {
    const guard = guarded.map((now) => guards.around(now, old)).find(Boolean);
    if (guard) return [{ kind: 'guarded', old, guard }];
    if (old.relation === 'throws' && !old.negated && handler) return [{ kind: 'optional', old, handler }];
    if (old.isStepCheck || (old.strength === STRENGTH.presence && roots.has(old.subject))) return [];
    if (wholes.some((whole) => liesWithin(old, whole))) return [];
    if (valuesOf(old).some((value) => /\D/.test(value)) && isInFresh(old)) return [];
    if (!first) return [{ kind: 'gone', old }];
    return onlyPresence && old.strength > STRENGTH.partial ? [{ kind: 'weaker', old, now: first }] : [];
  });
}

export function compareAssertions(before: Assertion[], after: Assertion[]): Difference {
  const [old, failable] = [before.filter(({ obstacle }) => !obstacle), after.filter(({ obstacle }) => !obstacle)];
  const [oldLike, failableLike, anyLike] = [indexOf(old), indexOf(failable), indexOf(after)];
  const fresh = failable.filter((now) => !oldLike(now).length);
  const kept = groupBy(failable, (now) => (oldLike(now).length ? now.subject : undefined));
  const head: Head = { failable, fresh, guards: new NewGuards(old, failable), keepsValuesOf: keepsValues(failable) };
  const distinct = old.filter((one) => oldLike(one)[0] === one);
  const edited = distinct.filter((one) => !failableLike(one).length);
  const losses = distinct.flatMap((one) => lossToAll(one, failableLike(one), head.guards) ?? []);
  if (edited.length * fresh.length > MAX_COMPARISONS) return { losses, fresh };

  const spare = new Set(fresh);
  const gone: Assertion[] = [];
  for (const one of edited) {
    const obstacle = anyLike(one)[0]?.obstacle;
    const successors = successorsOf(one, head);
    // One equality on a whole list or object can stand for many assertions.
    for (const now of successors)
      if (now.strength <= one.strength || !/[[(]/.test(now.resolvedExpected)) spare.delete(now);
    const others = kept.get(one.subject)?.slice(0, MAX_ALIKE) ?? [];
    if (!obstacle && others.some((other) => implies(other, one))) continue;
    const loss = lossToSuccessors(one, successors, head);
    if (obstacle && (loss || !successors.length)) losses.push({ kind: 'blocked', old: one, obstacle });
    else if (loss) losses.push(loss);
    else if (!successors.length) gone.push(one);
  }
  return { losses: [...losses, ...unreplaced(gone, [...spare], head)], fresh };
}
