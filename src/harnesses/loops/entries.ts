import { TextIndex } from '../../logs/text-index.js';
import { matchesOf } from '../../words.js';
import type { Line } from './pages.js';

// The entries of a progress log, and the items that they name.

/** "US-010 through US-012", "US-001..003" */
const RANGE = /\b([a-z]{1,12}-?)(\d{1,6}) ?(?:through|thru|to|\.{2,3}|[–—~-]) ?(?:\1)?(\d{1,6})\b/gi;
/** "US-001/002/003", "US-001, 002" */
const SERIES = /\b([a-z]{1,12}-?)(\d{2,6}(?:(?:[/+]|, ?| & )\d{2,6}\b)+)/gi;
// These bound the work for a log that is all ranges.
const LONGEST_RANGE = 100;
const MOST_RANGES = 20;
const MOST_SPELLED_OUT = 20_000;

const RULE = /^\s*(-{3,}|={3,})\s*$/;
const DEEPEST_HEADING = 6;

/** The ids that a line names without spelling them out. */
function abridgedIn(text: string): string[] {
  const inRanges = matchesOf(RANGE, text)
    .slice(0, MOST_RANGES)
    .flatMap(([, prefix, from = '', to = '']) => {
      const length = Number(to) - Number(from) + 1;
      if (length < 1 || length > LONGEST_RANGE) return [];
      return Array.from({ length }, (_, index) => prefix + String(Number(from) + index).padStart(from.length, '0'));
    });
  const inSeries = matchesOf(SERIES, text).flatMap(([, prefix, numbers = '']) =>
    numbers.split(/\D+/).map((number) => prefix + number),
  );
  return [...inRanges, ...inSeries];
}

/** To ask which of these lines name an id, alone or in a range. */
export function idIndexOf(lines: Line[]): TextIndex {
  let spelledOut = 0;
  return new TextIndex(
    lines.map(({ text }) => {
      const ids = spelledOut < MOST_SPELLED_OUT ? abridgedIn(text) : [];
      spelledOut += ids.length;
      return [text, ...ids].join(' ');
    }),
  );
}

export interface LogEntry {
  title: Line;
  /** With the title. */
  lines: Line[];
}

/** An entry starts at a heading or after a rule, and ends at a rule or at a heading that is no deeper. */
export function entriesIn(lines: Line[]): LogEntry[] {
  const entries: LogEntry[] = [];
  let level = 0;
  for (const line of lines.filter(({ text }) => text.trim())) {
    if (RULE.test(line.text)) level = 0;
    else if (level && (line.level ?? Infinity) > level) entries.at(-1)?.lines.push(line);
    else {
      entries.push({ title: line, lines: [line] });
      // Any heading ends an entry that has none, and the text under the file's title.
      level = line.level && line.level > 1 ? line.level : DEEPEST_HEADING;
    }
  }
  return entries;
}

/** Gives the entries whose title names an id. */
export function entryFinder(entries: LogEntry[]): (id: string) => LogEntry[] {
  const index = idIndexOf(entries.map(({ title }) => title));
  return (id) => index.linesWith(id).map((place) => entries[place] as LogEntry);
}
