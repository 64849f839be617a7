import type { NewEntry } from './entry.js';
import { isJsonLines } from './json-lines.js';

export function formatEntry(path: string, _text: string, entry: NewEntry): string {
  if (isJsonLines(path)) return `${JSON.stringify(entry)}\n`;
  const alternatives = entry.alternatives ? `- **Alternatives**: ${entry.alternatives}\n` : '';
  return `## ${entry.date}: ${entry.decision}\n\n- **Decision**: ${entry.decision}\n- **Why**: ${entry.why}\n${alternatives}`;
}

export function appendEntry(path: string, text: string, entry: NewEntry): string {
  return `${text}${isJsonLines(path) ? '' : '\n'}${formatEntry(path, text, entry)}`;
}
