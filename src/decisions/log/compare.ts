import type { Entry, Log, LogComparison } from './entry.js';
import { wordsOf } from './wording.js';

function keyOf({ decision, rationale, alternatives }: Entry): string {
  return [decision, rationale, alternatives].map((part) => wordsOf(part ?? '').join(' ')).join('\n');
}

export function compareLogs(before: Log[], after: Log[]): LogComparison {
  const [old, current] = [before.flatMap((log) => log.entries), after.flatMap((log) => log.entries)];
  const [oldKeys, keys] = [new Set(old.map(keyOf)), new Set(current.map(keyOf))];
  const records = new Set(after.flatMap((log) => log.bookkeeping.map(({ text }) => text)));
  const lostRecords = before.flatMap((log) => log.bookkeeping).filter(({ text }) => !records.has(text));
  return {
    added: current.filter((entry) => !oldKeys.has(keyOf(entry))),
    lost: [...old.filter((entry) => !keys.has(keyOf(entry))), ...lostRecords].map((was) => ({ was })),
  };
}
