import type { Entry, Log } from './entry.js';
import { isJsonLines } from './json-lines.js';
import { layoutOf } from './layout.js';
import { isOutermost, readLines } from './lines.js';
import { isFiledAsDecision, withoutStamp } from './stamps.js';
import { entryOf } from './weigh.js';
import { isFollowUp, statesDecision } from './wording.js';

/** The 0-based range of lines that is all that differs, if lines were only put in. */
function insertedRange(old: string[], now: string[]): [number, number] | undefined {
  const start = old.findIndex((line, at) => line !== now[at]);
  const from = start === -1 ? old.length : start;
  const growth = now.length - old.length;
  return growth > 0 && old.slice(from).every((line, at) => line === now[from + growth + at])
    ? [from, from + growth]
    : undefined;
}

/**
 * A decision put in below a free-form entry or a footer reads as part of that.
 * The change shows where it starts, so the new lines are read again on their own.
 */
export function insertedEntries(before: Log, after: Log): Entry[] {
  const { path, text } = after;
  const now = text.trimEnd().split('\n');
  const range = isJsonLines(path) ? undefined : insertedRange(before.text.trimEnd().split('\n'), now);
  if (!range) return [];
  const [from, to] = range;
  const alone = '\n'.repeat(from) + now.slice(from, to).join('\n');
  const starts = new Set(
    readLines(text)
      .lines.filter((line) => isOutermost(line) || line.kind === 'heading' || line.kind === 'more')
      .map(({ line }) => line),
  );
  return layoutOf('', alone)
    .drafts.filter(({ line, text, frame }) => {
      const said = withoutStamp(text);
      if (!starts.has(line) || now[line - 1]?.startsWith(' ') || isFollowUp(said)) return false;
      return (
        frame?.kind === 'heading' ||
        isFiledAsDecision(text) ||
        statesDecision(said) ||
        /\bbecause\b|^\W{0,2}decision\W/i.test(said)
      );
    })
    .map((draft) => entryOf(path, draft));
}
