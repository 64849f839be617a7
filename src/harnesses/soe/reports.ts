import { ownText } from '../../parse/markdown.js';
import type { Locate, Source } from '../../parse/source.js';
import type { Failure } from '../../rules/run.js';
import { matchesOf, quote } from '../../words.js';

// Only labelled lines count. The prose of a review is never searched for alarming words.
const MARKUP = '[ \\t>#*_`-]{0,16}';
const ROUND = '(?:(?:final|overall|updated|revised|(?:re-?)?(?:evaluation|review)) ){0,2}';
/** "Verdict: x", "## 5. ❌ Verdict (cycle 2) — x", a table row, or a heading with its value beneath. */
const VERDICT = new RegExp(
  `^[^a-z\\n]{0,16}${ROUND}(verdict)(?: \\([^()\\n]{1,60}\\))?${MARKUP}(?:[:—–|]|$)\\s{0,8}([^\\n|]{1,80}(?:\\| ?fail)?)`,
  'gim',
);
/** A count, and no sentence that starts with a number. */
const BLOCKING = new RegExp(`^${MARKUP}(blocking)${MARKUP}:${MARKUP}(\\d+)(?=( [a-z])?)`, 'gim');
const REVIEWER = new RegExp(`^${MARKUP}reviewer${MARKUP}:[ \\t*_\`]{0,16}([^\\s*\`]+)`, 'im');
const PASS = /^[^a-z]*(pass(ed|es)?|approved?|ok)(?![a-z])(?![^a-z]*[/|][^a-z]*fail)/i;
const FAIL =
  /^[^a-z]*(fail|reject|block(?!\w*( issues)?\W+(none|0))|changes[ _-]requested|request[ _-]changes|needs|not (ready|approved|pass|ok))/i;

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
  // A header that stands only in a fence, as the skill prints it, still counts.
  const own = ownText(source.text);
  const text = /verdict|blocking/i.test(own) ? own : source.text;
  const atValue =
    (match: RegExpExecArray): Locate =>
    () => {
      const { length } = match[2] ?? (match[1] as string);
      return source.atOffset(match.index + match[0].length - length, length);
    };
  const verdicts = matchesOf(VERDICT, text).filter((match) => isVerdict(match, kind));
  const verdict = verdicts.at(-1);
  const failures = verdict ? verdictFailures(verdict[2] as string, atValue(verdict)) : [];
  const blocking = matchesOf(BLOCKING, text).findLast(([, label, , prose]) => label === 'BLOCKING' || !prose);
  // A count that belongs to an earlier round ends with that round.
  if (blocking && Number(blocking[2]) > 0 && (verdicts.length < 2 || blocking.index > (verdict?.index ?? 0))) {
    failures.push({ says: `has BLOCKING: ${blocking[2]}`, at: atValue(blocking) });
  }
  const reviewer = REVIEWER.exec(text);
  return {
    hasVerdict: verdict !== undefined,
    failures,
    reviewer: reviewer ? { name: reviewer[1] as string, at: atValue(reviewer) } : undefined,
  };
}
