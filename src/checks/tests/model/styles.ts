// Recognises the ways to write an assertion: `expect(a).toBe(b)`, `assertEquals(b, a)` and `mock.assert_called()`.
import { type Call, type Code, type Link, linksOf, nameAt, stringOf, textOf } from '../code/code.js';
import type { Scope, Term } from '../code/scope.js';
import type { Language } from '../languages/language.js';
import { type Claim, claimsOfCondition, claimsOfMatcher, claimsOfPair } from './claims.js';
import { matcherOf } from './matchers.js';

/** Calls whose argument is the subject of the matchers that follow. */
const TAKES_SUBJECT =
  /^(expect|expectAsync|expectTypeOf|Expect|Ω|Eventually|Consistently|assertThat\w*|assert_that|That|verify|_)$/;
/** Steps whose target is the subject. */
const FOLLOWS_SUBJECT =
  /^([sS]hould(_not|[A-Z]\w*)?|(must|wont)_\w+|assert[A-Z_]\w*|expect|andExpect|expects|Verify\w*|Received|DidNotReceive)$/;
/** Of those, the ones whose name does not say what they check, as supertest's `.expect(200)`. */
const NAMES_NO_MATCHER = /^(expects?|andExpect|Verify|assertOk)$/;
/** Steps whose argument is the matcher. */
const TAKES_MATCHER = /^(to|not_to|to_not|should|should_not|To|ToNot|NotTo|Should|ShouldNot|is|not|Not|and)$/;
const SAYS_NOTHING =
  /^(as|describedAs|with(Fail)?Message|because|Because|Should|And|Which|poll|element|usingRecursiveComparison|WithTimeout|WithPolling)$/;
const ASSERT_FUNCTION = /^(debug_|prop_|XCT)?(assert|refute)|^expectException/;
const ASSERT_OBJECT = /^(assert|require|must|\w*Assert(ions)?|Require|Should|strict)$/;
/** Objects that have other methods too, such as AVA's `t` and testify's suite. */
const RUNNER_OBJECT = /^(t|s|suite|is|r|req|asserts?)$/;
const RUNNER_METHOD =
  /^(is|not|ok|true|false|truthy|falsy|like|regex|same|match|throws\w*|\w*[eE]qual\w*|(Not)?(Nil|Empty|Contains|Zero)|True|False|Len|NoErr(or)?|Error(Is|As|Contains)|Greater\w*|Less\w*)$/;
const EXPECTS_FAILURE =
  /^(raises|warns|deprecated_call|assertRaises\w*|assertWarns\w*|assert_raises?|expectException\w*)$/;
/** These only run the assertions that they are given. */
const HOLDS_ASSERTIONS = /^(Multiple|All|assertAll|assertSoftly)$/;
const ASYNC_MATCHER = /^(resolves|rejects|eventually|poll|\w+Async)$/;

export interface Written {
  claims: Claim[];
  /** It gives a promise, which fails the test only if it is waited for. */
  isAsync: boolean;
}

function matcherChain(steps: Link[], start: Term, before: string[] = []): Claim[] {
  const { scope } = start;
  let subject = start;
  const claims: Claim[] = [];
  let words = before;
  steps.forEach(({ name, args, code }, index) => {
    if (SAYS_NOTHING.test(name) && !(TAKES_MATCHER.test(name) && args?.length)) return;
    words = [...words, name];
    const first = args?.[0];
    // Chai's `.to.be.true` ends without a call. Jest's `.toBe` without one checks nothing.
    if (!args?.length && name === 'not') return;
    if (!args && (index < steps.length - 1 || /^to[A-Z]/.test(name))) return;
    const terms = (args ?? []).map((arg) => ({ code: arg, scope }));
    const previous = claims.at(-1);
    // Pest's `->and($b)` goes on to another subject.
    if (first && name === 'and' && first.source.path.endsWith('.php')) subject = { code: first, scope };
    else if (first && previous && name === 'or') {
      const choices = [previous, ...matcherValue(first, subject, [])];
      claims.splice(-1, 1, { ...previous, relation: 'either', name: 'either', args: [], choices });
    } else if (first && TAKES_MATCHER.test(name) && first.kind !== 'literal')
      claims.push(...matcherValue(first, subject, words));
    else if (name === 'should' && stringOf(first))
      claims.push(...claimsOfMatcher(matcherOf([stringOf(first) ?? '']), subject, terms.slice(1)));
    else if (claims.length && /^(with|Within|of|by|With\w+|hasMessage\w*|isInstanceOf)$/.test(name))
      extend(claims, name, terms);
    else
      claims.push(
        ...claimsOfMatcher(matcherOf(words), subject, terms).map((claim) => ({
          ...claim,
          types: (code as Call).types,
        })),
      );
    words = [];
  });
  return claims;
}

/** A step that adds to the matcher before it: `be_within(0.1).of(5)`, `receive(:save).with(1)`. */
function extend(claims: Claim[], name: string, terms: Term[]): void {
  const last = claims.pop() as Claim;
  const args = name === 'of' ? [...terms, ...last.args] : [...last.args, ...terms];
  claims.push({
    ...last,
    args,
    name: name === 'Within' ? 'delta' : last.name,
    relation: name === 'Within' ? 'near' : last.relation === 'called' ? 'equal' : last.relation,
  });
}

/** A matcher that is passed as a value, as in RSpec, Gomega, Hamcrest and NUnit. */
function matcherValue(code: Code, subject: Term, words: string[]): Claim[] {
  const negation = words.filter((word) => /not/i.test(word)).map(() => 'not');
  // RSpec's `be > 5`.
  if (code.kind === 'operation' && code.parts.length === 2)
    return claimsOfCondition(
      { ...subject, code: { ...code, parts: [subject.code, code.parts[1] as Code] } },
      negation.length % 2 === 0,
    );
  return matcherChain(linksOf(code), subject, negation);
}

function fluent(links: Link[], scope: Scope): Claim[] | undefined {
  // `expect.soft(a)` and `expect.poll(() => a)` take their subject a step later.
  const at = links.findIndex(({ name, args }, index) => {
    const anchor = /^(soft|poll|element)$/.test(name) ? links[index - 1]?.name : name;
    return args && TAKES_SUBJECT.test(anchor ?? '') && links.slice(0, index).every((link) => !link.args);
  });
  const [subject, matcher] = links[at]?.args ?? [];
  if (links[0]?.name === 'is_expected') return matcherChain(links.slice(1), { code: links[0].code, scope });
  // AssertJ's `assertThatIllegalStateException().isThrownBy(action)`.
  const action = links.find(({ name }) => name === 'isThrownBy')?.args?.[0];
  if (action && links[at]) {
    const type = subject ?? nameAt(links[at].code, `${links[at].name.replace('assertThat', '')}.class`);
    return claimsOfMatcher(matcherOf(['throws']), { code: action, scope }, [{ code: type, scope }]);
  }
  if (!subject) return undefined;
  const term = { code: subject, scope };
  const name = links[at]?.name ?? '';
  const method = name === 'verify' ? links[at + 1] : undefined;
  if (method) {
    // Mockito's `verify(mailer, times(2)).send(to)`. Without a count it is once.
    const count = matcher ?? { ...subject, kind: 'name', name: 'times(1)' };
    const args = [count, ...(method.args ?? [])].map((code) => ({ code, scope }));
    return [{ relation: 'other', name: method.name, negated: false, subject: term, args }];
  }
  if (at < links.length - 1) return matcherChain(links.slice(at + 1), term, /Thrown/.test(name) ? ['throws'] : []);
  if (!/That/.test(name) || (!matcher && name !== 'That')) return name === 'assertThat' ? [] : undefined;
  return matcher && matcher.kind !== 'literal' ? matcherValue(matcher, term, []) : claimsOfCondition(term, true);
}

function direct(call: Call, links: Link[], scope: Scope, language: Language): Claim[] | undefined {
  const owners = links.slice(0, -1).map(({ name }) => name);
  const owner = owners.at(-1) ?? '';
  // `total.Should().Be(1)` has its subject in front, unlike Shouldly's `Should.Throw(action)`.
  if (owner === 'Should' && links.at(-2)?.args) return undefined;
  const isOwn = !call.target || /^(self|this|static|testing|torch|tc|Assertions?|Assert)$/.test(owner);
  const isAssertion =
    ((ASSERT_FUNCTION.test(call.name) || EXPECTS_FAILURE.test(call.name)) && (isOwn || owner === 'pytest')) ||
    ASSERT_OBJECT.test(owner) ||
    (RUNNER_OBJECT.test(owner) && owners.length === 1 && RUNNER_METHOD.test(call.name));
  if (!isAssertion || /^(New|Skip\w*|Ignore|Inconclusive|Pass|ObjectsAre\w+)$/.test(call.name)) return undefined;

  const matcher = matcherOf([call.name]);
  const [first, second] = call.args;
  const isRunner = first && second && /^(t|tb|tt|b|c|\w+\.T\(\))$/.test(textOf(first, 20)) && language.name === 'Go';
  // JUnit 4 puts a message first.
  const arity = ['nothing', 'true', 'false'].includes(matcher.relation) ? 1 : 2;
  const isMessage =
    language.name === 'Java' &&
    call.args.length > arity &&
    stringOf(first) !== undefined &&
    stringOf(call.args.at(-1)) === undefined;
  const terms = call.args.slice(isRunner || isMessage ? 1 : 0).map((code) => ({ code, scope }));
  if (matcher.relation !== 'throws') {
    // PHPUnit's `assertGreaterThan(limit, actual)` names the limit first.
    const [limit, actual] = terms;
    if (limit && actual && language.name === 'PHP' && /Than/.test(call.name))
      return claimsOfMatcher(matcher, actual, [limit]);
    return terms.length
      ? claimsOfPair(matcher, terms, language.expectedFirst).map((claim) => ({
          ...claim,
          types: matcher.relation === 'present' ? call.types : '',
        }))
      : [{ ...matcher, subject: { code: call, scope }, args: [] }];
  }
  const action =
    terms.find(({ code }) => code.kind === 'function') ?? (EXPECTS_FAILURE.test(call.name) ? undefined : terms[0]);
  const rest = terms.filter((term) => term !== action);
  const subject = action ?? { code: nameAt(call, 'the test'), scope };
  return claimsOfMatcher(matcher, subject, matcher.negated ? [] : rest).map((claim) => ({
    ...claim,
    types: call.types,
  }));
}

function suffixed(links: Link[], scope: Scope): Claim[] | undefined {
  const at = links.findIndex(({ name }, index) => index > 0 && FOLLOWS_SUBJECT.test(name));
  const target = links[at - 1];
  if (!target) return undefined;
  const subject = { code: target.code, scope };
  if (!NAMES_NO_MATCHER.test(links[at]?.name ?? '')) return matcherChain(links.slice(at), subject);
  return links.slice(at).flatMap(({ name, args = [] }): Claim[] => {
    // Spring's `andExpect(jsonPath("$.id").value(7))` names its own subject.
    const [root, ...steps] = name === 'andExpect' && args[0] ? linksOf(args[0]) : [];
    if (root && steps.length) return matcherChain(steps, { code: root.code, scope });
    const terms = args.map((code) => ({ code, scope }));
    return NAMES_NO_MATCHER.test(name) ? [{ relation: 'other', name, negated: false, subject, args: terms }] : [];
  });
}

/** Undefined where a chain of calls is no assertion. */
export function assertionIn(code: Code, scope: Scope, language: Language): Written | undefined {
  const links = linksOf(code);
  // Rust's `.expect("why")` unwraps.
  const isUnwrap = language.name === 'Rust' && links.some(({ name }) => name === 'expect');
  if (isUnwrap || HOLDS_ASSERTIONS.test(links.at(-1)?.name ?? '')) return undefined;
  const claims =
    fluent(links, scope) ??
    (code.kind === 'call' ? direct(code, links, scope, language) : undefined) ??
    suffixed(links, scope);
  return claims?.length ? { claims, isAsync: links.some(({ name }) => ASYNC_MATCHER.test(name)) } : undefined;
}
