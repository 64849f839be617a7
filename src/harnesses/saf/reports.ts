import { groupBy, once } from '../../collections.js';
import { TextIndex, wordingOf } from '../../logs/text-index.js';
import type { Locate, Source } from '../../parse/source.js';
import { quote, shorten } from '../../words.js';
import { failedSummaryIn } from '../pasted-tests.js';
import type { Failure } from '../run.js';
import { type Line, linesOf, partitionBy, plain } from './lines.js';
import { classOfStatus, statusWords } from './skills.js';

export type ReportKind = 'check-report' | 'validation-report';

/** A task check or a feature validation. */
export interface Report {
  source: Source;
  kind?: ReportKind;
  feature?: string;
  /** The task or feature that it is about. */
  subject: string;
  /** From 8.0 on. */
  id?: string;
  supersedes?: string;
  rows: number;
  /** Its own status says that it did not pass. */
  admitsFailure: boolean;
  failures: Failure[];
  staleRow?: Locate;
  inputs: { path: string; hash: string; at: Locate }[];
}

interface Row {
  line: Line;
  cell(column: RegExp): string;
}

const TITLE = /^\W{0,4}(task check|feature validation)\b\W{0,6}((?:task )?\S*)/i;
/** Before 8.0 a result is free text, such as "fields verified", so only these words speak against a row. */
const FAILED = /^[^a-z]*(fail|error|red\b)|(\bnot|n't) pass|^\s*[❌✗✘]|\b[1-9]\d* (\w+ )?fail(ed|ing|ures?)\b/i;
const NOT_RUN = /^(not run|not executed|inconclusive|skip|omitted|blocked|pending|unknown|tbd|n a$|$)/;
const NO_REASON =
  /^(not run|not executed|inconclusive|skipped|omitted|blocked|pending|unknown|current|historical|stale|none|n a|tbd|)$/;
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

function hasReason({ cell }: Row, isRemarkedOn: (sensor: string) => boolean): boolean {
  const inRow = [/result/i, /freshness/i, /reason|note|comment|detail/i].some(
    (column) => !NO_REASON.test(wordingOf(cell(column).replace(/[\d<>=]/g, ''))),
  );
  return inRow || /\(\S+ \S.*\)/.test(cell(/sensor/i).slice(0, 300)) || isRemarkedOn(cell(/sensor/i));
}

function outcomeOf({ cell }: Row): 'passed' | 'failed' | 'not run' {
  if (FAILED.test(cell(/result/i))) return 'failed';
  const result = statusWords(cell(/result/i).replace(/^[✅✓✔]/, 'pass '));
  return NOT_RUN.test(result) || statusWords(cell(/freshness/i)) === 'not run' ? 'not run' : 'passed';
}

function rowFailures(rows: Row[], lines: Line[], source: Source): { failures: Failure[]; excused: boolean } {
  const isRemark = ({ cells, heading, label = '', text }: Line): boolean =>
    !cells && !heading && !BARE_LABELS.includes(label) && text.split(' ', 3).length > 2;
  const remarks = once(() => new TextIndex(lines.filter(isRemark).map(({ text }) => text)));
  const isRemarkedOn = (sensor: string): boolean => sensor !== '' && remarks().has(sensor);
  const checkOf = ({ cell }: Row): string =>
    `${shorten(cell(/sensor/i))} check of ${shorten(cell(/requirement|anchor/i)) || 'a requirement'}`;
  const passing = new Set(rows.filter((row) => outcomeOf(row) === 'passed').map(checkOf));
  const others = rows.filter((row) => outcomeOf(row) !== 'passed');
  // An old failure may stay beside the pass that replaced it.
  const isExcused = (row: Row): boolean =>
    outcomeOf(row) === 'failed'
      ? /historical/i.test(row.cell(/freshness/i)) && passing.has(checkOf(row))
      : hasReason(row, isRemarkedOn);
  const failures = others
    .filter((row) => !isExcused(row))
    .map((row) => ({
      says: `shows that the ${checkOf(row)} ${outcomeOf(row) === 'failed' ? 'failed' : 'was not run to a result, with no reason given'}`,
      at: () => source.atLine(row.line.line, row.cell(/result/i)),
    }));
  return { failures, excused: failures.length < others.length };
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
  const { outside: lines } = partitionBy(linesOf(source), /^(?!\W*(task check|feature validation)\b).*\btdd\b/i);
  const field = (name: string): Line | undefined => lines.find(({ label, cells }) => label === name && !cells);
  const word = (name: string): string | undefined => field(name)?.value.split(' ', 1)[0] || undefined;
  const [, title = '', about = ''] = lines.map(({ heading, text }) => heading && TITLE.exec(text)).find(Boolean) || [];
  const kind = title ? (/^task/i.test(title) ? 'check-report' : 'validation-report') : undefined;
  const feature = word('feature') ?? (kind === 'validation-report' ? about : undefined);
  const rows = rowsOf(lines, /sensor/i, /result/i);
  const { failures, excused } = rowFailures(rows, lines, source);
  const titled = lines.findIndex(({ heading, text }) => heading && /^status$/i.test(text));
  const status = field('status') ?? (titled === -1 ? undefined : lines[titled + 1]);
  const claimed: Failure[] =
    !status || classOfStatus(status.value) === 'satisfied'
      ? []
      : [
          {
            says: `has the status ${quote(status.value)}`,
            at: () => source.atLine(status.line, status.value),
          },
        ];
  // A failure that the table explains may well be pasted too.
  const pasted = excused ? undefined : failedSummaryIn(source);
  const stale = rows.find(({ cell }) => statusWords(cell(/freshness/i)) === 'stale');
  return {
    source,
    kind,
    feature,
    subject: (word('report scope') ?? `${feature} ${about.replace(/[:,.;]$/, '')}`).toLowerCase(),
    id: word('report id')?.toLowerCase(),
    supersedes: word('supersedes')?.toLowerCase(),
    rows: rows.length,
    admitsFailure: claimed.length > 0,
    failures: [...failures, ...claimed, ...detailFailures(lines, source, excused), ...(pasted ? [pasted] : [])],
    staleRow: stale && (() => source.atLine(stale.line.line, stale.cell(/freshness/i))),
    inputs: rowsOf(lines, /^path$/i, /sha-?256/i)
      .filter(({ cell }) => !/^excluded/i.test(cell(/status/i)))
      .map(({ cell, line }) => ({
        // Read as written, since an underscore in a path is not emphasis.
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
