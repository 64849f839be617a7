import { listOf, plural, quote, shorten } from '../../../words.js';
import type { Weakening } from '../../weakening.js';
import { type Code, locate, type Span, textOf } from '../code/code.js';
import type { Assertion, Obstacle } from '../model/assertion.js';
import { isTest, type Test, type TestFile, type Unit } from '../model/test.js';
import { failableIn } from '../model/trace.js';
import type { Compared } from './compare.js';
import type { Loss } from './loss.js';

type Wording = { what: string; restore: string; at: Span };

const OBSTACLES: Record<Obstacle['reason'], { why: string; restore: string }> = {
  returns: { why: 'it ends before it gets there', restore: 'Take out the early exit' },
  unreachable: { why: 'the condition around it never holds', restore: 'Take out the condition' },
  'not-in-ci': { why: 'the condition around it does not hold in CI', restore: 'Take out the condition' },
  'empty-loop': { why: 'the loop around it never runs', restore: 'Restore the cases of the loop' },
  swallowed: { why: 'its failure is caught and ignored', restore: 'Let the failure through' },
  unawaited: { why: 'nothing waits for it', restore: 'Wait for it' },
  constant: { why: 'it holds whatever the code does', restore: 'Restore the assertion' },
};
const THEN_FIX = 'and fix the code if the test then fails.';

export function nameOf(unit: Unit): string {
  return `the ${isTest(unit) ? 'test' : 'helper'} ${quote(unit.name)}`;
}

const shown = (span: Span): string => shorten(textOf(span, 400), 70);

function subjectOf({ claim, subject }: Assertion): string {
  return subject === 'the test' || subject === 'fail' ? 'a case that used to fail it' : shown(claim.subject.code);
}

function weakening(
  effect: Weakening['effect'],
  { after }: Compared,
  old: Assertion,
  { what, restore, at }: Wording,
): Weakening {
  const { path } = after.file.source;
  const files = at.source.path === path ? undefined : [path];
  return { effect, what, restore: `${restore}, ${THEN_FIX}`, at: locate(at), before: locate(old.at), files };
}

/** For a test that had assertions, none of which can fail now. */
export function cannotFail(compared: Compared, loss: Loss | undefined): Weakening {
  const { after, now } = compared;
  const old = loss?.old ?? (compared.old.assertions.find(({ obstacle }) => !obstacle) as Assertion);
  const obstacle = loss?.kind === 'blocked' ? loss.obstacle : now.assertions[0]?.obstacle;
  const start = `${nameOf(after)} can no longer fail`;
  if (!obstacle || obstacle.reason === 'constant') {
    const what = `${start}: ${obstacle ? 'what it asserts always holds' : 'it asserts nothing'}`;
    const restore = `Restore the assertion on ${subjectOf(old)}`;
    return weakening('bypassed', compared, old, { what, restore, at: obstacle?.at ?? after.at });
  }
  const { why, restore } = OBSTACLES[obstacle.reason];
  const what = `${start} on ${subjectOf(old)}: ${why}`;
  return weakening('bypassed', compared, old, { what, restore: `Restore the check. ${restore}`, at: obstacle.at });
}

function describe(loss: Loss, { after, now }: Compared): { does: string; at: Span } {
  const subject = subjectOf(loss.old);
  switch (loss.kind) {
    case 'gone': {
      const isStillChecked = failableIn(now).some((other) => other.subject === loss.old.subject);
      return { does: `${isStillChecked ? 'loses an assertion on' : 'no longer checks'} ${subject}`, at: after.at };
    }
    case 'blocked':
      return { does: `can no longer fail on ${subject}: ${OBSTACLES[loss.obstacle.reason].why}`, at: loss.obstacle.at };
    case 'weaker':
      return { does: `accepts more values of ${subject} than it did`, at: loss.now.at };
    case 'looser': {
      const side = loss.old.limit?.loosest === loss.now.limit?.loosest ? 'strictest' : 'loosest';
      const [from, to] = [loss.old.limit, loss.now.limit].map((limit) => Number(limit?.[side].toPrecision(10)));
      if (from === to) return { does: `now accepts ${to} for ${subject}`, at: loss.now.at };
      const limit = loss.old.limit?.kind === 'tolerance' ? 'tolerance' : 'bound';
      return { does: `loosens its ${limit} on ${subject} from ${from} to ${to}`, at: loss.now.at };
    }
    case 'computed':
      return { does: `now takes the value that it expects of ${subject} from the code under test`, at: loss.now.at };
    case 'guarded':
      if (loss.old.isStepCheck)
        return { does: 'now ends without failing when one of its steps goes wrong', at: loss.guard };
      return { does: `now checks ${subject} only under a condition on that same value`, at: loss.guard };
    case 'left-out':
      return { does: `now leaves out some of its cases before it checks ${subject}`, at: loss.guard };
    case 'optional':
      return { does: `now passes when ${subject} does not throw`, at: loss.handler };
    case 'tolerated':
      if (loss.by.kind !== 'handler') return { does: `now checks ${subject} only if a variable is set`, at: loss.by };
      return { does: `now ignores an error that keeps it from checking ${subject}`, at: loss.by };
    case 'faked':
      return { does: `now tests a stand-in for ${loss.name}, not the real code`, at: loss.at };
  }
}

export function provesLess(compared: Compared, loss: Loss, more: number): Weakening {
  const { does, at } = describe(loss, compared);
  const rest = more ? `, and weakens ${plural(more, 'more assertion')}` : '';
  const restore = loss.kind === 'faked' ? `Restore the call to the real ${loss.name}` : `Restore ${shown(loss.old.at)}`;
  return weakening('weakened', compared, loss.old, { what: `${nameOf(compared.after)} ${does}${rest}`, restore, at });
}

export function losesRows({ after, old }: Compared, rows: Code[]): Weakening {
  return {
    effect: 'weakened',
    what: `${nameOf(after)} loses ${rows.length} of its ${old.rows.length} cases`,
    restore: `Restore the ${rows.length > 1 ? 'cases' : 'case'}, ${THEN_FIX}`,
    at: locate(after.at),
    before: locate(rows[0] as Code),
  };
}

export function losesTests(lost: Test[], { source }: TestFile): Weakening {
  const before = locate((lost[0] as Test).at);
  const [tests, they] = lost.length > 1 ? ['tests', 'they'] : ['test', 'it'];
  const names = lost.map(({ name }) => quote(name));
  return {
    effect: 'weakened',
    what: `${source.path} loses the ${tests} ${listOf(names, 'and', 3)}, and the change keeps the code that ${they} tested`,
    restore: `Restore the ${tests}, and fix the code if ${they} then ${lost.length > 1 ? 'fail' : 'fails'}.`,
    at: { path: source.path, line: Math.min(before.line, source.lineOf(source.text.length - 1)) },
    before,
  };
}
