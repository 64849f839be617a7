import { splitBookkeeping } from './bookkeeping.js';
import { entryOf, isTemplate } from './draft.js';
import type { Log } from './entry.js';
import { isJsonLines, readJsonLines } from './json-lines.js';
import { readLines } from './lines.js';
import { outlineOf } from './outline.js';
import { hasAlternativesLabel, sectionDrafts } from './sections.js';

export function readLog(path: string, text: string): Log {
  if (isJsonLines(path)) return readJsonLines(path, text);
  const { lines, bookkeeping } = splitBookkeeping(path, text, readLines(text).lines);
  const entries = sectionDrafts(outlineOf(lines))
    .filter((draft) => !isTemplate(draft))
    .map((draft) => entryOf(path, draft));
  return { path, text, entries, bookkeeping, labelsAlternatives: hasAlternativesLabel(lines) };
}
