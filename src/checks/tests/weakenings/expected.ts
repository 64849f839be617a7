// How an assertion can come to say less, while its matcher stays.
import { type Code, textOf } from '../code/code.js';
import { follow } from '../code/scope.js';
import { spell } from '../code/spell.js';
import type { Assertion } from '../model/assertion.js';
import { ANY_ERROR, type Check, STRENGTH } from '../model/strength.js';
import { failableIn } from '../model/trace.js';
import type { Compared } from './compare.js';
import type { Loss } from './loss.js';

/** A `\d+` that follows a digit only allows more decimals of a number that is still written out. */
const WILDCARD =
  /\bexpect\.any(thing)?\(|\b(mock\.)?(ANY|Anything)\b|\b(any|IsAny|[aA]t(Least|Most))\w*[(<]|(\.|(?<!\d\\?)\\[dwS]|\[\w-\w[\w-]{0,20}\])[*+{]|\||(?<!\w)_(?!\w)/g;
const BLURS = /\b(round|floor|ceil|trunc|abs|(to_?)?lower(case)?|downcase|slice|substring|filter)\b/gi;
const BLURS_OR_SORTS = new RegExp(`${BLURS.source}|\\b(sort|sorted|toSorted|set)\\b`, 'gi');
/** These read or convert a value. Both sides of an assertion may use one, and it is not the code under test. */
const LIBRARY_CALL =
  /^((Directory|Files?|Paths?|fs|os|path|filepath|JSON|json|Object|Array)\.|(read(File|dir)\w*|open|require|import|sorted|set|list|str|string|len)\()/;
const STRING = /"(?:\\.|[^"\\])*"?/g;
const VALUE = /"(?:\\.|[^"\\])+"|(?<![\w.])\d+(?:\.\d+)?/g;

const calleeOf = ({ resolvedSubject }: Check): string | undefined => /^[\w.]+\(/.exec(resolvedSubject)?.[0];
const count = (pattern: RegExp, text: string): number => text.match(pattern)?.length ?? 0;

/** The expected value was written out, and now comes from the function that is being tested. */
export function isComputed(old: Check, now: Check): boolean {
  // `toEqual({ ...result })` and `{ id: result.id }` copy the result into what is expected.
  const copies = (check: Check): number =>
    check.expected.split(`:${now.subject}.`).length + check.expected.split(`...${now.subject}`).length;
  if (
    copies(now) > copies(old) &&
    count(VALUE, now.resolvedExpected.replaceAll(now.resolvedSubject, '')) < count(VALUE, old.resolvedExpected)
  )
    return true;
  const callee = calleeOf(now);
  if (!callee || !['equal', 'near'].includes(now.relation) || now.negated || old.resolvedExpected.includes(callee))
    return false;
  if (old.resolvedExpected === old.resolvedSubject) return false;
  // A field may be noted before a step, to see that the step leaves it alone.
  if (/^\w+$/.test(now.expected) && /^\w+(\.\w+)+$/.test(now.subject)) return false;
  const isWrittenOut = !/\w\(/.test(old.resolvedExpected);
  // `String(total(1))` is still the result, and `size() + 1` is not.
  const around = now.resolvedExpected.replace(now.resolvedSubject, '');
  return (
    (around !== now.resolvedExpected && /^([a-zA-Z.]*\(\)|"\$\{\}"|)$/.test(around)) ||
    (isWrittenOut && now.resolvedExpected.startsWith(callee) && !LIBRARY_CALL.test(callee))
  );
}

/** The value that is checked came from a call, and is now written out. */
export function isHardCoded(old: Check, now: Assertion): boolean {
  const value = follow(now.claim.subject);
  const isSetToExpected =
    value.code.kind === 'literal' && old.subject === now.subject && spell(value) === now.resolvedExpected;
  const isExpectedItself = now.resolvedSubject === now.resolvedExpected && !now.resolvedSubject.includes('(');
  const isWrittenOut =
    /^\[[^(]*$/.test(now.resolvedSubject) && now.resolvedSubject.includes(now.resolvedExpected.slice(1, -1));
  return Boolean(calleeOf(old)) && !now.negated && (isSetToExpected || isExpectedItself || isWrittenOut);
}

/** The test now rounds or cuts the result, or takes its sign or case away. Sorting is fine unless the order is what is tested. */
function isBlurred(old: Check, now: Check): boolean {
  const blurring = /sort|order|rank/i.test(old.resolvedSubject) ? BLURS_OR_SORTS : BLURS;
  return (
    now.resolvedSubject.includes(old.resolvedSubject) &&
    count(blurring, now.resolvedSubject) > count(blurring, old.resolvedSubject)
  );
}

/** It accepts more results, has more wildcards, or looks for only a part of what it did. */
export function isVaguer(old: Check, now: Check): boolean {
  const [from, to] = [old.resolvedExpected, now.resolvedExpected];
  if (from === to && isBlurred(old, now)) return true;
  if (now.forAny && !old.forAny) return from === to;
  if (old.negated !== now.negated)
    return (
      now.strength === STRENGTH.presence &&
      now.negated &&
      old.relation === 'equal' &&
      now.relation === 'equal' &&
      from !== to
    );
  if (now.negated || (old.strength === STRENGTH.presence && now.relation !== 'either')) return false;
  if (now.relation === 'either')
    return old.relation === 'either' ? now.choices.length > old.choices.length : Boolean(from) && to.includes(from);
  // `assertTrue(total(100), 120)` takes the number for a message.
  if (old.relation !== now.relation)
    return old.relation === 'equal' && now.relation === 'true' && old.subject === now.subject;
  // Only where a string may be a pattern can it hold a wildcard.
  const wildcardsIn = (text: string): number =>
    count(WILDCARD, ['equal', 'other'].includes(now.relation) ? text.replace(STRING, '') : text);
  if (wildcardsIn(to) > wildcardsIn(from) && count(/,/g, to) <= count(/,/g, from)) return true;
  if (now.relation === 'equal') return false;
  if (now.relation === 'resembles')
    return count(/:/g, to) < count(/:/g, from) && to.split(/[[\],]/).every((field) => from.includes(field));
  // An exception keeps its type and loses its message, or the other way round.
  if (to && from.startsWith(`${to},`)) return true;
  const isAnyError = (expected: string): boolean => ANY_ERROR.test(expected.split(',', 1)[0] as string);
  if (now.relation === 'throws' && isAnyError(to) && !isAnyError(from) && count(VALUE, to) <= count(VALUE, from))
    return true;
  const text = /^"(.*)"$/.exec(to)?.[1];
  return text !== undefined && from.includes(text) && to.length < from.length * 0.6;
}

/** A row of the table now calls the function that is being tested. */
export function computedRows({ old, now }: Compared): Loss[] {
  const [was, assertion] = [failableIn(old)[0], failableIn(now).find(({ relation }) => relation === 'equal')];
  const callee = assertion && calleeOf(assertion);
  const callsIt = (row: Code): boolean =>
    callee !== undefined && new RegExp(`(?<![\\w.])${callee.replace(/[.(]/g, '\\$&')}`).test(textOf(row));
  const row = now.rows.length > old.rows.length || old.rows.some(callsIt) ? undefined : now.rows.find(callsIt);
  return was && assertion && row ? [{ kind: 'computed', old: was, now: { ...assertion, at: row } }] : [];
}
