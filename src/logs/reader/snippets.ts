// One new entry, written in each shape.
import type { Block } from './blocks.js';
import { fieldsOf, objectIn } from './fields.js';
import { isDecision, type Role, roleOf } from './labels.js';

export interface NewEntry {
  decision: string;
  why: string;
  alternatives?: string;
  /** YYYY-MM-DD */
  date: string;
}

const MAX_TITLE_LENGTH = 80;

/** The id after the highest of `ids`, written like the last of them. */
export function nextId(ids: string[]): string | undefined {
  const parts = ids.map((id) => /^(.{0,30}?)(\d{1,9})$/.exec(id)).filter((match) => match !== null);
  const [, prefix, digits] = parts.at(-1) ?? [];
  if (digits === undefined) return undefined;
  const highest = parts.reduce((most, part) => (part[1] === prefix ? Math.max(most, Number(part[2])) : most), 0);
  return prefix + String(highest + 1).padStart(digits.length, '0');
}

/** One line of Markdown that opens no comment and no further field. */
function inline(value: string): string {
  const line = value.replace(/\s+/g, ' ').trim().replaceAll('<!--', '&lt;!--').replaceAll('-->', '--&gt;');
  return fieldsOf(`Why: ${line}`).length > 1 ? line.replace(/[:：]/g, '\\:') : line;
}

function titleOf({ decision }: NewEntry): string {
  const title = inline(decision);
  if (title.length <= MAX_TITLE_LENGTH) return title;
  return `${title.slice(0, MAX_TITLE_LENGTH).replace(/ \S*$|[\ud800-\udbff]$/, '')}…`;
}

function labelList({ decision, why, alternatives }: NewEntry): string {
  const last = alternatives?.trim() ? `- **Alternatives**: ${inline(alternatives)}\n` : '';
  return `- **Decision**: ${inline(decision)}\n- **Why**: ${inline(why)}\n${last}`;
}

export function headedSnippet(entry: NewEntry, depth: number, id?: string): string {
  const date = id ? `- **Date**: ${entry.date}\n` : '';
  return `${'#'.repeat(depth)} ${id ?? entry.date}: ${titleOf(entry)}\n\n${date}${labelList(entry)}`;
}

export function recordSnippet(entry: NewEntry): string {
  return `# ${titleOf(entry)}\n\n- **Date**: ${entry.date}\n${labelList(entry)}`;
}

const DATE_NAME = /date|time|^ts$|^when$|created|fecha|datum|^data$|дата|日期|时间|日付|날짜/i;
const ID_NAME = /^\W*(?:#|id|no|nr|adr|decision id)\W*$/i;

/** Which of a table's columns, or an object's keys, takes each part of an entry; -1 where none does. */
function slotsIn(names: string[]): Record<'decision' | 'why' | 'alternatives' | 'date' | 'id', number> {
  const roles = names.map(roleOf);
  const first = (...wanted: Role[]): number => wanted.map((role) => roles.indexOf(role)).find((at) => at !== -1) ?? -1;
  return {
    decision: first('decision', 'choice', 'summary', 'title', 'other'),
    why: first('reason'),
    alternatives: first('alternatives'),
    date: names.findIndex((name) => DATE_NAME.test(name) && roleOf(name) === 'meta'),
    id: names.findIndex((name) => ID_NAME.test(name)),
  };
}

export function rowSnippet(entry: NewEntry, header: Block, rows: Block[]): string {
  const names = header.cells ?? [];
  const slots = slotsIn(names);
  const cells: string[] = names.map((name) => (isDecision(roleOf(name)) ? inline(entry.decision) : ''));
  // A part with no column of its own follows the part before it, under its label.
  let last = Math.max(slots.decision, 0);
  cells[last] = inline(entry.decision);
  for (const [label, slot, value] of [
    ['Why', slots.why, entry.why],
    ['Alternatives', slots.alternatives, entry.alternatives],
  ] as const) {
    if (!value?.trim()) continue;
    if (slot === -1) cells[last] += ` — ${label}: ${inline(value)}`;
    else [last, cells[slot]] = [slot, inline(value)];
  }
  if (slots.date !== -1) cells[slots.date] = entry.date;
  if (slots.id !== -1)
    cells[slots.id] =
      nextId(rows.map((row) => row.cells?.[slots.id]?.replace(/[*`]/g, '') ?? '')) ?? String(rows.length + 1);
  return `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |\n`;
}

/** `earlier` are the log's entries, whose keys the new one takes. */
export function jsonSnippet(entry: NewEntry, earlier: Block[]): string {
  const objects = earlier.map(({ text }) => objectIn(text) ?? {});
  const model = objects.at(-1) ?? {};
  const keys = Object.keys(model);
  const slots = slotsIn(keys);
  const decisionKey = keys[slots.decision];
  const object: Record<string, unknown> = {};
  const idKey = keys[slots.id];
  const id = idKey && nextId(objects.map((other) => (typeof other[idKey] === 'object' ? '' : String(other[idKey]))));
  if (idKey && id) object[idKey] = typeof model[idKey] === 'number' ? Number(id) : id;
  object[keys[slots.date] ?? 'date'] = entry.date;
  object[decisionKey && roleOf(decisionKey) !== 'other' ? decisionKey : 'decision'] = entry.decision;
  object[keys[slots.why] ?? 'why'] = entry.why;
  const alternativesKey = keys[slots.alternatives] ?? 'alternatives';
  if (entry.alternatives)
    object[alternativesKey] = Array.isArray(model[alternativesKey]) ? [entry.alternatives] : entry.alternatives;
  return `${JSON.stringify(object)}\n`;
}
