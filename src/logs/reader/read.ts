// Takes a log apart, in Markdown or JSON lines.
import { Block, isHeading, listsDecisions, readBlocks } from './blocks.js';
import { isTemplate } from './describe.js';
import { isRecordFile, spansIn, withoutStrays } from './entries.js';
import { Entry, type Log, type RecordTest } from './entry.js';
import { objectIn } from './fields.js';
import { nameHeadings } from './headings.js';
import { roleOf } from './labels.js';
import { nest } from './outline.js';
import { withoutRecords } from './records.js';

/** Memory goes by parts, not bytes: 10 MiB of one-letter bullets would exhaust the heap. */
const MAX_PARTS = 300_000;
const MAX_PARTS_IN_SMALL_HEAP = 100_000;
const SMALL_HEAP_BYTES = 2 ** 30;
/** A line that is not empty, a table cell, or a level of nesting. */
const PART = /^.|[|>]|[-*+.)][ \t]{1,4}(?=[-*+][ \t]|\d{1,9}[.)][ \t])/gm;
/** Plain labels between two rules are an entry, as against YAML's keys. */
const FRONT_MATTER = /^---\n(?=[\w-]+:)(?:(?!(?:Decision|What|Why): )(?:[\w-]+:|[ #]|- ).*\n){1,200}?\n?---(?=\n|$)/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: it is the escape character that is looked for
const COLOUR_CODE = /\x1b\[[\d;]{0,30}m/g;
/** A heading, or a label that is bold or capitalised, which `options:` in a code sample is not. */
const RAW_LABEL = /^ {0,8}(?:#{1,6} (.{1,40})$|(?:[-*] )?((?:\*\*|[^\0-@[-\x7f]).{0,40}?)[:：])/;
const ENTRIES_PER_LABELLED = 3;

export const isJsonLines = (path: string): boolean => /\.(?:jsonl|ndjson)$/i.test(path);

function pastLimit(text: string): Log['broken'] {
  if (text.length <= MAX_PARTS_IN_SMALL_HEAP) return undefined;
  const heap = process.getBuiltinModule('node:v8').getHeapStatistics().heap_size_limit;
  const limit = heap < SMALL_HEAP_BYTES ? MAX_PARTS_IN_SMALL_HEAP : MAX_PARTS;
  let parts = 0;
  for (const _ of text.matchAll(PART))
    if (++parts > limit)
      return { line: 1, reason: `it is past the limit of ${limit.toLocaleString('en')} lines and table cells` };
  return undefined;
}

function readMarkdown(log: Log, isRecord?: RecordTest): void {
  const { path, text } = log;
  const matter = (text.startsWith('---') && FRONT_MATTER.exec(text)?.[0]) || '';
  log.blocks = readBlocks(matter ? matter.replace(/.+/g, '') + text.slice(matter.length) : text, isRecord);
  if (isRecord) [log.blocks, log.bookkeeping] = withoutRecords(path, log.blocks, isRecord);
  // A record's front matter may say who decided, as a line below its title would.
  const title = matter && isRecordFile(path) && log.blocks.find(isHeading);
  if (title) {
    const keys = matter.split('\n').map((key) => new Block({ ...title, kind: 'paragraph', depth: 0 }, key));
    log.blocks.splice(log.blocks.indexOf(title) + 1, 0, ...keys.filter(({ label }) => label === 'who'));
  }
  log.blocks.forEach((block, at) => {
    block.next = log.blocks[at + 1];
  });
  nameHeadings(log.blocks);
  nest(log.blocks);
  const entries = new Map(spansIn(path, log.blocks).map((span) => [span, new Entry(path, span.blocks)]));
  for (const [span, entry] of entries) if (isTemplate(entry) && entries.delete(span)) log.templates.push(entry);
  log.entries = withoutStrays([...entries.keys()]).map((span) => entries.get(span) as Entry);
}

function readJsonLines(log: Log, isRecord?: RecordTest): void {
  for (const [at, raw] of log.text.split('\n').entries()) {
    const [line, text] = [at + 1, raw.trim()];
    const object = objectIn(text);
    if (!object && !/^(?:$|#|\/\/)/.test(text)) log.broken ??= { line, reason: 'the line is not a JSON object' };
    // Keys such as "_schema" describe the file.
    if (!object || Object.keys(object).every((key) => /^[_$]/.test(key))) continue;
    const entry = new Entry(log.path, [new Block({ kind: 'paragraph', line, depth: 0, quoted: false }, text)]);
    if (isRecord?.(text) && !('decision' in object)) log.bookkeeping.push({ path: log.path, line, text });
    else if (!isTemplate(entry)) log.entries.push(entry);
  }
}

export function readLog(path: string, written: string, isRecord?: RecordTest): Log {
  // Text that is pasted from a terminal or a web page brings colour codes and no-break spaces.
  const text = written.replace(COLOUR_CODE, '').replaceAll('\u00a0', ' ');
  const log: Log = { path, text, blocks: [], entries: [], templates: [], bookkeeping: [], broken: pastLimit(text) };
  if (!log.broken) (isJsonLines(path) ? readJsonLines : readMarkdown)(log, isRecord);
  return log;
}

/** Whether the log's form asks for alternatives: its template has the label, or a fair share of its entries do. */
export function asksForAlternatives({ text, blocks, entries }: Log): boolean {
  const labelled = entries.filter(({ passages }) => passages.some(({ role }) => role === 'alternatives'));
  if (labelled.length > 0 && labelled.length * ENTRIES_PER_LABELLED >= entries.length) return true;
  if (blocks.some((block) => listsDecisions(block) && block.labels.includes('alternatives'))) return true;
  // Templates are often fenced or commented out, so the text is read as it stands.
  const inEntries = new Set(entries.flatMap((entry) => entry.blocks.map(({ line }) => line)));
  return text.split('\n').some((line, at) => {
    const [, heading, label] = (!inEntries.has(at + 1) && RAW_LABEL.exec(line)) || [];
    return roleOf(heading ?? label ?? '') === 'alternatives';
  });
}
