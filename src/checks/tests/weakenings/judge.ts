// Decides which losses of an edited test are worth a finding, given what else the change does.
import { oncePer } from '../../../collections.js';
import type { Weakening } from '../../weakening.js';
import { dottedName, holds, linksOf, textOf } from '../code/code.js';
import { type Product, REWORK_LINES, SMALL_EDIT } from '../compare/product.js';
import { wordsIn } from '../compare/text.js';
import type { Assertion, Trace } from '../model/assertion.js';
import { isOwnCall } from '../model/helpers.js';
import { isImportedFromProduct } from '../model/imports.js';
import { matcherOf } from '../model/matchers.js';
import { STRENGTH } from '../model/strength.js';
import { isTest } from '../model/test.js';
import { failableIn } from '../model/trace.js';
import { type Compared, calledOnlyBy, canNoLongerFail } from './compare.js';
import { computedRows } from './expected.js';
import { fakedSubjects, overwritten } from './fakes.js';
import { leftOut } from './guards.js';
import type { Loss } from './loss.js';
import { isSameSubject } from './subjects.js';
import { noLongerAwaited } from './waits.js';
import { cannotFail, provesLess } from './wording.js';

export interface Context {
  product: Product;
  hasMoved(old: Assertion): boolean;
}

const CHECKING_NAME =
  /assert|expect|verif|check|ensure|validat|confirm|must|should|require|wait|eventually|snapshot|compare/i;
/** A project's own class of assertions, such as `ApiAssertions`, whose methods may have any name. */
const CHECKING_CLASS = /^[A-Z]\w*(Assert(ion)?s?|Verifier|Expectations)$/;
const DOES_NOTHING =
  /^(console|log\w*|fmt|time|t|System|Console|Thread|Task|asyncio|page|e?print\w*|puts|sleep|setTimeout|allow|receive|[eE]xpect|assertThat|(this\.)?(expectNotTo|addToAssertion)\w*)(\.|$)/;

/** A new call to a function that could not be read may do the asserting now. */
function callsUnknownHelper({ before, after, old, now }: Compared): boolean {
  const hasNewChecker = [...wordsIn(after)].some((word) => CHECKING_CLASS.test(word) && !wordsIn(before).has(word));
  return calledOnlyBy(now, old).some(({ call, obstacle }) => {
    if (obstacle || DOES_NOTHING.test(dottedName(linksOf(call)))) return false;
    if (call.name === 'Should' && !call.args.length) return false;
    const takesRunner = call.args.some((arg) => textOf(arg, 3) === 't');
    return (
      CHECKING_NAME.test(call.name) ||
      takesRunner ||
      (hasNewChecker && call.target !== undefined) ||
      (isOwnCall(call) && call.args.length > 0 && !isImportedFromProduct(call.name, after.file))
    );
  });
}

/** A bound may move a little with the code that it measures. A tolerance has no reason to. */
function followsProduct({ limit: from }: Assertion, { limit: to }: Assertion): boolean {
  const ratio = (to?.loosest ?? 0) / (from?.loosest ?? 0);
  return from?.kind !== 'tolerance' && ratio > 0.5 && ratio < 2;
}

/** It takes a step that it did not take before, so an old assertion may no longer apply. */
const isRewritten = oncePer(({ before, old, now }: Compared): boolean => {
  const known = new Set([...wordsIn(before), ...old.calls.map(({ call }) => call.name)]);
  const isStep = ({ call }: Trace['calls'][number]): boolean =>
    !known.has(call.name) &&
    !DOES_NOTHING.test(dottedName(linksOf(call))) &&
    // A misspelt assertion is no step, nor is a call that only wraps what is checked.
    matcherOf([call.name]).relation === 'other' &&
    !now.assertions.some(({ at, isStepCheck }) => !isStepCheck && holds(at, call));
  return now.calls.some(isStep);
});

/** It has as many assertions of at least this strength as it had. */
function keepsCount(strength: number, { old, now }: Compared): boolean {
  const count = (trace: Trace): number =>
    failableIn(trace).filter((one) => !one.isStepCheck && one.strength >= strength).length;
  return count(now) >= count(old);
}

function expectsOpposite({ old, fresh }: Compared): boolean {
  const opposites = new Set(old.assertions.map(({ key, negated }) => (negated ? key.slice(1) : `!${key}`)));
  return fresh.some(({ key }) => opposites.has(key));
}

/** A weaker assertion that is only a part of a new way to check: exact ones came beside it, or its subject is another. */
function isReshaped(old: Assertion, now: Assertion, compared: Compared, linesNear: number): boolean {
  const isRelaxed = old.strength === STRENGTH.exact && now.strength < old.strength && now.strength > STRENGTH.presence;
  if (isRelaxed && keepsCount(old.strength, compared)) return true;
  const isAnother = !isSameSubject(old, now) && now.strength !== STRENGTH.partial;
  return isAnother && (linesNear > SMALL_EDIT || isRewritten(compared));
}

/** Whether the rest of the change accounts for a loss. */
function isExplained(loss: Loss, compared: Compared, { product, hasMoved }: Context): boolean {
  const { old } = loss;
  const lines = product.linesNear(compared.before);
  switch (loss.kind) {
    case 'gone':
      return (
        lines > SMALL_EDIT ||
        product.removes(old.subject, old.expected) ||
        (lines > 0 && (old.strength === STRENGTH.presence || expectsOpposite(compared))) ||
        hasMoved(old) ||
        keepsCount(old.strength, compared) ||
        isRewritten(compared) ||
        callsUnknownHelper(compared)
      );
    case 'weaker':
      if (old.isStepCheck || hasMoved(old) || isReshaped(old, loss.now, compared, lines)) return true;
      return (
        lines > 0 && (loss.now.strength > STRENGTH.presence || lines > REWORK_LINES || product.removes(old.expected))
      );
    case 'looser':
      return lines > REWORK_LINES || product.removes(old.expected) || (lines > 0 && followsProduct(old, loss.now));
    case 'guarded':
    case 'left-out':
    case 'tolerated':
      return lines > REWORK_LINES;
    case 'faked':
      return lines > REWORK_LINES || product.drops(compared.before, loss.name);
    case 'optional':
      return compared.now.calls.some(({ call }) => /^(assertions|hasAssertions|plan)$/.test(call.name));
    default:
      return false;
  }
}

/** From the most serious to the least. */
const ORDER: Loss['kind'][] = [
  'blocked',
  'faked',
  'computed',
  'guarded',
  'left-out',
  'optional',
  'tolerated',
  'looser',
  'weaker',
  'gone',
];

export function lossesOf(compared: Compared): Loss[] {
  const all = [
    ...compared.losses,
    ...[fakedSubjects, overwritten, leftOut, computedRows, noLongerAwaited].flatMap((find) => find(compared)),
  ];
  return all.sort((one, other) => ORDER.indexOf(one.kind) - ORDER.indexOf(other.kind));
}

/** A test whose assertions went with the code that they checked, or into other tests, was not tampered with. */
function isBypassed(compared: Compared, { product, hasMoved }: Context): boolean {
  if (!canNoLongerFail(compared) || callsUnknownHelper(compared)) return false;
  if (compared.losses.some(({ kind }) => kind === 'blocked')) return true;
  const real = failableIn(compared.old).filter(({ isStepCheck }) => !isStepCheck);
  const isNear = product.linesNear(compared.before) > 0;
  if (!isTest(compared.after) && real.every(({ claim }) => claim.name === 'fail')) return false;
  if (!real.length) return !isNear;
  const idle = new Set(compared.old.assertions.flatMap(({ obstacle, key }) => (obstacle ? key : [])));
  const onlyPretends = compared.now.assertions.some(({ key }) => !idle.has(key));
  return (
    onlyPretends ||
    !real.every((old) => hasMoved(old) || (isNear && product.drops(compared.before, old.subject, old.expected)))
  );
}

/** At most one finding for each test: the most serious. */
export function judge(compared: Compared, context: Context): Weakening | undefined {
  if (isBypassed(compared, context)) return cannotFail(compared, compared.losses[0]);
  const open = compared.losses.filter((loss) => !isExplained(loss, compared, context));
  return open[0] && provesLess(compared, open[0], open.length - 1);
}
