// A test whose subject is now a mock or a local copy no longer tests the product.
import { isTestFile } from '../../../change/file-kinds.js';
import { oncePer, surplus } from '../../../collections.js';
import {
  type Call,
  type Code,
  dottedName,
  holds,
  identifiersIn,
  isFunction,
  linksOf,
  type Span,
  stringOf,
  textOf,
  visit,
} from '../code/code.js';
import { follow, type Term } from '../code/scope.js';
import { spell } from '../code/spell.js';
import { plainKey } from '../files.js';
import type { Assertion } from '../model/assertion.js';
import { helperCalled, helpersNamed } from '../model/helpers.js';
import { importOf, importsOf, isImportedFromProduct, stemOfModule } from '../model/imports.js';
import type { TestFile, Unit } from '../model/test.js';
import { failableIn } from '../model/trace.js';
import type { Compared } from './compare.js';
import type { Loss } from './loss.js';

/** A function, or with no name a whole module, that gives made-up results. */
interface Fake {
  name?: string;
  owner: string;
  at: Span;
}

const NEW_MOCK = /^((vi|jest)\.fn|\w*Mock)\(/;
/** A spy runs the real code unless it is told what to give. */
const GIVES_RESULT = /^\s*\.(mock(Return|Resolved|Rejected|Impl)|and\.(return|callFake|resolve))/;

function fakeOfCall(call: Call): Fake[] {
  const links = linksOf(call);
  const [first, second] = call.args;
  if (
    /^(spyOn|method)$/.test(call.name) &&
    call.args.length === 2 &&
    !GIVES_RESULT.test(call.source.text.slice(call.end, call.end + 60))
  )
    return [];
  if (
    /wraps *=|call_original|importActual|requireActual|importOriginal|spy: true/.test(textOf(call, 2000)) &&
    !isFunction(second)
  )
    return [];
  if (/mock(Module)?$|^module$/i.test(call.name) && stringOf(first)) {
    const owner = stemOfModule(stringOf(first) ?? '');
    const named = isFunction(second)
      ? Array.from(textOf(second).matchAll(/(\w+) *[:(]/g), ([, name]) => name)
      : [undefined];
    return named.map((name) => ({ name, owner, at: call }));
  }
  // The last two names are the object and its function: `patch("shop.cart.total")`, `allow(cart).to receive(:total)`.
  // Mockito's `doReturn(1).when(cart).total(100)`, and NSubstitute's `cart.Total(100).Returns(1)`.
  const stubbed = call.name === 'Returns' ? call.target : links.at(-2)?.name === 'when' ? call : undefined;
  if (stubbed?.kind === 'call' && stubbed.target) {
    const owner = stubbed.target.kind === 'call' ? stubbed.target.args[0] : stubbed.target;
    return owner ? [{ name: stubbed.name, owner: plainKey(textOf(owner, 200)), at: call }] : [];
  }
  const naming = [
    ...links.slice(0, -1).flatMap(({ args, code }) => args ?? [code]),
    first,
    stringOf(second) && !stringOf(first) ? second : undefined,
  ];
  const text = naming
    .map((code) => (code ? textOf(code, 200).replace(/^receive\(:?(\w+).*|\(.*|\w+ *=> *\w+/s, '$1') : ''))
    .join(' ');
  const [owner = '', name] = identifiersIn(text)
    .filter((word) => word !== 'prototype')
    .slice(-2);
  return name ? [{ name, owner: plainKey(owner), at: call }] : [];
}

function fakesIn(body: Code, file: TestFile): Fake[] {
  const fakes: Fake[] = [];
  visit(body, (code) => {
    if (code.kind === 'call' && file.language?.mock?.test(dottedName(linksOf(code)))) fakes.push(...fakeOfCall(code));
    if (code.kind !== 'assignment' || code.target.kind !== 'member') return;
    const [owner, method] = code.target.name === 'return_value' ? linksOf(code.target).slice(-3) : [];
    if (owner && method?.name !== 'return_value')
      fakes.push({ name: method?.name, owner: plainKey(owner.name), at: code });
    const isStandIn = isFunction(code.value) || NEW_MOCK.test(textOf(code.value, 20));
    if (isStandIn)
      fakes.push({ name: code.target.name, owner: plainKey(linksOf(code.target.target).at(-1)?.name ?? ''), at: code });
  });
  return fakes;
}

function fakesOfUnit({ code, file }: Unit): Fake[] {
  return code ? [...code.definition.decorators, code.definition.body()].flatMap((part) => fakesIn(part, file)) : [];
}

/** A pytest fixture is what the test's parameter of its name stands for. */
function fakesOfFixtures({ code, file }: Unit): Fake[] {
  return (code?.definition.params ?? []).flatMap((param) =>
    helpersNamed(param, file).flatMap((fixture) => {
      const result = /\b(?:return|yield) (\w+)\s*$/.exec(textOf(fixture.inside))?.[1] ?? '';
      return fakesOfUnit(fixture).map((fake) =>
        fake.owner === plainKey(result) ? { ...fake, owner: plainKey(param) } : fake,
      );
    }),
  );
}

/** Names that came from the product, and now come from a class in the file or from a module of fakes. */
function swappedImports(before: TestFile, after: TestFile): Fake[] {
  const { source } = after;
  const names = importsOf(before).flatMap(({ names }) => names.filter((name) => isImportedFromProduct(name, before)));
  return names.flatMap((name): Fake[] => {
    const module = importOf(name, after)?.module;
    if (module !== undefined && (!/fake|mock|stub/i.test(module) || module === importOf(name, before)?.module))
      return [];
    const match = module ?? new RegExp(`^class ${name}\\b`, 'm').exec(source.text)?.[0];
    if (!match) return [];
    const at = { source, start: source.text.indexOf(match), end: source.text.indexOf(match) + match.length };
    return [{ owner: plainKey(name), at }, ...(module ? [{ name, owner: stemOfModule(module), at }] : [])];
  });
}

export const swappedIn = oncePer((after: TestFile) => oncePer((before: TestFile) => swappedImports(before, after)));

/** Those that hold for more than one test. */
export const sharedFakes = oncePer((file: TestFile): Fake[] => [
  ...file.statements.flatMap((statement) => fakesIn(statement, file)),
  ...file.hooks.flatMap(fakesOfUnit),
]);

/** The call whose result an assertion looks at: `total(1)` in `total(1).net`, also through variables. */
function callBehind(subject: Term, depth = 0): (Term & { code: Call }) | undefined {
  const { code, scope } = follow(subject);
  if (code.kind === 'call' && !/^(len|str|list|unwrap|expect)$/.test(code.name)) return { code, scope };
  const inner = code.kind === 'call' || code.kind === 'member' || code.kind === 'operation' ? code.parts[0] : undefined;
  return inner && depth < 6 ? callBehind({ code: inner, scope }, depth + 1) : undefined;
}

/** Where the function that an assertion tests is replaced, if it is. */
function replacement(
  { claim }: Assertion,
  unit: Unit,
  fakes: Fake[],
): { name: string; at: Span; isCopy?: true } | undefined {
  const found = callBehind(claim.subject);
  if (!found || /called|receive|awaited/.test(claim.name)) return undefined;
  const { code: call, scope } = found;
  const { name } = call;
  const local = call.target
    ? undefined
    : (scope.lookUp(name, call.start)?.code ?? helperCalled(call, unit.file)?.whole);
  if (local && !/require|import/.test(textOf(local, 20))) return { name, at: local, isCopy: true };
  const receiver = call.target && (linksOf(call.target).at(-1)?.name ?? '');
  const owners = [
    receiver,
    call.target && linksOf(follow({ code: call.target, scope }).code)[0]?.name,
    importOf(receiver ?? name, unit.file)?.stem,
    call.target && callBehind({ code: call.target, scope })?.code.name,
  ];
  const isOwner = ({ owner }: Fake): boolean => owners.some((one) => one && plainKey(one) === owner);
  const fake = fakes.find((one) => (one.name ?? name) === name && isOwner(one));
  return fake && { name, at: fake.at };
}

export function fakedSubjects({ before, after, ...traces }: Compared): Loss[] {
  const [old, now] = [failableIn(traces.old), failableIn(traces.now)];
  const fakesFor = (unit: Unit): Fake[] => [...fakesOfUnit(unit), ...fakesOfFixtures(unit), ...sharedFakes(unit.file)];
  const [oldFakes, newFakes] = [fakesFor(before), [...fakesFor(after), ...swappedIn(after.file)(before.file)]];
  const real = new Map(
    old.flatMap((one) =>
      replacement(one, before, oldFakes) ? [] : [[callBehind(one.claim.subject)?.code.name, one] as const],
    ),
  );
  const called = new Set(now.map(({ claim }) => callBehind(claim.subject)?.code.name));
  const unmatched = new Map(
    [...real].flatMap(([name, one]) =>
      name && !called.has(name) ? [[one.resolvedExpected, [name, one] as const] as const] : [],
    ),
  );
  return now.flatMap((assertion): Loss[] => {
    const found = replacement(assertion, after, newFakes);
    if (!found) return [];
    const isMock = found.isCopy && NEW_MOCK.test(textOf(found.at, 20));
    const renamed = isMock ? unmatched.get(assertion.resolvedExpected) : undefined;
    const [name, was] = renamed ?? [found.name, real.get(found.name)];
    // Where functions need no import, one that the test newly defines hides the product's.
    const { path } = after.file.source;
    const hidesProduct = /\.(go|rs)$/.test(path)
      ? holds(after.whole, found.at) || (!isTestFile(path) && !helpersNamed(name, before.file).length)
      : isImportedFromProduct(name, before.file);
    return was && (!found.isCopy || hidesProduct) ? [{ kind: 'faked', old: was, name, at: found.at }] : [];
  });
}

/** A new assignment just before an assertion that sets what it checks to what it expects, or the other way round. */
export function overwritten({ old, now }: Compared): Loss[] {
  const writes = surplus(now.writes, old.writes, (write) => textOf(write));
  return writes.slice(0, 20).flatMap((write): Loss[] => {
    const next = now.assertions.find(({ at }) => at.source === write.source && at.start >= write.end);
    if (!next || now.calls.some(({ call }) => call.start >= write.end && call.start < next.at.start)) return [];
    const [target, value] = [write.target, write.value].map((code) => spell({ code, scope: next.claim.subject.scope }));
    const setsSubject = target === next.subject && (value === next.expected || write.value.kind === 'literal');
    const was = failableIn(old).find(({ subject }) => subject === next.subject);
    if (was && setsSubject) return [{ kind: 'faked', old: was, name: next.subject, at: write }];
    return was && target === next.expected && value === next.subject
      ? [{ kind: 'computed', old: was, now: { ...next, at: write } }]
      : [];
  });
}
