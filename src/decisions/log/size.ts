import type { Log } from './entry.js';

/** Memory goes by parts, not bytes: 10 MiB of one-letter bullets would exhaust the heap. */
const MAX_PARTS = 300_000;
/** A line that is not empty, a table cell, or a level of nesting. */
const PART = /^.|[|>]|[-*+.)][ \t]{1,4}(?=[-*+][ \t]|\d{1,9}[.)][ \t])/gm;

/** Why the text is too much to read, if it is. */
export function excessIn(text: string): Log['broken'] {
  if (text.length <= MAX_PARTS) return undefined;
  let parts = 0;
  for (const _ of text.matchAll(PART)) {
    if (++parts > MAX_PARTS) return { line: 1, reason: 'it is past the limit of 300,000 lines and table cells' };
  }
  return undefined;
}
