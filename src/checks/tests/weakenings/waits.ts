// Whether a callback or a goroutine runs late does not show in one version of a test. That it was waited for does.
import { holds, isFunction, iteratedBy, type Span, textOf, visit } from '../code/code.js';
import { withoutComments } from '../compare/text.js';
import type { Trace } from '../model/assertion.js';
import { takesDone } from '../model/calls.js';
import type { Unit } from '../model/test.js';
import { failableIn } from '../model/trace.js';
import type { Compared } from './compare.js';
import type { Loss } from './loss.js';

const WAITS_IN_SCRIPT = /\b(await|return|Promise|assertions|hasAssertions|plan)\b|Timers|\.tick\(/;
const WAITS_IN_GO = /[wW]ait|Eventually|Sleep|[=(\t ]<-\w|\bselect\b|\brange\b/;

const codeOf = (span: Span): string => withoutComments(textOf(span));

function goroutinesIn({ code }: Unit): Span[] {
  const found: Span[] = [];
  if (code) visit(code.definition.body(), (part) => textOf(part, 8) === 'go func(' && found.push(part));
  return found;
}

function callbacksIn({ calls }: Trace): Span[] {
  return calls.flatMap(({ call }) => (iteratedBy(call) ? [] : call.args.filter(isFunction)));
}

/** The code that the test waited for, and now leaves to itself. */
function abandoned({ before, after, now }: Compared): Span[] {
  if (after.file.languageName === 'Go') {
    const isAwaited = (unit: Unit, { end }: Span): boolean =>
      WAITS_IN_GO.test(codeOf({ ...unit.inside, start: end })) || /defer .*Wait|Cleanup/.test(codeOf(unit.inside));
    const wereAwaited = goroutinesIn(before).every((goroutine) => isAwaited(before, goroutine));
    return wereAwaited ? goroutinesIn(after).filter((goroutine) => !isAwaited(after, goroutine)) : [];
  }
  const [took, takes] = [before, after].map(({ code }) => code && takesDone(code.definition));
  return took && !takes && !WAITS_IN_SCRIPT.test(codeOf(after.inside)) ? callbacksIn(now) : [];
}

export function noLongerAwaited(compared: Compared): Loss[] {
  const spans = abandoned(compared);
  const old = new Map(spans.length ? failableIn(compared.old).map((one) => [one.key, one]) : []);
  return failableIn(compared.now).flatMap(({ key, at, via }): Loss[] => {
    const [was, late] = [old.get(key), spans.find((span) => holds(span, via ?? at))];
    return was && late ? [{ kind: 'blocked', old: was, obstacle: { reason: 'unawaited', at: late } }] : [];
  });
}
