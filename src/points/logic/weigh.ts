// Whether an edit of sensitive code decides anything, and which of its lines tells that best.
import type { TextChange } from '../../change/text-change.js';
import { groupBy } from '../../collections.js';
import { listOf, quote } from '../../words.js';
import type { Difference } from '../difference.js';
import type { Edit } from '../edits.js';
import { reports } from './inert.js';
import { branches, calls, changedLines, counterpartOf, firstReordered, type Line } from './lines.js';
import { type Logic, swappedImport } from './read.js';
import { ACCESS_WORDS, mentions, onlyShows, type Place, placeOf, type Subject } from './subjects.js';
import { isName, isText } from './tokens.js';

/** An edit of more lines than this counts, whatever they say. */
const MOST_WEIGHED = 2000;
const MOST_PINPOINT = 3;
const MANY_LINES = 15;
const PATIENCE = /\b(retry|retries|retrying|backoff|timeout|jitter|encoding)\b/;
const VALUE = /^(\d.*|true|false)$/i;
const TEST = /^(if|unless|not|and|or|[!&|<>])$/;
const HANDS_OVER = /\b(on[A-Z]\w*|action|type)=|@\w[\w.]*=/;
const SENDS = /^(fetch|post|put|patch|delete|setItem)$/i;

const has = (tokens: string[], pattern: RegExp): boolean => tokens.some((token) => mentions(pattern, token));

/** The usual ways around a check, in a function that was there: one more return, or a new block around old code. */
function isDetour({ tokens, own, number, isGone, isInNewFunction }: Line, lines: Line[]): boolean {
  if (isGone || isInNewFunction) return false;
  if (own.includes('return')) return !tokens.includes('err');
  const opensBlock = /^(if|unless|try)$/.test(tokens[0] ?? '') && own.includes(tokens[0] as string);
  const fillsIt = (one: Line): boolean =>
    !one.isGone && [1, 2].includes(one.number - number) && one.own[0] === one.tokens[0] && isName(one.own[0] ?? '');
  return opensBlock && /^[{:]$/.test(tokens.at(-1) ?? '') && !lines.some(fillsIt);
}

function losesATest({ tokens, own, isGone }: Line): boolean {
  return isGone && (tokens[0] === 'if' ? tokens : own).some((token) => TEST.test(token));
}

function namesTheRealThing(line: Line, { nearby }: Subject): boolean {
  return has(line.isGone && branches(line) ? line.tokens : line.own, nearby) || has(line.own, ACCESS_WORDS);
}

/** Whether one of a file's changed `lines` counts, by the place of the file. */
const COUNTS: Record<Place, (line: Line, subject: Subject, lines: Line[]) => boolean> = {
  // All but plumbing: a signature, a field or a further step that names nothing at stake.
  core(line, { stakes }, lines) {
    const { tokens, own, isGone, isSignature, within } = line;
    const hasValue = own.some((token) => VALUE.test(token));
    const called = own.filter((token) => calls(line, token) && token !== within);
    if (isSignature) return has(called, stakes) || hasValue;
    if (has(own.length && !hasValue && !branches(line) ? own : tokens, stakes)) return true;
    if (has(tokens, PATIENCE)) return false;
    if (branches(line) && (losesATest(line) || mentions(stakes, within))) return true;
    if (own.includes('!') || isDetour(line, lines)) return true;
    if (hasValue && (!within || lines.some((one) => one.isGone && one.within === within))) return true;
    if (isGone) return called.length > 0 && (tokens[0] === 'return' || has([...tokens, within], stakes));
    // It may be an item of an allow list.
    return !within && own.some(isText) && !tokens.some((token) => /^[:=]$/.test(token));
  },
  nearby: namesTheRealThing,
  report: (line, subject) => !line.isSignature && namesTheRealThing(line, subject),
  // What it tests, calls or hands to an element. To show something is no decision.
  screen(line, { inScreens }) {
    const { tokens, own, isGone, source, number } = line;
    if (tokens.includes('if')) return has(isGone || !own.some(isName) ? tokens : own, inScreens);
    const sends = tokens.some((token) => SENDS.test(token)) && tokens.includes('(');
    const isAction = (token: string): boolean => calls(line, token) && !/^(set|use)?[A-Z]/.test(token);
    if (sends || HANDS_OVER.test(source.lineText(number))) return has(own, inScreens);
    return has(own.filter(isAction), inScreens) || (branches(line) && has(own, ACCESS_WORDS));
  },
};

/** One added line says little about a large edit. The functions that change most say more. */
function tellWhole(lines: Line[], name: string): string {
  const functions = [...groupBy(lines, ({ within }) => within || undefined)]
    .sort(([, one], [, other]) => other.length - one.length)
    .map(([within]) => within);
  return `changes ${lines.length} lines of ${name} logic${functions.length ? `, in ${listOf(functions, 'and', 4)}` : ''}`;
}

function tell(line: Line, lines: Line[], { name }: Subject): Pick<Edit, 'does' | 'at'> {
  // After a name such as api_key, a last colon would get the rest of the message masked.
  const shown = ({ source, number }: Line): string =>
    quote(
      source
        .lineText(number)
        .trimEnd()
        .replace(/:? ?\{?$/, ''),
    );
  const other = counterpartOf(line, lines);
  const [old, now] = line.isGone ? [line, other] : [other, line];
  const { source, number, within } = now ?? line;
  const what = `${name} logic${within && ` in ${within}`}`;
  const at = source.atLine(number);
  if (!old && lines.length >= MANY_LINES) return { does: tellWhole(lines, name), at };
  // The line comes first: after a name such as resetPassword and a colon, it would be masked as that name's value.
  if (!old || !now)
    return { does: `${old ? 'removes' : 'adds'} ${shown(line)} ${old ? 'from' : 'to'} the ${what}`, at };
  if (shown(old) === shown(now)) return { does: `moves ${shown(now)} to another block of the ${what}`, at };
  return { does: `changes ${what} from ${shown(old)} to ${shown(now)}`, at };
}

function weightOf(line: Line, { stakes }: Subject): number {
  const { tokens, own } = line;
  const signs = [branches(line), tokens.includes('if'), has(tokens, stakes), has(own, stakes), own.length > 0];
  return signs.filter(Boolean).length;
}

/** A new line that brings a handler, a component, a branch or something at stake. */
function actsInScreen(line: Line, { stakes }: Subject): boolean {
  const text = line.source.lineText(line.number);
  return HANDS_OVER.test(text) || /^\s*<[A-Z]/.test(text) || branches(line) || has(line.own.filter(isName), stakes);
}

/** The weightiest of the changed lines that count. */
function bestLine(lines: Line[], ofFile: Place, isWholeFile: boolean, subject: Subject): Line | undefined {
  const isTold = (line: Line): boolean => line.isGone || (ofFile === 'screen' && actsInScreen(line, subject));
  const isPinpoint = lines.length <= MOST_PINPOINT && lines.some(isTold);
  const counts = (line: Line): boolean => {
    const place = onlyShows(line.within) ? 'report' : ofFile;
    // An edit of a line or two is about those lines, whatever their words. So is a whole file with code that runs.
    const countsAnyway = isPinpoint
      ? !has(line.tokens, PATIENCE) && (place === 'nearby' ? has(line.own, subject.stakes) : place !== 'report')
      : isWholeFile && place === 'core' && line.within !== '';
    return countsAnyway || COUNTS[place](line, subject, lines);
  };
  return lines
    .map((line) => ({ line, weight: weightOf(line, subject) }))
    .sort((one, other) => other.weight - one.weight)
    .find(({ line }, rank) => rank === MOST_WEIGHED || counts(line))?.line;
}

/** Undefined when the edit decides nothing. `first` is the first place where the logic differs. */
export function decisionIn(
  text: TextChange,
  [before, after]: [Logic, Logic],
  first: Difference,
  subject: Subject,
): Omit<Edit, 'path'> | undefined {
  const place = placeOf(first.source.path, subject);
  const lines = changedLines(text, before, after);
  const best = bestLine(lines, place, !text.before || !text.after, subject);
  // Of a change's files, the one with most of the work is usually where the decision is.
  const bonus = (place === 'core' ? 5 : 0) + Math.min(lines.length / MANY_LINES, 2);
  if (best) return { ...tell(best, lines, subject), weight: weightOf(best, subject) + bonus };
  // Lines that only change their order, their nesting or their module may put a check out of the way.
  const onlyMoves = !lines.length && !reports(first.source.lineText(first.at.line).trim());
  const at = onlyMoves ? first.at : (firstReordered(before, after) ?? swappedImport(before, after)?.at);
  const line = at && (at.base ? before : after).source?.lineText(at.line);
  if (!line || (place !== 'core' && !mentions(subject.stakes, line))) return undefined;
  return { does: `changes ${subject.name} logic, at ${quote(line)}`, at };
}
