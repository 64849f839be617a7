import { isTemplate } from './draft.js';
import type { Log } from './entry.js';
import { fieldsOfObject, objectIn } from './fields.js';
import { isRecord } from './soe-records.js';
import { entryOf } from './weigh.js';

export function isJsonLines(path: string): boolean {
  return /\.(?:jsonl|ndjson)$/i.test(path);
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
    const fields = fieldsOfObject(object);
    const draft = { line, title: '', fields, text: fields.map(({ value }) => value).join('\n') };
    const isSchema = Object.keys(object).every((key) => /^[_$]/.test(key));
    log.labelsAlternatives ||= fields.some(({ role }) => role === 'alternatives');
    if (isRecord(written) && !('decision' in object)) log.bookkeeping.push({ path, line, text: written });
    else if (!isSchema && !isTemplate(draft)) log.entries.push(entryOf(path, draft));
  }
  return log;
}
