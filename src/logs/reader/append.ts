// Adds an entry in the log's own shape.
import { CannotRun } from '../../errors.js';
import { isPlaceholder } from '../../outcomes.js';
import { parseBlocks, withoutComments } from '../../parse/markdown.js';
import { offsetOfLine } from '../../parse/source.js';
import { type Block, isHeading, listsDecisions } from './blocks.js';
import { compareLogs } from './compare.js';
import { repeats } from './describe.js';
import { isRecordFile } from './entries.js';
import type { Log, RecordTest } from './entry.js';
import { isJsonLines, readLog } from './read.js';
import { headedSnippet, jsonSnippet, type NewEntry, nextId, recordSnippet, rowSnippet } from './snippets.js';
import { idOf } from './stamps.js';

/** Puts lines in above a 1-based line, or at the end. */
function insert(text: string, snippet: string, above?: number): string {
  const cut = above === undefined ? text.length : offsetOfLine(text, above);
  const start = text.slice(0, cut);
  return (start === '' || start.endsWith('\n') ? start : `${start}\n`) + snippet + text.slice(cut);
}

/** As `insert`, with blank lines around. */
function insertBlock(text: string, snippet: string, above?: number): string {
  const start = above === undefined ? text : text.slice(0, offsetOfLine(text, above));
  const gap = start === '' || start.endsWith('\n\n') ? '' : '\n';
  return insert(text, gap + snippet + (start === text ? '' : '\n'), above);
}

/** A row fits where no heading follows the last one, or where an empty table waits for the first. */
function withRow(text: string, heads: Block[], blocks: Block[], entry: NewEntry): string[] {
  const header = heads.length
    ? heads.findLast((head) => head.cells || isHeading(head))?.parent
    : blocks.findLast(listsDecisions);
  if (header?.kind !== 'header' || header.depth > 0 || header.quoted) return [];
  const rows = blocks.filter(({ kind, cells }) => kind === 'row' && cells?.length === header.cells?.length);
  const last = rows.findLast(({ parent }) => parent === header)?.line ?? header.line + 1;
  return [insert(text, rowSnippet(entry, header, rows), last + 1)];
}

function withHeading(path: string, text: string, heads: Block[], blocks: Block[], entry: NewEntry): string[] {
  const headed = heads.filter(isHeading);
  const depth = headed.at(-1)?.depth ?? 2;
  const isNumbered = !isRecordFile(path) && idOf(headed.at(-1)?.text ?? '');
  const id = isNumbered ? nextId(headed.map((head) => idOf(head.text) ?? '')) : undefined;
  const snippet = headedSnippet(entry, isRecordFile(path) ? Math.max(depth, 2) : depth, id);
  // Sections about the log itself may end the file.
  const end = (heads.at(-1) ?? blocks.find((one) => one.naming === 'group' && one.depth > 1))?.line ?? Infinity;
  const footer = blocks.find(
    (one) => one.naming === 'aside' && one.line > end && (!headed.length || one.depth <= depth),
  );
  // GitHub hides all that follows a comment which is never closed.
  const comment =
    withoutComments(text)
      .split('\n')
      .findIndex((line) => /^ {0,3}<!--/.test(line)) + 1;
  const above = (line: number | undefined): string[] =>
    line && line <= (comment || line) ? [insertBlock(text, snippet, line)] : [];
  const last = parseBlocks(`${text}\n\n# end`).at(-1);
  const closed = last?.kind === 'fence' ? insert(text, `${/^(?:`+|~+)/.exec(last.opener ?? '')?.[0]}\n`) : text;
  return [
    ...above(footer?.line),
    ...(comment ? above(comment) : [insertBlock(closed, snippet)]),
    ...above(headed[0]?.line),
  ];
}

/** The log with the entry added in each way that may suit it, best first. */
function attempts({ path, entries, blocks }: Log, text: string, entry: NewEntry): string[] {
  const heads = entries.map(({ head }) => head);
  if (isJsonLines(path)) return [insert(text, jsonSnippet(entry, heads))];
  if (text.trim()) return [...withRow(text, heads, blocks, entry), ...withHeading(path, text, heads, blocks, entry)];
  if (!isRecordFile(path)) return [insert(text, `# Decisions\n\n${headedSnippet(entry, 2)}`)];
  return [recordSnippet(entry), headedSnippet(entry, 1)].map((snippet) => insertBlock(text, snippet));
}

/** The log with one entry added, and every old byte kept. */
export function appendEntry(path: string, text: string, entry: NewEntry, isRecord?: RecordTest): string {
  if (isPlaceholder(entry.decision) || isPlaceholder(entry.why))
    throw new CannotRun('An entry needs a decision and a reason; a blank or a placeholder such as TBD is neither.');
  if (repeats(entry.why, entry.decision))
    throw new CannotRun('The reason only repeats the decision. Say why it was made.');
  const before = readLog(path, text, isRecord);
  const grown = attempts(before, text, entry).find((attempt) => {
    const { added, lost } = compareLogs([before], [readLog(path, attempt, isRecord)]);
    const entries = added.filter(({ isNote }) => !isNote);
    return lost.length === 0 && entries.length === 1 && entries[0]?.rationale;
  });
  if (grown) return grown;
  throw new CannotRun(`The entry would not read as one new entry in ${path}, so nothing was written. Add it by hand.`);
}
