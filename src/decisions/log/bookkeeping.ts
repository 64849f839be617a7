import type { Bookkeeping } from './entry.js';
import { decides } from './labels.js';
import type { Line } from './lines.js';

const HINT = /before.?sha|after.?sha|downscope|adversarial.gate|over.?engineering/i;
const RECORD =
  /(?:before|after)[_ -]?sha\W{1,6}(?:[0-9a-f]{6}|null)|before_sha.{0,80}after_sha|scrutiny[-_ ]downscope|\bdownscope\W{1,6}true|adversarial[ _-]gate\W{1,8}(?:result\W{1,6})?clean|^\W{0,4}(?:[\d:TZ. -]{10,25}\W{0,4})?(?:note\W{1,4})?over-?engineering(?: (?:note|lens|review|check|audit|pass)\b|[*_"]{0,2} ?(?:[:|(—]|$))/i;
/** The fields that spell a record out over several lines. */
const RECORD_KEY = /^\W{0,3}(?:task(?:[ _]id)?|(?:before|after)[_ ]sha|event|downscope|tier|board)\W{0,3}:/i;

export function isRecord(text: string): boolean {
  return RECORD.test(text);
}

function hasRole(line: Line, test: (role: Line['role']) => boolean): boolean {
  return line.fields.some(({ role }) => test(role));
}

/** An entry may speak of bookkeeping without being any. */
function isSpeech(line: Line): boolean {
  const { role } = line;
  return hasRole(line, decides) || role === 'reason' || role === 'alternatives' || role === 'context';
}

/** Where the lines that belong to the one at `start` end. */
function endOf(lines: Line[], start: number): number {
  const first = lines[start] as Line;
  const belongs = (line: Line): boolean => {
    if (first.kind === 'heading') return line.kind !== 'heading' && line.kind !== 'rule';
    if (first.kind === 'header') return line.kind === 'row';
    if (line.kind === 'more')
      return first.text.startsWith('{') ? !first.text.endsWith('}') : /^[a-z]/.test(line.text) && !line.role;
    return first.kind === 'item' && line.kind !== 'heading' && line.depth > first.depth;
  };
  let end = start + 1;
  while (end < lines.length && belongs(lines[end] as Line)) end++;
  return end;
}

function recordsInFence({ line, text }: Line): { line: number; text: string }[] {
  const records = text.split('\n').map((part, offset) => ({ line: line + offset + 1, text: part.trim() }));
  const oneEach = records.every((record) => !record.text || (isRecord(record.text) && !RECORD_KEY.test(record.text)));
  return oneEach ? records.filter((record) => record.text) : [{ line, text: text.trim() }];
}

/** Takes soe's records out, so that they are neither entries nor part of one. */
export function splitBookkeeping(
  path: string,
  text: string,
  all: Line[],
): { lines: Line[]; bookkeeping: Bookkeeping[] } {
  const bookkeeping: Bookkeeping[] = [];
  if (!HINT.test(text)) return { lines: all, bookkeeping };
  const lines: Line[] = [];
  const keep = (record: Line[]): void => {
    bookkeeping.push({ path, line: (record[0] as Line).line, text: record.map((line) => line.text).join('\n') });
  };
  for (let at = 0; at < all.length; at++) {
    const line = all[at] as Line;
    const isSpelledOut = line.text === '{' || RECORD_KEY.test(line.text);
    if ((!isSpelledOut && !isRecord(line.text)) || isSpeech(line)) {
      lines.push(line);
      continue;
    }
    let end = endOf(all, at);
    const record = all.slice(at, end);
    if (line.kind === 'fence') {
      if (isRecord(line.text)) for (const found of recordsInFence(line)) bookkeeping.push({ path, ...found });
      else lines.push(line);
    } else if (line.kind === 'header') for (const row of record.slice(1)) keep([row]);
    else if (line.kind === 'heading' && record.some((part) => hasRole(part, decides))) {
      lines.push(line);
      end = at + 1;
    } else if (record.some((part) => isRecord(part.text))) keep(record);
    else for (const part of record) lines.push(part);
    at = end - 1;
  }
  return { lines, bookkeeping };
}
