// Reads what a condition or a matcher claims about a value, in one form for every assertion style.
import { type Call, type Code, isFunction, statementsOf, textOf } from '../code/code.js';
import { follow, Scope, type Term } from '../code/scope.js';
import { constantOf, itemsOf } from '../code/values.js';
import { type Matcher, matcherOf, type Relation } from './matchers.js';
import { neverRuns } from './obstacles.js';

export interface Claim extends Matcher {
  subject: Term;
  /** The expected value, and then any tolerance or message. */
  args: Term[];
  /** For `either`: the claims of which one must hold. */
  choices?: Claim[];
  /** The exception's type, where it is a type argument. */
  types?: string;
  /** It has to hold for only one of several items. */
  forAny?: boolean;
}

const COMPARISONS: Record<string, [Relation, negated: boolean, name: string]> = {
  '==': ['equal', false, 'equal'],
  '!=': ['equal', true, 'equal'],
  '>': ['above', false, 'greater'],
  '>=': ['above', false, 'greaterequal'],
  '<': ['below', false, 'less'],
  '<=': ['below', false, 'lessequal'],
  in: ['in', false, 'in'],
  'not in': ['in', true, 'in'],
  instanceof: ['present', false, 'instance'],
};
/** The opposites of `is_err` and `is_none`, and `matches!`. */
const RUST_PREDICATES = new Map<string, Matcher>([
  ['is_ok', { relation: 'throws', negated: true, name: 'ok' }],
  ['matches', { relation: 'equal', negated: false, name: 'pattern' }],
  ['is_some', { relation: 'nothing', negated: true, name: 'none' }],
]);
const EXPECTED_NAME = /(^|\.)(want|exp(ected)?([A-Z_]|$))/;
/** RSpec's `include(a, b)`, AssertJ's `contains(a, b)` and Pest's `toContain(a, b)`, by name and path. */
const LOOKS_FOR_EACH = /^(include .*\.rb|contains .*\.java|contain .*\.php)$/;
const MAX_DEPTH = 10;

/** How much an expression looks like an expected value and not like a result. */
function fixedness(term: Term): number {
  const { code } = follow(term, true);
  if (code.kind === 'literal' || /^(\/|%r)/.test(textOf(code, 2)) || constantOf(term) !== undefined) return 3;
  if (EXPECTED_NAME.test(textOf(term.code, 60)) || term.code.kind === 'list') return 2;
  const isBuilt = code.kind === 'list' || (code.kind === 'operation' && code.operator === '+');
  return isBuilt || /^([A-Z]\w*(\.|::))*[A-Z]\w*$|approx/.test(textOf(term.code, 80)) ? 1 : 0;
}

function mirrored(matcher: Matcher): Matcher {
  if (matcher.relation === 'above')
    return { ...matcher, relation: 'below', name: matcher.name.replace('greater', 'less') };
  if (matcher.relation === 'below')
    return { ...matcher, relation: 'above', name: matcher.name.replace('less', 'greater') };
  return matcher;
}

/** `!(a < b)` is `a >= b`. */
function withoutNegatedBound(matcher: Matcher): Matcher {
  if (!matcher.negated || !['above', 'below'].includes(matcher.relation)) return matcher;
  const { relation, name } = mirrored(matcher);
  return { relation, negated: false, name: name.endsWith('equal') ? name.replace('equal', '') : `${name}equal` };
}

/** The claims of a matcher on two values in either order, such as `assertEquals(a, b)`. */
export function claimsOfPair(matcher: Matcher, [first, second, ...rest]: Term[], expectedFirst = false): Claim[] {
  if (!first) return [];
  const takesOne = ['nothing', 'true', 'false', 'called'].includes(matcher.relation);
  if (!second || takesOne) return claimsOfMatcher(matcher, first, []);
  if (matcher.relation === 'in') return claimsOfMatcher(matcher, first, [second]);
  // `assertContains(status, [200, 404])`, in either order.
  const list = matcher.name === 'contains' && [first, second].find(({ code }) => code.kind === 'list');
  if (list) return claimsOfMatcher(matcher, list, [list === first ? second : first]);
  const lead = fixedness(first) - fixedness(second);
  const swap = lead > 0 || (lead === 0 && expectedFirst && matcher.relation === 'equal');
  return swap
    ? claimsOfMatcher(mirrored(matcher), second, [first, ...rest])
    : claimsOfMatcher(matcher, first, [second, ...rest]);
}

export function claimsOfMatcher(written: Matcher, subject: Term, args: Term[], depth = 0): Claim[] {
  const matcher = withoutNegatedBound(written);
  const { relation, negated } = matcher;
  const expected = args[0];
  const value = expected && constantOf(expected);
  if (relation === 'true' || relation === 'false') {
    const isStrict = matcher.name === relation;
    return claimsOfCondition(subject, (relation === 'true') !== negated, depth + 1).map((claim) =>
      claim.relation === 'true' && isStrict ? { ...claim, name: 'true' } : claim,
    );
  }
  if (relation === 'equal' && expected) {
    // `(hard ? want : total(net))` is equal to `want` whenever it is hard.
    const sides = subject.code.kind === 'if' ? [subject.code.yes, subject.code.no] : [];
    const real = sides.filter((side) => side && textOf(side) !== textOf(expected.code));
    if (real.length === 1 && real[0])
      return [{ ...matcher, relation: 'either', subject: { ...subject, code: real[0] }, args }];
    if (typeof value === 'boolean')
      return claimsOfMatcher({ relation: `${value}`, name: `${value}`, negated }, subject, [], depth);
    if (value === null) return [{ relation: 'nothing', name: 'null', negated, subject, args: [] }];
    const { code, scope } = follow(expected);
    if (code.kind === 'call' && code.name === 'approx')
      return [
        { relation: 'near', name: 'approx', negated, subject, args: code.args.map((arg) => ({ code: arg, scope })) },
      ];
    // Go's `cmp.Diff(want, got) == ""`.
    const diff = follow(subject);
    if (value === '' && diff.code.kind === 'call' && diff.code.name === 'Diff')
      return claimsOfPair(
        matcher,
        diff.code.args.slice(0, 2).map((arg) => ({ ...diff, code: arg })),
        true,
      );
  }
  const sides = relation === 'below' && expected ? differenceIn(subject) : undefined;
  if (sides && expected) return claimsOfPair({ relation: 'near', name: 'delta', negated }, [...sides, expected]);
  if (args.length > 1 && LOOKS_FOR_EACH.test(`${matcher.name} ${subject.code.source.path}`))
    return args.map((arg) => ({ ...matcher, subject, args: [arg] }));
  if (matcher.name === 'property' && args.length > 1) return [{ ...matcher, relation: 'resembles', subject, args }];
  if (relation === 'in' && expected) {
    const isChoice = args.length > 1 || (itemsOf(expected) && fixedness(subject) < 3);
    if (isChoice) return [{ ...matcher, relation: negated ? 'other' : 'either', subject, args }];
    return [{ relation: 'contains', name: 'contain', negated, subject: expected, args: [subject] }];
  }
  // `expect([200, 404]).toContain(status)`
  if (relation === 'contains' && expected && subject.code.kind === 'list' && value === undefined && !negated)
    return [{ relation: 'either', name: 'in', negated, subject: expected, args: [subject] }];
  return [{ ...matcher, subject: relation === 'throws' ? actionOf(subject) : subject, args }];
}

/** The two sides of `abs(a - b)`. */
function differenceIn({ code, scope }: Term): Term[] | undefined {
  const inner = code.kind === 'call' && /^f?abs$/i.test(code.name) ? code.parts.at(-1) : undefined;
  const isDifference = inner?.kind === 'operation' && inner.operator === '-' && inner.parts.length === 2;
  return isDifference ? inner.parts.map((part) => ({ code: part, scope })) : undefined;
}

/** `all(ok(x) for x in items)` and `items.some((x) => ok(x))` claim something of each item, or of any. */
function claimsOfItems(call: Call, scope: Scope, depth: number): Claim[] | undefined {
  const [, forAny] = /^(?:all|every|all_?match|(any|some|any_?match))\??$/i.exec(call.name) ?? [undefined, null];
  const [last] = call.args;
  const body = last?.kind === 'loop' ? last.body : isFunction(last) ? statementsOf(last.body()).at(-1) : undefined;
  if (forAny === null || !last || !body) return undefined;
  if (!forAny && neverRuns(last.kind === 'loop' ? last : { ...call, over: call.target }, scope))
    return claimsOfCondition({ code: { ...call, kind: 'literal', parts: [], value: true }, scope }, true);
  const inside = new Scope(body, scope, new Map(isFunction(last) ? last.params.map((name) => [name, undefined]) : []));
  const condition = { code: body.kind === 'return' ? (body.parts[0] ?? body) : body, scope: inside };
  return claimsOfCondition(condition, true, depth + 1).map((claim) => ({ ...claim, forAny: Boolean(forAny) }));
}

/** What `() => total(-1)` does. */
function actionOf(term: Term): Term {
  const { code, scope } = follow(term);
  const last = isFunction(code) ? statementsOf(code.body()).at(-1) : undefined;
  return last ? { code: last, scope } : term;
}

/** The claims that hold when a condition is `wanted`. */
export function claimsOfCondition(term: Term, wanted: boolean, depth = 0): Claim[] {
  const followed = follow(term, true);
  const { code, scope } = followed.code.kind === 'operation' ? followed : term;
  const inner = (part: Code): Term => ({ code: part, scope });
  const plain: Claim = { relation: 'true', name: 'truthy', negated: !wanted, subject: term, args: [] };
  if (depth > MAX_DEPTH) return [plain];
  // `assert False` and `expect(true).toBe(false)` mark a line that must not be reached.
  if (code.kind === 'literal' && code.value === !wanted)
    return [{ ...plain, relation: 'other', name: 'fail', negated: false }];

  if (code.kind === 'operation') {
    const { operator, parts } = code;
    if (operator === '!') return claimsOfCondition(inner(parts[0] as Code), !wanted, depth + 1);
    if (operator === '&&' || operator === '||') {
      const claims = parts.flatMap((part) => claimsOfCondition(inner(part), wanted, depth + 1));
      if ((operator === '&&') === wanted) return claims;
      const choices = claims.flatMap((claim) => claim.choices ?? claim);
      return [
        { relation: 'either', name: 'either', negated: false, subject: choices[0]?.subject ?? term, args: [], choices },
      ];
    }
    const [relation, negated, name] = COMPARISONS[operator] ?? [];
    if (relation && name) return claimsOfPair({ relation, name, negated: negated === wanted }, parts.map(inner));
  }
  if (code.kind === 'call') {
    const ofItems = wanted ? claimsOfItems(code, scope, depth) : undefined;
    if (ofItems) return ofItems;
    const matcher = (code.source.path.endsWith('.rs') && RUST_PREDICATES.get(code.name)) || matcherOf([code.name]);
    // The target of `strings.Contains(a, b)` is a package, and that of `a.includes(b)` is the subject.
    const operands = code.target && code.args.length < 2 ? [code.target, ...code.args] : code.args;
    const isPredicate =
      !['other', 'true', 'false', 'in', 'length'].includes(matcher.relation) &&
      !/^(any|some|called_\w+)$/i.test(code.name);
    if (isPredicate && operands.length)
      return claimsOfPair({ ...matcher, negated: matcher.negated === wanted }, operands.map(inner));
  }
  return [plain];
}
