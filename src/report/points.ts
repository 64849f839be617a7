// Every decision point, beside what the agent said of it.
import type { EntrySummary } from '../logs/reader/entry.js';
import { shorten } from '../words.js';
import { markdownText, printable } from './escape.js';
import { folded, type Link, paragraphs, sentence, table } from './markdown/layout.js';
import { placeName } from './phrases.js';
import type { PointSummary, Report } from './report.js';
import { type Paint, wrap } from './terminal.js';

const OPEN_ROWS = 12;

/** In the order in which they are shown. */
const STATUSES: Record<PointSummary['status'], { emoji: string; mark: string; colour: 'red' | 'green' | 'dim' }> = {
  open: { emoji: '⏳', mark: '●', colour: 'red' },
  approved: { emoji: '✅', mark: '✓', colour: 'green' },
  waived: { emoji: '✅', mark: '✓', colour: 'green' },
  logged: { emoji: '📝', mark: '✓', colour: 'green' },
  noted: { emoji: '➖', mark: '·', colour: 'dim' },
};

function inOrder(points: PointSummary[]): PointSummary[] {
  const order = Object.keys(STATUSES);
  return points.toSorted((one, other) => order.indexOf(one.status) - order.indexOf(other.status));
}

/** "Retry with p-retry: Backoff is easy to get wrong." */
export function entryInShort({ title, rationale }: EntrySummary): string {
  return shorten(title, 160) + (rationale && rationale !== title ? `: ${shorten(rationale, 300)}` : '');
}

/** The new entries that stand beside no point. */
export function otherEntries({ points, decisions }: Report): EntrySummary[] {
  const shown = new Set(points.flatMap(({ entry }) => (entry ? placeName(entry) : [])));
  return decisions.filter((entry) => !shown.has(placeName(entry)));
}

/** The body of the terminal's section. */
export function pointsText(points: PointSummary[], paint: Paint): string[] {
  const width = Math.max(...new Set(points.map(({ status }) => status.length)));
  return inOrder(points).flatMap(({ status, kind, what, entry }) => {
    const { mark, colour } = STATUSES[status];
    const lead = `${mark} ${status.padEnd(width)}  `;
    const [first = '', ...rest] = wrap(printable(`${shorten(what, 400)} [${kind}]`), lead);
    const said = entry
      ? wrap(printable(`${entryInShort(entry)} (${placeName(entry)})`), '└ '.padStart(lead.length + 2))
      : [];
    return [paint[colour](lead) + first.slice(lead.length), ...rest, ...said];
  });
}

export function pointsMarkdown(points: PointSummary[], link: Link, most: number): string {
  const row = ({ status, kind, at, what, entry }: PointSummary): string[] => [
    `${STATUSES[status].emoji}&nbsp;${status}`,
    `${sentence(what)}<br>${link(at)} · _${kind}_`,
    entry
      ? `${markdownText(entryInShort(entry))}<br>${link(entry)}`
      : status === 'noted'
        ? '_no entry needed_'
        : '_nothing logged_',
  ];
  const render = (some: PointSummary[]): string =>
    table(['Status', 'What railcheck saw', 'What the agent said'], some.map(row));
  return paragraphs([`### Decision points (${points.length})`, folded(inOrder(points), OPEN_ROWS, most, render)]);
}
