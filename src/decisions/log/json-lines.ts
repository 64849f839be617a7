import { isRecord } from './bookkeeping.js';
import { type Draft, entryOf } from './draft.js';
import type { Log } from './entry.js';
import { decides, roleOf } from './labels.js';

const MAX_DEPTH = 8;

export function isJsonLines(path: string): boolean {
  return /\.(?:jsonl|ndjson)$/i.test(path);
}

export function objectIn(line: string): Record<string, unknown> | undefined {
  if (!line.startsWith('{') || !line.endsWith('}')) return undefined;
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

function flatten(value: unknown, depth = 0): string {
  if (typeof value !== 'object') return String(value);
  if (value === null || depth > MAX_DEPTH) return '';
  return Object.values(value)
    .map((part) => flatten(part, depth + 1))
    .join('; ');
}

export function objectDraft(line: number, object: Record<string, unknown>): Draft {
  const fields = Object.entries(object).map(([key, value]) => ({ role: roleOf(key), value: flatten(value) }));
  return { line, shape: 'line', title: '', fields, text: fields.map(({ value }) => value).join('\n') };
}

export function readJsonLines(path: string, text: string): Log {
  const log: Log = { path, text, entries: [], bookkeeping: [], labelsAlternatives: false };
  for (const [index, raw] of text.split('\n').entries()) {
    const [line, written] = [index + 1, raw.trim()];
    if (!written || written.startsWith('#') || written.startsWith('//')) continue;
    const object = objectIn(written);
    if (!object) {
      log.broken ??= { line, reason: 'the line is not a JSON object' };
      continue;
    }
    const draft = objectDraft(line, object);
    log.labelsAlternatives ||= draft.fields.some(({ role }) => role === 'alternatives');
    if (isRecord(written) && !draft.fields.some(({ role }) => decides(role)))
      log.bookkeeping.push({ path, line, text: written });
    else if (draft.fields.some(({ role }) => role !== 'meta')) log.entries.push(entryOf(path, draft));
  }
  return log;
}
