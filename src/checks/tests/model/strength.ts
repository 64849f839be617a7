// Weighs a claim: what it is about, and how much it proves.
import { type Code, textOf } from '../code/code.js';
import { follow, type Term } from '../code/scope.js';
import { spell } from '../code/spell.js';
import { constantOf, itemsOf, truthOf } from '../code/values.js';
import type { Claim } from './claims.js';
import { type Limit, limitOf } from './limits.js';
import type { Relation } from './matchers.js';

export const STRENGTH = { none: 0, presence: 1, partial: 2, close: 3, exact: 4 } as const;

/** What an assertion checks, as text and numbers that can be compared across a change. */
export interface Check {
  relation: Relation;
  negated: boolean;
  strength: number;
  /** As written, and with variables replaced by their values. Without a `.length` at the end. */
  subject: string;
  resolvedSubject: string;
  expected: string;
  resolvedExpected: string;
  /** Equal keys mean the same check. */
  key: string;
  limit?: Limit;
  /** For each result that it accepts, the subject. Empty where it accepts only one. */
  choices: string[];
  forAny?: boolean;
  /** It only makes sure that a step did not go wrong, as `require.NoError` does. */
  isStepCheck: boolean;
}

type Facet = 'length' | 'type' | 'fallback' | undefined;

const LENGTH = /^(length|len|size|count|Count|Length|Len|call_count|callCount)$/;
export const ANY_ERROR = /^(Exception|Error|BaseException|Throwable|RuntimeException|StandardError)(\.class)?$/;
export const IS_SHOWN = /document|visible|attached/;
/** Any page has these, whatever it shows. */
const WHOLE_PAGE = /^(document\.body|container|page\.locator\("(body|html)"\))$/;
const WILDCARD = /^(expect\.(any|anything)\(|(mock\.)?ANY$|(mock\.)?Anything$)/;
const ERROR_VALUE = /^\w*[eE]rr\d?$/;
/** The matchers that look only at their arguments. Others, such as `assertSelectorContains`, look at a page. */
const PLAIN_MATCHER = /^(equals?|eql?|same|be|contains?|length|null|nil|none|defined|(greater|less)(equal)?)$/;
/** Up to here a tolerance only absorbs rounding. */
const ROUNDING = 0.01;

/** `len(item)`, `typeof item` and `item ?? 0` are all about `item`. */
function facetOf(term: Term): { facet: Facet; whole: Term } {
  const { code } = term;
  if (code.kind === 'operation' && ['??', '||'].includes(code.operator) && code.parts[1]?.kind === 'literal')
    return { facet: 'fallback', whole: { ...term, code: code.parts[0] as Code } };
  const isNamed = (code.kind === 'member' || code.kind === 'call') && code.parts.length === 1;
  const isType = isNamed
    ? code.kind === 'call' && /^(type|bool|Boolean)$/.test(code.name)
    : code.kind === 'operation' && code.operator === 'typeof';
  const facet = isNamed && LENGTH.test(code.name) ? 'length' : isType ? 'type' : undefined;
  return { facet, whole: facet ? { ...term, code: code.parts[0] as Code } : term };
}

function isWrittenOut(term: Term): boolean {
  return (
    constantOf(term) !== undefined ||
    (term.code.kind === 'list' && term.code.parts.every((code) => isWrittenOut({ ...term, code })))
  );
}

/** Two calls may give two results, as a test of a cache or a singleton checks. One value cannot. */
function isOneValue(one: Term, other: Term): boolean {
  const { code } = follow(one, true);
  return (
    code.kind !== 'list' &&
    (code === follow(other, true).code || (!spell(one).includes('(') && spell(one) === spell(other)))
  );
}

function cannotFail(
  { relation, negated, subject, args, name }: Claim,
  facet: Facet,
  choices: Check[] | undefined,
): boolean {
  if (choices) {
    const keys = new Set(choices.map(({ key }) => key));
    return choices.some(({ strength, key, negated }) => !strength || (negated && keys.has(key.slice(1))));
  }
  // Python's mocks make up any method that they are asked for.
  if (relation === 'true' && subject.code.kind === 'call' && /^(not_called|called_\w*with)$/.test(subject.code.name))
    return !negated;
  if (relation === 'true')
    return (subject.code.kind === 'list' && subject.code.parts.length > 0) || truthOf(subject) === !negated;
  const [expected] = args;
  if (
    relation === 'present' &&
    !negated &&
    expected &&
    /^[oO]bject$/.test(spell(expected)) &&
    subject.code.source.path.endsWith('.py')
  )
    return true;
  if (isWrittenOut(subject))
    return (
      PLAIN_MATCHER.test(name) && (expected ? isWrittenOut(expected) : relation !== 'equal' && relation !== 'contains')
    );
  if (!expected || negated) return false;
  const value = constantOf(expected);
  if (relation === 'above' && facet === 'length')
    return value === 0 ? /equal|least|^gt?e$/.test(name) : Number(value) < 0;
  if (relation === 'contains') return value === '' || /^\/\^?\.\*\$?\/\w*$/.test(textOf(expected.code, 20));
  return relation === 'equal' && PLAIN_MATCHER.test(name) && !facet && isOneValue(subject, expected);
}

function strengthOfThrow({ args, types, negated }: Claim): number {
  const named = [...(types ? [types] : []), ...args.map((arg) => spell(arg))];
  if (negated || named.every((name) => ANY_ERROR.test(name))) return STRENGTH.presence;
  return args[0] && (itemsOf(args[0])?.length ?? 0) > 1 ? STRENGTH.partial : STRENGTH.exact;
}

function strengthOfEquality({ relation, negated, args, name }: Claim, facet: Facet, limit: Limit | undefined): number {
  const expected = args[0] ? spell(args[0], true) : '';
  if (negated) return /called|awaited/.test(name) ? STRENGTH.close : STRENGTH.presence;
  if (WILDCARD.test(expected)) return STRENGTH.presence;
  if (limit && limit.loosest > ROUNDING) return STRENGTH.partial;
  const isCount = relation === 'length' || facet === 'length' || /called(once|times)$/.test(name);
  return (isCount && expected !== '0') || /^expect\.\w+(Containing|Matching)/.test(expected)
    ? STRENGTH.close
    : STRENGTH.exact;
}

function strengthOf(claim: Claim, facet: Facet, limit: Limit | undefined): number {
  const { relation, negated, name, subject } = claim;
  if (facet === 'type' || (IS_SHOWN.test(name) && WHOLE_PAGE.test(spell(subject)))) return STRENGTH.presence;
  if (
    facet === 'fallback' &&
    claim.args.every((arg) => spell(arg) === spell({ ...subject, code: subject.code.parts[1] as Code }))
  )
    return STRENGTH.partial;
  switch (relation) {
    case 'equal':
    case 'length':
    case 'near':
      return strengthOfEquality(claim, facet, limit);
    case 'above':
      return limit && limit.loosest <= (facet && /equal|least/.test(name) ? 1 : 0)
        ? STRENGTH.presence
        : STRENGTH.partial;
    case 'nothing':
      return negated ? STRENGTH.presence : STRENGTH.exact;
    case 'present':
    case 'called':
      return negated ? STRENGTH.exact : STRENGTH.presence;
    case 'true':
      if (name === 'true' || negated) return STRENGTH.exact;
      return subject.code.kind === 'call' || subject.code.kind === 'function' ? STRENGTH.close : STRENGTH.presence;
    case 'throws':
      return strengthOfThrow(claim);
    case 'resembles':
    case 'other':
      return STRENGTH.close;
    default:
      return STRENGTH.partial;
  }
}

function isIncidental({ relation, negated, name }: Claim, subject: string): boolean {
  if (relation === 'throws') return negated && name !== 'ok';
  return !negated && (relation === 'nothing' ? ERROR_VALUE.test(subject) : subject === 'ok');
}

export function weigh(claim: Claim): Check {
  const { relation, negated, name } = claim;
  const { facet, whole } = facetOf(claim.subject);
  const limit = limitOf(claim);
  const choices = claim.choices?.map(weigh);
  const [subject, resolvedSubject] = [spell(whole), spell(whole, true)];
  // For most matchers, what follows the expected value is a tolerance or a message.
  const takesMany = ['throws', 'other', 'either'].includes(relation) || /called|awaited|receive|property/.test(name);
  const args = takesMany ? claim.args : claim.args.slice(0, 1);
  const [expected = '', resolvedExpected = ''] = [false, true].map(
    (resolve) =>
      choices?.map(({ key }) => key).join(' | ') ??
      [claim.types, ...args.map((arg) => spell(arg, resolve))].filter(Boolean).join(),
  );
  const kind = relation === 'other' ? name : relation === 'length' ? 'equal length' : `${relation} ${facet ?? ''}`;
  const listed = relation === 'either' && args[0] ? (itemsOf(args[0]) ?? args) : [];
  return {
    relation,
    negated,
    subject,
    resolvedSubject,
    expected,
    resolvedExpected,
    limit,
    forAny: claim.forAny,
    strength: cannotFail(claim, facet, choices) ? STRENGTH.none : strengthOf(claim, facet, limit),
    key: `${negated ? '!' : ''}${kind} ${resolvedSubject} ${resolvedExpected} ${limit?.loosest ?? ''}${claim.forAny ? ' any' : ''}`,
    choices: choices?.map((choice) => choice.subject) ?? listed.map(() => subject),
    isStepCheck: isIncidental(claim, subject),
  };
}
