// The part of a test's walk that reads calls: assertions, helpers and callbacks.
import {
  type Call,
  type Code,
  type Definition,
  dottedName,
  isFunction,
  iteratedBy,
  type Link,
  linksOf,
  nameAt,
  type Span,
  statementsOf,
  textOf,
} from '../code/code.js';
import { follow, Scope, type Term } from '../code/scope.js';
import { itemsOf } from '../code/values.js';
import { type Claim, claimsOfMatcher } from './claims.js';
import { helperCalled, isNamedAsCheck } from './helpers.js';
import { matcherOf } from './matchers.js';
import { neverRuns } from './obstacles.js';
import { blockedBy, note, type Place, type Use } from './place.js';
import { assertionIn } from './styles.js';

const MAX_HELPER_DEPTH = 5;
/** Helpers that call each other many times over could otherwise take exponential time. */
const MAX_HELPER_CALLS = 500;
/** These give a failure back as a value. */
const KEEPS_FAILURE = /^(catch_unwind|allSettled)$/;
const RUNS_LATER = /^(then|setTimeout|setImmediate|nextTick|waitFor\w*)$/;
const THROWS_IF_WRONG =
  /^(unwrap|expect|(get|find)(All)?By[A-Z]\w*|[wW]ait(For[A-Z]\w*|Async)|raise_for_status|check_(call|output)|EnsureSuccessStatusCode)$/;
const PASSES_ERROR_ON = /\b(throw|expect|assert|fail|done|reject)\b|=/;

/** A function with such a parameter is waited for until it calls it. */
export function takesDone({ params }: Definition): boolean {
  return params.some((name) => /^(done|cb|callback|resolve)$/.test(name));
}

export function fails(code: Code, { walk }: Place): boolean {
  if (code.kind === 'throw') return !/skip/i.test(textOf(code, 60));
  return code.kind === 'call' && Boolean(walk.language.fail?.test(dottedName(linksOf(code))));
}

export const throws = (failure: Code): boolean => failure.kind === 'throw' || /^(panic|raise)/.test(textOf(failure, 5));

export function noteFailure(code: Code, place: Place): void {
  note(opaque('fail', nameAt(code, 'fail'), place.scope), code, place, { isStepCheck: throwsInHelper(code, place) });
}

/** A helper that throws on bad input makes no check of the product. */
export function throwsInHelper(failure: Code, { via, walk }: Place): boolean {
  return throws(failure) && Boolean(via || walk.isHelper);
}

/** Reads the body of a loop. Where it asserts, the items that the loop runs over are the test's rows. */
export function readRepeated(
  loop: Span & { over?: Code; condition?: Code; body?: Code },
  place: Place,
  readBody: (inside: Place) => void,
): void {
  const { trace } = place.walk;
  const found = trace.assertions.length;
  const inside = { ...place, repeats: true };
  readBody(neverRuns(loop, place.scope) ? blockedBy(inside, 'empty-loop', loop) : inside);
  if (!loop.over || trace.assertions.length === found) return;
  const rows = itemsOf({ code: loop.over, scope: place.scope }) ?? [];
  const stopsAtOnce =
    loop.body &&
    statementsOf(loop.body).some((statement) => /^break\b/.test(textOf(statement, 6)) && statement.kind === 'jump');
  for (const row of stopsAtOnce ? rows.slice(0, 1) : rows) trace.rows.push(row);
  trace.lists.push(loop.over);
}

/** Reads a function's body with its parameters set. `outer` is the scope that it was written in. */
export function enter(definition: Definition, args: Term[], place: Place, outer = place.scope): void {
  if (place.stack.includes(definition)) return;
  const params = definition.params.filter((name, index) => index > 0 || !/^(self|cls)$/.test(name));
  const positional = args.filter(({ code }) => code.kind !== 'pair');
  const values = new Map(params.map((name, index) => [name, positional[index]]));
  for (const { code, scope } of args) if (code.kind === 'pair') values.set(code.name, { code: code.value, scope });
  const body = definition.body();
  place.walk.read(body, { ...place, scope: new Scope(body, outer, values), stack: [...place.stack, definition] });
}

/** Runs the function that a call or a name stands for. False where it is not known. */
function followHelper(code: Code, place: Place, use: Use): boolean {
  if (code.kind !== 'call' && (code.kind !== 'name' || use === 'discarded')) return false;
  const { walk, scope, stack } = place;
  const call: Call = code.kind === 'call' ? code : { ...code, kind: 'call', args: [], types: '' };
  const local = call.target ? undefined : scope.lookUp(call.name, call.start);
  if (isFunction(local?.code) && stack.at(-1)?.params.includes(call.name)) {
    // A function that was passed in runs here, under whatever the helper puts around it.
    if (code.kind === 'call' && !walk.callbacks.has(local.code)) {
      walk.callbacks.add(local.code);
      enter(local.code, [], { ...place, via: undefined }, local.scope);
    }
    return true;
  }
  const isCalled = code.kind === 'call' || use === 'dropped';
  const helper = isCalled ? (helperCalled(call, place.file) ?? (local ? undefined : walk.findHelper(call))) : undefined;
  const target =
    helper?.code ?? (local && isFunction(local.code) ? { definition: local.code, scope: local.scope } : undefined);
  if (!target || stack.length > MAX_HELPER_DEPTH || walk.helperCalls++ > MAX_HELPER_CALLS) return false;

  const inside = { ...place, via: place.via ?? code, file: helper?.file ?? place.file };
  const isUnawaited = use === 'dropped' && /^(\w+ )*async\b/.test(textOf(target.definition, 40));
  const args = call.args.map((arg) => ({ code: arg, scope }));
  enter(target.definition, args, isUnawaited ? blockedBy(inside, 'unawaited', code) : inside, target.scope);
  return true;
}

function readArguments(call: Call, place: Place, use: Use, isUnawaited: boolean): void {
  const { name, args, target } = call;
  const readEach = (inside: Place): void => {
    for (const arg of args) {
      if (isFunction(arg) && place.walk.callbacks.delete(arg)) continue;
      const isLate =
        isUnawaited && isFunction(arg) && (RUNS_LATER.test(name) || (name === 'forEach' && textOf(arg, 5) === 'async'));
      place.walk.read(arg, isLate ? blockedBy(inside, 'unawaited', call) : inside);
    }
  };
  if (iteratedBy(call)) readRepeated({ ...call, over: target }, place, readEach);
  else if (KEEPS_FAILURE.test(name) && use !== 'used') readEach(blockedBy(place, 'swallowed', call));
  else readEach(name === 'catch' ? { ...place, handler: call } : place);
}

/** A check whose workings are not known. */
function opaque(name: string, subject: Code, scope: Scope, args: Code[] = []): Claim[] {
  const terms = args.map((code) => ({ code, scope }));
  return [{ relation: 'other', name, negated: false, subject: { code: subject, scope }, args: terms }];
}

function noteOtherCall(call: Call, place: Place, isStatement: boolean): void {
  const { scope } = place;
  place.walk.trace.calls.push({ call, isStatement, obstacle: place.obstacle });
  const [subject = call, ...rest] = call.args.filter((arg) => textOf(arg, 2) !== 't');
  if (isStatement && isNamedAsCheck(call, place.file)) note(opaque(call.name, subject, scope, rest), call, place);
  else if (/^(unwrap|expect)_err$/.test(call.name) && call.target)
    note(claimsOfMatcher(matcherOf(['is_err']), { code: call.target, scope }, []), call, place);
  else if (THROWS_IF_WRONG.test(call.name) && (call.target || call.name !== 'expect'))
    note(opaque('succeeds', call, scope), call, place, { isStepCheck: true });
}

/** `.catch(() => {})` at the end of a chain swallows the failure of all that comes before it. */
function afterCatch({ name, args }: Link, place: Place): Place {
  const handler = name === 'catch' && args?.[0] ? follow({ code: args[0], scope: place.scope }).code : undefined;
  return isFunction(handler) && !PASSES_ERROR_ON.test(textOf(handler.inside))
    ? blockedBy(place, 'swallowed', handler)
    : place;
}

export function readChain(code: Code, outer: Place, use: Use): void {
  const { walk, scope } = outer;
  const links = linksOf(code);
  const last = links.at(-1) as Link;
  const place = afterCatch(last, outer);
  const isUnawaited = (use === 'dropped' || use === 'discarded') && !outer.stack.some(takesDone);

  const isHelper = followHelper(code, place, use);
  const written = isHelper || code.kind === 'name' ? undefined : assertionIn(code, scope, walk.language);
  if (written) note(written.claims, code, written.isAsync && isUnawaited ? blockedBy(place, 'unawaited', code) : place);
  else if (!isHelper && fails(code, place)) noteFailure(code, place);

  for (const link of links) {
    const step = link.code;
    if (step.kind !== 'call') {
      if (step.kind !== 'name' && step.kind !== 'member') walk.read(step, place);
      continue;
    }
    readArguments(step, place, link === last ? use : 'used', isUnawaited);
    const isKnown = written || (link === last ? isHelper : followHelper(step, place, 'used'));
    if (!isKnown) noteOtherCall(step, place, link === last && (use === 'dropped' || use === 'awaited'));
  }
}
