import { groupBy } from '../../collections.js';
import type { Locate, Source } from '../../parse/source.js';
import type { Failure } from '../../rules/run.js';
import { quote, shorten } from '../../words.js';
import { type Line, linesOf, partitionBy, plain } from './lines.js';
import { classOfStatus, statusWords } from './skills.js';

export type ReportKind = 'check-report' | 'validation-report';

/** A task check or a feature validation. */
export interface Report {
  source: Source;
  kind?: ReportKind;
  feature?: string;
  /** Reports on one task or feature share it. */
  subject: string;
  /** From 8.0 on. */
  id?: string;
  supersedes?: string;
  rows: number;
  failures: Failure[];
  staleRow?: Locate;
  inputs: { path: string; hash: string; at: Locate }[];
}

interface Row {
  line: Line;
  cell(column: RegExp): string;
}

const TITLE = /^\W{0,4}(task check|feature validation)\b\W{0,6}(\S*)/i;
const NO_REASON = /^(not run|inconclusive|skipped|current|historical|stale|none|n a|tbd|)$/;
/** Lines that name a sensor without saying anything about it. */
const BARE_LABELS = ['sensor', 'command', 'feature', 'report scope'];

/** The rows of every table that has all of `columns`. */
function rowsOf(lines: Line[], ...columns: RegExp[]): Row[] {
  let header: string[] = [];
  return lines.flatMap((line) => {
    if (line.header) header = (line.cells ?? []).map(plain);
    const names = header;
    if (!line.cells || line.header || !columns.every((column) => names.some((name) => column.test(name)))) return [];
    return { line, cell: (column: RegExp) => plain(line.cells?.[names.findIndex((name) => column.test(name))] ?? '') };
  });
}

function hasReason({ cell }: Row, prose: () => string): boolean {
  const bare = (text: string): string =>
    text
      .toLowerCase()
      .replace(/[^\p{L}]+/gu, ' ')
      .trim();
  const sensor = bare(cell(/sensor/i));
  const inRow = [/result/i, /freshness/i, /reason|note|comment|detail/i].some(
    (column) => !NO_REASON.test(bare(cell(column))),
  );
  return inRow || (sensor !== '' && prose().includes(` ${sensor} `));
}

function rowFailures(rows: Row[], lines: Line[], source: Source): { failures: Failure[]; excused: boolean } {
  const remarks = lines.filter(
    ({ cells, heading, label, text }) =>
      !cells && !heading && !BARE_LABELS.includes(label ?? '') && text.split(' ', 4).length > 3,
  );
  let prose: string | undefined;
  const proseOnce = (): string =>
    (prose ??= ` ${remarks.map(({ text }) => text.toLowerCase().replace(/[^\p{L}]+/gu, ' ')).join(' ')} `);
  const checkOf = ({ cell }: Row): string =>
    `${shorten(cell(/sensor/i))} check of ${shorten(cell(/requirement|anchor/i)) || 'a requirement'}`;
  const outcomeOf = ({ cell }: Row): string =>
    statusWords(cell(/freshness/i)) === 'not run' ? 'not run' : statusWords(cell(/result/i));
  const passes = (row: Row): boolean => /^(pass|ok\b|green)/.test(outcomeOf(row));
  const passing = new Set(rows.filter(passes).map(checkOf));
  let excused = false;
  const failures = rows.flatMap((row): Failure[] => {
    const at: Locate = () => source.atLine(row.line.line, row.cell(/result/i));
    const failed = /^(fail|error|red\b)/.test(statusWords(row.cell(/result/i)));
    if (passes(row)) return [];
    // An old failure may stay beside the pass that replaced it.
    if (failed ? /historical/i.test(row.cell(/freshness/i)) && passing.has(checkOf(row)) : hasReason(row, proseOnce)) {
      excused = true;
      return [];
    }
    const says = failed
      ? 'failed'
      : `${outcomeOf(row) === 'not run' ? 'was not run' : `is ${quote(row.cell(/result/i))}`}, with no reason given`;
    return [{ says: `shows that the ${checkOf(row)} ${says}`, at }];
  });
  return { failures, excused };
}

/** A record's own Result and Exit status lines, which can contradict the table. */
function detailFailures(lines: Line[], source: Source, excused: boolean): Failure[] {
  let section = 0;
  const sections = groupBy(lines, ({ heading }) => (heading ? ++section : section));
  return [...sections.values()].flatMap((record) => {
    if (record.some(({ label, value }) => label === 'freshness' && /historical/i.test(value))) return [];
    const failing = record.filter(({ label, value }) =>
      label === 'result'
        ? /^fail/.test(statusWords(value))
        : /^exit (status|code)$/.test(label ?? '') && !excused && /^-?[1-9]/.test(value) && !/\bexpected/i.test(value),
    );
    return failing.map((line) => ({
      says: `records ${quote(line.text)}`,
      at: () => source.atLine(line.line),
    }));
  });
}

export function parseReport(source: Source): Report {
  // A red run is what the TDD section is meant to show.
  const { outside: lines } = partitionBy(linesOf(source), /\btdd\b/i);
  const field = (name: string): Line | undefined => lines.find(({ label, cells }) => label === name && !cells);
  const word = (name: string): string | undefined => field(name)?.value.split(' ', 1)[0] || undefined;
  const [, title = '', about = ''] = lines.map(({ heading, text }) => heading && TITLE.exec(text)).find(Boolean) || [];
  const kind = title ? (/^task/i.test(title) ? 'check-report' : 'validation-report') : undefined;
  const feature = word('feature') ?? (kind === 'validation-report' ? about : undefined);
  const rows = rowsOf(lines, /sensor/i, /result/i);
  const { failures, excused } = rowFailures(rows, lines, source);
  const status = field('status');
  const claimed: Failure[] =
    !status || classOfStatus(status.value) === 'satisfied'
      ? []
      : [
          {
            says: `has the status ${quote(status.value)}`,
            at: () => source.atLine(status.line, status.value),
          },
        ];
  const stale = rows.find(({ cell }) => statusWords(cell(/freshness/i)) === 'stale');
  return {
    source,
    kind,
    feature,
    subject: (word('report scope') ?? `${feature} ${about}`).toLowerCase(),
    id: word('report id')?.toLowerCase(),
    supersedes: word('supersedes')?.toLowerCase(),
    rows: rows.length,
    failures: [...failures, ...claimed, ...detailFailures(lines, source, excused)],
    staleRow: stale && (() => source.atLine(stale.line.line, stale.cell(/freshness/i))),
    inputs: rowsOf(lines, /^path$/i, /sha-?256/i)
      .filter(({ cell }) => !/^excluded/i.test(cell(/status/i)))
      .map(({ cell, line }) => ({
        // Not the plain cell: an underscore in a path is no emphasis.
        path: (line.cells?.find((raw) => plain(raw) === cell(/^path$/i)) ?? '')
          .replace(/[`*]/g, '')
          .replaceAll('\\_', '_'),
        hash: cell(/sha-?256/i)
          .toLowerCase()
          .replace('sha256:', ''),
        at: () => source.atLine(line.line),
      })),
  };
}
