import type { Source } from '../../parse/source.js';
import type { Evidence, Result } from '../../rules/run.js';
import { quote } from '../../words.js';

// Only labelled lines count. The prose of a review is never searched for alarming words.
const MARKUP = '[ \\t>#*_`-]{0,16}';
const VERDICT = new RegExp(`^${MARKUP}(?:(?:final|overall) )?(verdict)${MARKUP}(?::|$)\\s{0,8}([^\\n]{1,80})`, 'gim');
const BLOCKING = new RegExp(`^${MARKUP}blocking${MARKUP}:${MARKUP}(\\d+)`, 'gim');
const REVIEWER = new RegExp(`^${MARKUP}reviewer${MARKUP}:[ \\t*_\`]{0,16}([^\\s*\`]+)`, 'im');
const PASS = /^[^a-z]*(pass(ed|es)?|approved?|ok)(?![a-z])(?![^a-z]*[/|][^a-z]*fail)/i;
const FAIL = /^[^a-z]*(fail|reject|block|changes[ _-]requested|request[ _-]changes|needs|not\b)/i;

export function isPass(verdict: string): boolean {
  return PASS.test(verdict);
}

/** What a report's header lines say. After a fix cycle there are several verdicts, and the last counts. */
export function readReport(
  source: Source,
  kind: 'evaluation' | 'review',
): Required<Pick<Evidence, 'results' | 'authors'>> {
  const { text } = source;
  const atEnd = (match: RegExpExecArray, value: string) => () =>
    source.atOffset(match.index + match[0].length - value.length, value.length);
  // A reviewer is not told to write a verdict, so one in its own words, such as "ready to merge", is prose.
  const verdicts = [...text.matchAll(VERDICT)].filter(
    ([line, label, value = '']) =>
      PASS.test(value) ||
      FAIL.test(value) ||
      (line.includes(':') && !line.includes('\n') && (kind === 'evaluation' || label === 'VERDICT')),
  );
  const results: Result[] = [];
  const verdict = verdicts.at(-1);
  if (verdict) {
    const value = verdict[2] as string;
    results.push({
      passed: isPass(value),
      says: `has the verdict ${quote(value.replace(/[*`]/g, ''))}`,
      at: atEnd(verdict, value),
    });
  }
  const blocking = [...text.matchAll(BLOCKING)].at(-1);
  // A count that belongs to an earlier round ends with that round.
  if (blocking && (verdicts.length < 2 || blocking.index > (verdict?.index ?? 0))) {
    const count = blocking[1] as string;
    results.push({ passed: Number(count) === 0, says: `has BLOCKING: ${count}`, at: atEnd(blocking, count) });
  }
  const reviewer = REVIEWER.exec(text);
  return {
    results,
    authors: reviewer ? [{ name: reviewer[1] as string, at: atEnd(reviewer, reviewer[1] as string) }] : [],
  };
}
