import { groupBy } from '../collections.js';
import { redact } from '../secrets.js';
import { plural, shorten } from '../words.js';
import { markdownText, printable, safeJson, withoutCommands } from './escape.js';
import { findingJson, JSON_VERSION } from './json.js';
import { table } from './markdown/layout.js';
import { shortId } from './phrases.js';
import type { Judged, Report } from './report.js';
import { columns, type Paint, wrap } from './terminal.js';

export interface Replayed extends Pick<Report, 'mark' | 'findings' | 'unchecked'> {
  /** Unknown when the change could not be read. `unchecked` then says why. */
  verdict: Report['verdict'] | 'unknown';
  commit: string;
  subject: string;
}

const HEADER = ['Commit', 'By', 'Verdict', 'Subject', 'Findings'];

/** "approval/missing ×2, decisions/unlogged" */
function byRule(findings: Judged[]): string {
  const open = groupBy(findings, ({ rule, status }) => (status === 'open' ? rule : undefined));
  return [...open].map(([rule, { length }]) => (length > 1 ? `${rule} ×${length}` : rule)).join(', ');
}

function rowsOf(replayed: Replayed[], escaped: (text: string) => string): string[][] {
  return replayed.map(({ commit, mark, verdict, subject, findings, unchecked }) => {
    const [by, outcome] =
      verdict === 'unknown' ? ['?', escaped(unchecked.join(' '))] : [mark ? 'agent' : 'person', byRule(findings)];
    return [shortId(commit), by, verdict, escaped(shorten(subject, 48)), outcome];
  });
}

function totals(replayed: Replayed[]): string {
  const failed = replayed.filter(({ verdict }) => verdict === 'fail');
  const findings = byRule(replayed.flatMap((one) => one.findings));
  const agents = replayed.filter(({ mark }) => mark).length;
  return `${plural(replayed.length, 'change')}, ${agents} by agents: ${failed.length} would have failed, before any approval.${findings && ` Findings: ${findings}.`}`;
}

function text(replayed: Replayed[], paint: Paint): string {
  const style = (cell: string, column: number, row: number): string => {
    if (!row) return paint.bold(cell);
    if (column === 2) return (cell.startsWith('pass') ? paint.green : paint.red)(cell);
    return column ? cell : paint.dim(cell);
  };
  const example = replayed.find(({ findings }) => findings.length);
  const lines = [
    ...(replayed.length ? [...columns([HEADER, ...rowsOf(replayed, printable)], style), ''] : []),
    ...wrap(totals(replayed)),
    ...(example
      ? [
          `To read one in full: railcheck check --base ${shortId(example.commit)}~ --head ${shortId(example.commit)}${example.mark ? ' --agent' : ''}`,
        ]
      : []),
  ];
  return withoutCommands(`${lines.join('\n')}\n`);
}

export const HISTORY_RENDERERS = {
  text,
  markdown: (replayed: Replayed[]): string =>
    `${table(HEADER, rowsOf(replayed, markdownText))}\n\n${totals(replayed)}\n`,
  json: (replayed: Replayed[]): string =>
    safeJson({
      version: JSON_VERSION,
      changes: replayed.map((one) => ({
        ...one,
        subject: redact(one.subject),
        mark: one.mark ?? null,
        findings: one.findings.map(findingJson),
      })),
    }),
};
