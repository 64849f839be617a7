import { withoutComments } from '../../parse/markdown.js';
import { splitBookkeeping } from './bookkeeping.js';
import { type Draft, isTemplate } from './draft.js';
import type { Bookkeeping, Log } from './entry.js';
import { fieldsOf } from './fields.js';
import { isJsonLines, readJsonLines } from './json-lines.js';
import { argues, roleOf } from './labels.js';
import { type Line, readLines } from './lines.js';
import { outlineOf, type Section } from './outline.js';
import { isRecordFile, recordIn } from './record-file.js';
import { sectionDrafts } from './sections.js';
import { withoutIndexRows } from './tables.js';
import { entryOf } from './weigh.js';

/** How many sure entries it takes to outweigh one place of doubtful ones. */
const SURE_PER_DOUBTFUL = 2;

export interface Layout {
  lines: Line[];
  sections: Section[];
  drafts: Draft[];
  bookkeeping: Bookkeeping[];
}

/** Where a log has a settled shape, what has neither that shape nor the words of a decision is no entry. */
function withoutStrays(drafts: Draft[]): Draft[] {
  const sure = drafts.filter(({ doubtfulAt }) => doubtfulAt === undefined);
  if (sure.length === drafts.length) return drafts;
  const levels = new Set(sure.map(({ frame }) => (frame?.kind === 'heading' ? frame.depth : undefined)));
  const frames = new Set(sure.map(({ frame }) => frame));
  const lists = new Set(sure.filter(({ frame }) => !frame).length * SURE_PER_DOUBTFUL > sure.length ? [undefined] : []);
  const isStray = ({ doubtfulAt, frame }: Draft): boolean =>
    doubtfulAt !== undefined &&
    !(frame ? frames.has(frame) || (frame.kind === 'heading' && levels.has(frame.depth)) : lists.has(frame));
  const places = new Set(drafts.filter(isStray).map(({ doubtfulAt }) => doubtfulAt));
  return sure.length >= places.size * SURE_PER_DOUBTFUL ? drafts.filter((draft) => !isStray(draft)) : drafts;
}

export function layoutOf(path: string, text: string): Layout {
  const { frontMatter, lines: all } = readLines(text);
  const { lines, bookkeeping } = splitBookkeeping(path, text, all);
  const sections = outlineOf(lines);
  const isRecord = isRecordFile(path);
  const record = isRecord ? recordIn(sections, frontMatter) : undefined;
  let drafts = sectionDrafts(sections, record);
  if (record) drafts = drafts.filter((draft) => draft.frame?.kind === 'heading' && draft.doubtfulAt === undefined);
  else if (
    isRecord &&
    !drafts.some(({ fields }) => fields.some(({ role }) => argues(role))) &&
    sections[1]?.kind === 'titled'
  )
    drafts = [];
  if (drafts.length === 1) drafts[0]?.fields.push(...frontMatter.filter(({ role }) => role === 'who'));
  return {
    lines,
    sections,
    bookkeeping,
    drafts: withoutStrays(withoutIndexRows(drafts.filter((draft) => !isTemplate(draft)))),
  };
}

/** Templates are often fenced or commented out, so this looks at the raw lines. */
function labelsAlternatives(text: string, lines: Line[]): boolean {
  const isLabel = (line: Line): boolean =>
    line.kind === 'header'
      ? (line.cells ?? []).some((cell) => roleOf(cell) === 'alternatives')
      : line.fields.some(({ role }) => role === 'alternatives');
  if (lines.some(isLabel)) return true;
  if (withoutComments(text) === text && !lines.some(({ kind }) => kind === 'fence')) return false;
  return text.split('\n').some((line) => {
    const said = line.replace(/^[\s>]{0,8}(?:[-*+]|#{1,6}) /, '');
    return (
      (!/options/i.test(said) &&
        (fieldsOf(said)[0]?.role ?? (line.startsWith('#') ? roleOf(said) : undefined)) === 'alternatives') ||
      /^\W{0,2}(?:options considered|considered options|options:\*\*|options\*\*)/i.test(said)
    );
  });
}

export function readLog(path: string, text: string): Log {
  if (isJsonLines(path)) return readJsonLines(path, text);
  const { lines, drafts, bookkeeping } = layoutOf(path, text);
  const entries = drafts.map((draft) => entryOf(path, draft));
  return { path, text, entries, bookkeeping, labelsAlternatives: labelsAlternatives(text, lines) };
}
