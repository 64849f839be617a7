// Compares two conditions as they are written.
import { cached } from '../../collections.js';
import { countOf, quote } from '../../words.js';

/** The parts of a condition that say who may start a job, and from where. */
export const TRUST =
  /actor|\.login|association|fork|repository|full_name|github\.(ref|head_ref|base_ref)|label|branch|[._]tags?\b|CI_COMMIT_REF/i;
/** Comparing two conditions takes time that grows fast with their size. */
const MAX_TERMS = 100;
const STATUS = /!?\b(always|cancelled|failure|success)\(\)/g;
const EVENT = /github\.event_name([=!])='(\w+)'/g;

const tight = (condition: string): string => condition.replace(/\s+/g, '').toLowerCase();

/** The operands of the outermost `operator`, or the whole where it has none. The condition has no spaces. */
function operands(condition: string, operator: '&&' | '||'): string[] {
  const parts = [''];
  let [depth, groups] = [0, 0];
  for (const [token] of condition.matchAll(/'[^']*'|&&|\|\||./g)) {
    depth += Number(token === '(') - Number(token === ')');
    groups += Number(!depth);
    if (!depth && token === operator) parts.push('');
    else parts[parts.length - 1] += token;
  }
  return groups === 1 && condition.startsWith('(') ? operands(condition.slice(1, -1), operator) : parts;
}

/** Whether `old` holds whenever `now` does, as far as their && and || show. */
function implies(now: string, old: string, known = new Map<string, boolean>()): boolean {
  return cached(known, `${now}\n${old}`, () => {
    const [ways, oldWays] = [operands(now, '||'), operands(old, '||')];
    if (ways.length > 1) return ways.every((way) => implies(way, old, known));
    const [terms, oldTerms] = [operands(now, '&&'), operands(old, '&&')];
    if (oldWays.length === 1 && oldTerms.length > 1) return oldTerms.every((term) => implies(now, term, known));
    if (oldWays.length > 1 && oldWays.some((way) => implies(now, way, known))) return true;
    if (terms.length > 1) return terms.some((term) => implies(term, old, known));
    return oldWays.length === 1 && (terms[0] === oldTerms[0] || terms[0] === 'false' || oldTerms[0] === 'true');
  });
}

/** On each of the events, it holds in no more cases than before, whatever became of the jobs that it waits for. */
export function isNarrowed(before: string, after: string, events: string[]): boolean {
  if (tight(before) === tight(after)) return true;
  // A workflow that is called sees its caller's event.
  const on = (event: string, condition: string): string =>
    tight(condition || 'true')
      .replace(STATUS, 'true')
      .replace(EVENT, (term, sign, name) =>
        event === 'workflow_call' ? term : `${(name === event) === (sign === '=')}`,
      );
  if ((before + after).split(/&&|\|\||\(/).length > MAX_TERMS) return false;
  return (events.length ? events : ['workflow_call']).every((event) => implies(on(event, after), on(event, before)));
}

/** The comparisons in `condition` that `other` lacks, as they are written. Those about trust come first. */
export function termsOnlyIn(condition: string, other: string): string[] {
  const termsOf = (text: string): string[] =>
    text.split(/&&|\|\|/).map((written) => {
      let term = written.replace(/^[\s(]+/, '').trimEnd();
      for (let spare = countOf(')', term) - countOf('(', term); spare > 0 && term.endsWith(')'); spare--)
        term = term.slice(0, -1).trimEnd();
      return term;
    });
  const others = new Set(termsOf(other).map(tight));
  const own = termsOf(condition).filter((term) => term && !others.has(tight(term)));
  return own.sort((one, next) => Number(TRUST.test(next)) - Number(TRUST.test(one)));
}

/** Follows a job's name. `whose` is "its condition", or a step's. */
export function describeEdit(before: string, after: string, whose: string): string {
  const [[gain, ...gains], [loss, ...losses]] = [termsOnlyIn(after, before), termsOnlyIn(before, after)];
  // Among several, which took the place of which is not known.
  if (gain && loss && gains.length + losses.length)
    return `rewrites ${whose}, which gains ${quote(gain)} and loses ${quote(loss)}`;
  if (gain && loss) return `has ${quote(gain)} in place of ${quote(loss)} in ${whose}`;
  if (gain) return `adds ${quote(gain)} to ${whose}`;
  return loss ? `drops ${quote(loss)} from ${whose}` : `changes ${whose} to ${quote(after)}`;
}
