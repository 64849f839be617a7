// The records that soe's engine writes into a log. They are no decisions and explain none.
import type { Bookkeeping } from './entry.js';
import { argues, decides, isIncidental } from './labels.js';
import { bareHeading, hasLabel, type Line, textOf } from './lines.js';
import { isStamped, withoutStamp } from './stamps.js';
import { statesDecision } from './wording.js';

const HINT = /(?:before|after).?sha|downscope|adversarial.gate|over.?engineering/i;
const SHAS = /(?:before|after)[_ -]?sha\W{1,6}(?:[0-9a-f]{6}|null)|before[_ ]sha.{0,80}after[_ ]sha/i;
const EVENT = String.raw`scrutiny[-_ ]downscope|downscope\W{1,6}true|adversarial[ _-]gate\W{1,8}(?:result\W{1,6})?clean`;
const NOTE = String.raw`over[-_]?engineering(?:[ _-](?:note|lens|review|check|audit|pass|findings?)\b|[*_"\x60]{0,2} ?(?:[:|(—–]|- |$))`;
/** In a sentence, an event's name makes a record only where the sentence opens with it. */
const OPENS_WITH_EVENT = new RegExp(
  String.raw`^\W{0,4}(?:[\w.-]{1,20}\W{0,3}[:\]=|] ?\W{0,3}){0,2}(?:${EVENT}|${NOTE})`,
  'i',
);
const NAMES_EVENT = new RegExp(`${EVENT}|"${NOTE}`, 'i');
/** The keys that spell a record out over several lines. */
const KEY = /^\W{0,3}(?:task(?:[ _]id)?|(?:before|after)[_ ]sha|event|downscope|tier|board)\W{0,3}:/i;

export function isRecord(text: string): boolean {
  if (!HINT.test(text)) return false;
  if (/^`?\{/.test(text)) return SHAS.test(text) || NAMES_EVENT.test(text);
  const said = withoutStamp(text);
  return OPENS_WITH_EVENT.test(said) || (SHAS.test(said) && !statesDecision(said));
}

function isRecordLine(line: Line): boolean {
  if (line.kind !== 'row') return !argues(line.role) && isRecord(line.text);
  return isRecord(line.cells?.find((cell) => /[a-z]{4}/i.test(cell) && !isStamped(cell)) ?? '') || isRecord(line.text);
}

/** The line at `start`, with those that follow while `belongs` holds. */
function take(lines: Line[], start: number, belongs: (line: Line, previous: Line) => boolean): Line[] {
  let end = start + 1;
  while (end < lines.length && belongs(lines[end] as Line, lines[end - 1] as Line)) end++;
  return lines.slice(start, end);
}

function sectionAt(lines: Line[], start: number): Line[] {
  const heading = lines[start] as Line;
  const body = take(lines, start, ({ kind }) => kind !== 'heading' && kind !== 'rule').slice(1);
  const isGate = isRecord(`${heading.text}: ${body[0]?.fields[0]?.value ?? ''}`);
  if (
    (!isRecord(heading.text) && !isGate) ||
    (body[0] && hasLabel(body[0], decides)) ||
    decides(body.find(({ role }) => !isIncidental(role))?.role)
  )
    return [];
  const needsBody = !/clean|sha\b/i.test(heading.text);
  const end = body.findIndex(
    (line, at) =>
      !(at === 0 && needsBody) &&
      line.kind !== 'more' &&
      (isStamped(line.text) ||
        decides(line.role) ||
        statesDecision(line.text) ||
        (isRecordLine(line) && !KEY.test(line.text))),
  );
  return [heading, ...(end === -1 ? body : body.slice(0, end))];
}

function paragraphAt(lines: Line[], start: number): Line[] {
  const first = lines[start] as Line;
  const isKeyed = KEY.test(first.text);
  const isOpenObject = first.text.startsWith('{') && !first.text.endsWith('}');
  return take(lines, start, (line, previous) => {
    if (line.kind === 'heading' || line.cells) return false;
    if (isOpenObject) return line.kind === 'more' && !previous.text.endsWith('}');
    if (isKeyed && KEY.test(line.text)) return !/^\W*(?:task|event)/i.test(line.text);
    if (line.kind === 'more')
      return !line.role && /^[a-z]/.test(line.text) && !/[.}]$|clean$/.test(previous.text) && !isRecord(line.text);
    return (
      (line.depth > first.depth && (first.kind === 'item' || first.text.endsWith(':')) && !argues(line.role)) ||
      (line.depth > first.depth && first.kind === 'item' && line.role === 'reason')
    );
  });
}

type Found = Omit<Bookkeeping, 'path'>;

function recordsInFence({ line, text }: Line): Found[] {
  const parts = text
    .split('\n')
    .map((part, offset) => ({ line: line + offset + 1, text: part.trim() }))
    .filter((part) => part.text);
  if (parts.every((part) => isRecord(part.text))) return parts;
  const isData = parts.every((part) => /^(?:[{}[\],]+$|\W{0,3}[\w -]{1,30}\W?:)/.test(part.text));
  return isData && (SHAS.test(text) || NAMES_EVENT.test(text)) ? [{ line, text: text.trim() }] : [];
}

/** The records that start at a line, and how many lines were looked at. */
function recordsAt(lines: Line[], start: number): { records: Found[]; count: number } {
  const first = lines[start] as Line;
  const whole = (taken: Line[]): Found[] => [{ line: first.line, text: textOf(taken) }];
  if (first.kind === 'fence') return { records: recordsInFence(first), count: 1 };
  if (first.kind === 'heading') {
    const taken = HINT.test(first.text) ? sectionAt(lines, start) : [];
    return { records: taken.length ? whole(taken) : [], count: taken.length || 1 };
  }
  if (first.kind === 'header' && /before.?sha|downscope/i.test(first.text)) {
    const rows = take(lines, start, ({ kind }) => kind === 'row').slice(1);
    const named = ({ cells = [] }: Line): string =>
      cells.map((cell, at) => `${first.cells?.[at] ?? ''}: ${cell}`).join(' | ');
    return { records: rows.map((row) => ({ line: row.line, text: named(row) })), count: rows.length + 1 };
  }
  const mayBeSpelledOut = first.text === '{' || KEY.test(first.text);
  if (first.kind === 'header' || (!mayBeSpelledOut && !isRecordLine(first))) return { records: [], count: 1 };
  const taken = first.cells ? [first] : paragraphAt(lines, start);
  return { records: taken.some(isRecordLine) || isRecord(textOf(taken)) ? whole(taken) : [], count: taken.length };
}

/** Takes the records out, so that they are neither entries nor part of one. */
export function splitBookkeeping(
  path: string,
  text: string,
  all: Line[],
): { lines: Line[]; bookkeeping: Bookkeeping[] } {
  const bookkeeping: Bookkeeping[] = [];
  if (!HINT.test(text)) return { lines: all, bookkeeping };
  const lines: Line[] = [];
  for (let at = 0; at < all.length; ) {
    const first = all[at] as Line;
    if (argues(first.role)) {
      lines.push(first);
      at++;
      continue;
    }
    const { records, count } = recordsAt(all, at);
    for (const record of records) bookkeeping.push({ path, line: record.line, text: record.text });
    if (records.length === 0) for (let kept = at; kept < at + count; kept++) lines.push(all[kept] as Line);
    else if (first.kind === 'heading') lines.push(bareHeading(first, ''));
    at += count;
    const [above, below] = [lines.at(-1), all[at]];
    if (records.length === 0) continue;
    if (
      above?.kind === 'heading' &&
      (!below || below.kind === 'heading') &&
      !statesDecision(withoutStamp(above.text))
    ) {
      lines[lines.length - 1] = bareHeading(above, '');
    }
    // The rest of a record's paragraph must not carry on the line above the record.
    if (below?.kind === 'more') all[at] = { ...below, kind: 'paragraph', depth: 0 };
  }
  return { lines, bookkeeping };
}
