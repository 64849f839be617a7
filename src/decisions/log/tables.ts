import type { Draft } from './draft.js';
import { decides, type Role, roleOf } from './labels.js';
import type { Line } from './lines.js';
import { isBlank } from './wording.js';

export function columnsOf(header: Line): Role[] {
  return (header.cells ?? []).map(roleOf);
}

export function listsDecisions(columns: Role[]): boolean {
  return (
    columns.some(decides) ||
    (columns.includes('reason') && !columns.includes('alternatives')) ||
    (columns.includes('title') && columns.includes('reason'))
  );
}

/** A table that gives no reasons may only list the entries that follow it. */
export function givesReasons(columns: Role[]): boolean {
  return columns.some((role) => role === 'reason' || role === 'context' || role === 'impact');
}

export function rowDraft(columns: Role[], row: Line): Draft | undefined {
  const fields = (row.cells ?? []).map((value, column) => ({ role: columns[column], value }));
  if (fields.every(({ role, value }) => role === 'meta' || role === 'who' || isBlank(value))) return undefined;
  return { line: row.line, shape: 'row', title: '', fields, text: row.text };
}
