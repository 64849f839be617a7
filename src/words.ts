import { distance } from 'fastest-levenshtein';
import { redact } from './secrets.js';

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

/** "a, b and c", or "a, b and 7 more" past `most`. */
export function listOf(items: readonly string[], joiner: 'and' | 'or' = 'and', most = 8): string {
  const shown = items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} ${joiner} ${shown.at(-1)}` : shown.join('');
}

/** One line of at most `most` characters. */
export function shorten(text: string, most = 100): string {
  // Masked first: a secret that is cut short no longer looks like one.
  const line = redact(text.slice(0, most * 4 + 300))
    .replace(/\s+/g, ' ')
    .trim();
  return line.length > most ? `${line.slice(0, most - 1).replace(/[\ud800-\udbff]$/, '')}…` : line;
}

/** A checked value, as a message shows it. */
export function quote(value: unknown): string {
  return typeof value === 'string' ? `"${shorten(value)}"` : shorten(JSON.stringify(value) ?? 'nothing');
}

/** Blanks a text, so that every offset and line number around it still holds. */
export function spaces(text: string): string {
  return text.replace(/[^\n]+/g, (line) => ' '.repeat(line.length));
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The known name that `written` is most likely a slip for. */
export function nearMiss(written: string, known: Iterable<string>): string | undefined {
  const bare = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');
  const letters = (name: string): string => [...name].sort().join('');
  const word = bare(written);
  let best: { name: string; edits: number } | undefined;
  for (const name of known) {
    const other = bare(name);
    const allowed = other.length > 6 ? 2 : 1;
    if (Math.abs(other.length - word.length) > allowed) continue;
    let edits = distance(word, other);
    // Two letters swapped are one slip.
    if (edits === 2 && letters(word) === letters(other)) edits = 1;
    if (edits <= allowed && edits < (best?.edits ?? 3)) best = { name, edits };
  }
  return best?.name;
}

/** "Did you mean…", or else the choices. */
export function suggest(written: unknown, known: readonly string[]): string {
  const near = typeof written === 'string' ? nearMiss(written, known) : undefined;
  return near ? `Did you mean "${near}"?` : `Use ${listOf(known, 'or', 12)}.`;
}

export function today(): string {
  return new Date().toISOString().slice(0, 10);
}

export function countOf(character: string, text: string): number {
  let count = 0;
  for (let at = text.indexOf(character); at !== -1; at = text.indexOf(character, at + 1)) count++;
  return count;
}

/** As matchAll, without the copy of the pattern that it makes on every call. The pattern is global and never matches nothing. */
export function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match);
  return matches;
}
