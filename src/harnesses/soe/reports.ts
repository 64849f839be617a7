import type { Locate, Source } from '../../parse/source.js';
import type { Failure } from '../../rules/run.js';
import { matchesOf, quote } from '../../words.js';

// Only labelled lines count. The prose of a review is never searched for alarming words.
const MARKUP = '[ \\t>#*_`-]{0,16}';
const VERDICT = new RegExp(`^${MARKUP}(?:(?:final|overall) )?(verdict)${MARKUP}(?::|$)\\s{0,8}([^\\n]{1,80})`, 'gim');
const BLOCKING = new RegExp(`^${MARKUP}blocking${MARKUP}:${MARKUP}(\\d+)`, 'gim');
const REVIEWER = new RegExp(`^${MARKUP}reviewer${MARKUP}:[ \\t*_\`]{0,16}([^\\s*\`]+)`, 'im');
const PASS = /^[^a-z]*(pass(ed|es)?|approved?|ok)(?![a-z])(?![^a-z]*[/|][^a-z]*fail)/i;
const FAIL = /^[^a-z]*(fail|reject|block|changes[ _-]requested|request[ _-]changes|needs|not\b)/i;

export function verdictFailures(verdict: string, at: Locate): Failure[] {
  return PASS.test(verdict) ? [] : [{ says: `has the verdict ${quote(verdict.replace(/[*`]/g, ''))}`, at }];
}

export interface ReportHeader {
  hasVerdict: boolean;
  failures: Failure[];
  reviewer?: { name: string; at: Locate };
}

/** A reviewer is not told to write a verdict, so one in its own words, such as "ready to merge", is prose. */
function isVerdict(match: RegExpExecArray, kind: 'evaluation' | 'review'): boolean {
  const value = match[2] as string;
  if (PASS.test(value) || FAIL.test(value)) return true;
  return match[0].includes(':') && !match[0].includes('\n') && (kind === 'evaluation' || match[1] === 'VERDICT');
}

/** After a fix cycle a report has several verdicts, and the last counts. */
export function readReport(source: Source, kind: 'evaluation' | 'review'): ReportHeader {
  const { text } = source;
  const atValue =
    (match: RegExpExecArray): Locate =>
    () => {
      const { length } = match.at(-1) as string;
      return source.atOffset(match.index + match[0].length - length, length);
    };
  const verdicts = matchesOf(VERDICT, text).filter((match) => isVerdict(match, kind));
  const verdict = verdicts.at(-1);
  const failures = verdict ? verdictFailures(verdict[2] as string, atValue(verdict)) : [];
  const blocking = matchesOf(BLOCKING, text).at(-1);
  // A count that belongs to an earlier round ends with that round.
  if (blocking && Number(blocking[1]) > 0 && (verdicts.length < 2 || blocking.index > (verdict?.index ?? 0))) {
    failures.push({ says: `has BLOCKING: ${blocking[1]}`, at: atValue(blocking) });
  }
  const reviewer = REVIEWER.exec(text);
  return {
    hasVerdict: verdict !== undefined,
    failures,
    reviewer: reviewer ? { name: reviewer[1] as string, at: atValue(reviewer) } : undefined,
  };
}
