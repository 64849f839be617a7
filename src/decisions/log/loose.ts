import { type Draft, gatherFields, textOf } from './draft.js';
import { decides, type Role } from './labels.js';
import { isOutermost, type Line } from './lines.js';
import { columnsOf, listsDecisions, rowDraft } from './tables.js';
import { isBlank, isStamped, reasonIn, statesDecision, withoutStamp } from './wording.js';

const ABOUT_THE_LOG =
  /\bthis (?:file|log|document|page|folder|directory|register)\b|\b(?:decisions|entries|each (?:entry|decision)|append[- ]only|log of updates)\b|本文档|本文件/i;

function isBoldTitle({ kind, text, role }: Line): boolean {
  return kind === 'paragraph' && (!role || role === 'other') && /^\*\*[^*]+\*\*(?: ?\([^)]*\))?$/.test(text);
}

function opensEntry(line: Line): boolean {
  if (line.quoted || (isBlank(withoutStamp(line.text)) && !isStamped(line.text))) return false;
  if (isStamped(line.text)) return !/log of updates/i.test(line.text);
  if (decides(line.role) || line.role === 'title') return true;
  if (line.role && line.role !== 'other') return line.fields.some(({ role }) => decides(role));
  if (line.kind === 'item') return true;
  return !ABOUT_THE_LOG.test(line.text) && (statesDecision(line.text) || reasonIn(line.text) !== null);
}

/** Cuts lines into runs that each start at an outermost line and take in the labels that follow it. */
function runsOf(lines: Line[]): Line[][] {
  const runs: Line[][] = [];
  let seen = new Set<Role | undefined>();
  for (const line of lines) {
    const run = runs.at(-1);
    const first = run?.[0];
    const isKnown = line.role !== undefined && line.role !== 'other';
    let starts: boolean;
    if (
      !run ||
      !first ||
      line.kind === 'rule' ||
      first.kind === 'rule' ||
      line.kind === 'header' ||
      first.kind === 'header'
    )
      starts = line.kind !== 'row' || !first;
    else if (line.kind === 'more')
      starts = line.depth === 0 && (isStamped(line.text) || (line.role === 'decision' && seen.has('decision')));
    else if (!isOutermost(line)) starts = false;
    else if (isStamped(line.text)) starts = true;
    else if (isKnown)
      starts =
        (line.role === 'decision' || line.role === 'title' || line.role === first.role) &&
        (seen.has(line.role) ||
          (!first.role && !isBoldTitle(first) && !(first.kind === 'paragraph' && isStamped(first.text))));
    else
      starts = !(
        first.kind === 'paragraph' &&
        (line.kind === 'item' || line.role === 'other') &&
        (seen.has('decision') || opensEntry(first)) &&
        !isBoldTitle(line)
      );
    if (starts) {
      runs.push([line]);
      seen = new Set();
    } else run?.push(line);
    for (const { role } of line.fields) seen.add(role);
  }
  return runs;
}

function draftsOf(run: Line[]): Draft[] {
  const first = run[0] as Line;
  if (first.kind === 'header') {
    const columns = columnsOf(first);
    return listsDecisions(columns) ? run.slice(1).flatMap((row) => rowDraft(columns, row) ?? []) : [];
  }
  if (first.kind === 'fence' || first.kind === 'rule' || first.quoted) return [];
  const fields = gatherFields(run);
  const isLabelled = fields.some(({ role, value }) => (decides(role) || role === 'reason') && !isBlank(value));
  const text = textOf(run);
  if (!isLabelled && !opensEntry({ ...first, text })) return [];
  if (isBlank(withoutStamp(text))) return [];
  const lead = first.role === 'other' ? first.text.slice(0, first.text.search(/[:：]/)) : '';
  return [{ line: first.line, shape: 'line', title: isBoldTitle(first) ? first.text : lead, fields, text }];
}

/** The entries among lines that no heading claims: rows, bullets and paragraphs. */
export function looseDrafts(lines: Line[]): Draft[] {
  return runsOf(lines).flatMap(draftsOf);
}
