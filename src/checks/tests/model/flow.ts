// Walks a test's statements as they would run, and notes each assertion with what stands in its way.
import {
  type Branch,
  type Code,
  isFunction,
  type Loop,
  type Operation,
  statementsOf,
  type Try,
  textOf,
} from '../code/code.js';
import type { Term } from '../code/scope.js';
import { truthOf } from '../code/values.js';
import { enter, fails, noteFailure, readChain, readRepeated, throws, throwsInHelper } from './calls.js';
import { claimsOfCondition } from './claims.js';
import { endsRun, swallows } from './obstacles.js';
import { blockedBy, note, type Place, type Use } from './place.js';
import { STRENGTH } from './strength.js';
import { assertionIn } from './styles.js';

/** Holds only where someone sets a variable in the environment. */
const OPT_IN =
  /^(process\.env\.\w+|(os\.(environ\.get|[gG]etenv)|getenv)\([^()]*\)|ENV\[[^\]]*\])( *(===? *['"](1|true)['"]|!= *""))?$/;
const MAX_GUARDS = 12;
const SKIP_CALL = /^(raise |throw new )?[\w.$>-]*skip/i;
const SKIPS_ON_CONDITION = /^(assume(True|False|That|NotNull)?|skip|Skip(When|Unless))$/;

function guardedBy(condition: Term, place: Place): Place {
  return { ...place, guards: [...place.guards.slice(-MAX_GUARDS), condition] };
}

function readAll(statements: Code[], place: Place): Place {
  return statements.reduce((at, statement) => read(statement, at, 'dropped'), place);
}

/** `if (got != want) { fail() }` asserts the opposite of its condition. Any other branch guards what is in it. */
function readBranch(code: Branch, place: Place): Place {
  const condition = { code: code.condition, scope: place.scope };
  const known = truthOf(condition);
  const truth = known ?? truthOf(condition, { inCi: true });
  const reason = known === undefined ? 'not-in-ci' : 'unreachable';
  const guarded = guardedBy(condition, place);
  read(code.condition, place);

  const readSide = (statements: Code[], runsIf: boolean): Place | undefined => {
    const failure = statements.find((statement) => fails(statement, place));
    if (failure) {
      const isStepCheck = throwsInHelper(failure, place);
      // A mock that throws on cue is no check at all.
      if (!throws(failure) || isStepCheck || place.stack.length === 1 || place.repeats)
        note(claimsOfCondition(condition, !runsIf), code.condition, place, isStepCheck ? { isStepCheck } : {});
      return undefined;
    }
    if (truth !== undefined) {
      const end = readAll(statements, truth === runsIf ? place : blockedBy(place, reason, code.condition));
      return truth === runsIf ? end : undefined;
    }
    const isOptIn = runsIf && !code.no && OPT_IN.test(textOf(code.condition, 200));
    const leaves =
      readAll(statements, isOptIn ? { ...guarded, skippedBy: code.condition } : guarded).obstacle !== guarded.obstacle;
    return leaves || statements.some((statement) => SKIP_CALL.test(textOf(statement, 40))) ? guarded : undefined;
  };
  const [afterYes, afterNo] = [
    readSide(statementsOf(code.yes), true),
    readSide(code.no ? statementsOf(code.no) : [], false),
  ];
  return afterYes ?? afterNo ?? place;
}

/** As a statement, `a && b` is `if (a) b`. */
function readOperation(code: Operation, place: Place, use: Use): Place {
  const [condition, then] = code.parts;
  if (use === 'dropped' && condition && then && (code.operator === '&&' || code.operator === '||')) {
    const nothing: Code = { ...code, kind: 'block', parts: [] };
    const [yes, no] = code.operator === '&&' ? [then, nothing] : [nothing, then];
    return readBranch({ ...code, kind: 'if', condition, yes, no }, place);
  }
  for (const part of code.parts) read(part, place, code.operator === 'void' ? 'discarded' : 'used');
  return place;
}

function readLoop(code: Loop, place: Place): void {
  for (const part of code.parts) if (part !== code.body) read(part, place);
  readRepeated(code, place, (inside) => read(code.body, inside, 'dropped'));
}

function readTry(code: Try, place: Place): void {
  const { trace, language } = place.walk;
  const found = trace.assertions.length;
  const quiet = code.handlers.filter((handler) => {
    const before = trace.assertions.length;
    read(handler.body, { ...place, handler }, 'dropped');
    // That a caught error is there says nothing about it.
    const asserts = trace.assertions.slice(before).some(({ strength }) => strength > STRENGTH.presence);
    return !asserts && swallows(handler, code, place.scope, place.repeats);
  });
  const inHandlers = trace.assertions.splice(found);
  const swallower = quiet.find(({ caught }) => language.catchesFailure?.test(caught.trim()));
  // A handler may skip the test for what a machine lacks.
  const skippedBy =
    place.skippedBy ?? quiet.find((handler) => !/skip|assume|ImportError|ModuleNotFound/i.test(textOf(handler, 500)));
  const isExpected = statementsOf(code.body)
    .flatMap(statementsOf)
    .some((statement) => fails(statement, place));
  const inside = isExpected ? place : { ...place, skippedBy };
  read(code.body, swallower ? blockedBy(place, 'swallowed', swallower) : inside, 'dropped');
  for (const assertion of inHandlers) trace.assertions.push(assertion);
  readAll(code.after, place);
}

/** Python's `with pytest.raises(…):` asserts on its body, and `with suppress(…):` may swallow its failure. */
function readWith(code: Code, place: Place): Place {
  const { language } = place.walk;
  const body = code.parts.at(-1) as Code;
  const subject = { code: statementsOf(body).at(-1) ?? body, scope: place.scope };
  let inside = place;
  for (const item of code.parts.slice(0, -1)) {
    const claims = assertionIn(item, place.scope, language)?.claims.map((claim) => ({ ...claim, subject }));
    if (claims) note(claims, item, place);
    else read(item, place);
    const catches = item.kind === 'call' && /^(suppress|raises|assertRaises)$/.test(item.name);
    if (catches && language.catchesFailure?.test(textOf(item))) inside = blockedBy(place, 'swallowed', item);
  }
  const end = read(body, inside, 'dropped');
  return inside === place ? end : place;
}

export function read(code: Code, place: Place, use: Use = 'used'): Place {
  switch (code.kind) {
    case 'block':
    case 'case': {
      const end = readAll(code.parts, place);
      return code.kind === 'block' ? end : place;
    }
    case 'if':
      return readBranch(code, place);
    case 'with':
      return readWith(code, place);
    case 'loop':
      readLoop(code, place);
      break;
    case 'try':
      readTry(code, place);
      break;
    // A function that has a name runs where the name is used.
    case 'function':
      if (!code.name) enter(code, [], place);
      break;
    case 'assignment':
      if (code.target.kind === 'member') place.walk.trace.writes.push(code);
      if (!isFunction(code.value) || code.target.kind !== 'name')
        read(code.value, place, code.target === code.value || textOf(code.target, 2) === '_' ? 'discarded' : 'used');
      break;
    case 'throw':
      if (/^\w+ (new )?AssertionError\b/.test(textOf(code, 30))) noteFailure(code, place);
      for (const part of code.parts) read(part, place);
      break;
    case 'return':
      for (const part of code.parts)
        read(part, place, place.stack.length === 1 && !place.walk.isHelper ? 'awaited' : 'used');
      break;
    case 'operation':
      return readOperation(code, place, use);
    case 'name':
    case 'member':
    case 'call':
      readChain(code, place, use);
      if (use === 'dropped' && code.kind === 'call' && code.args[0] && SKIPS_ON_CONDITION.test(code.name))
        return guardedBy({ code: code.args[0], scope: place.scope }, place);
      break;
    default:
      for (const part of code.parts)
        read(part, place, code.kind === 'await' && (use === 'dropped' || use === 'awaited') ? 'awaited' : 'used');
  }
  return use === 'dropped' && endsRun(code) ? blockedBy(place, 'returns', code) : place;
}
