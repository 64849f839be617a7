import { createHash } from 'node:crypto';
import { tooLargeNote } from '../../change/change.js';
import { MAX_PRODUCT_MIB } from '../../change/text-change.js';
import { cached, groupBy, mapConcurrently, unique } from '../../collections.js';
import type { Problem } from '../../parse/problem.js';
import { conflictIn, readSource } from '../../parse/read.js';
import type { Locate } from '../../parse/source.js';
import { nameOf, resolveInside } from '../../paths.js';
import { listOf, shorten } from '../../words.js';
import type { Project } from '../harness.js';
import type { Evidence } from '../run.js';
import { REPORTS } from './names.js';
import { parseReport, type Report } from './reports.js';

export interface Reports {
  /** The ones that the change adds or alters; in an audit, all. */
  own: Report[];
  isSuperseded(report: Report): boolean;
  problems: Problem[];
}

export async function readReports({ change, scope, paths }: Project): Promise<Reports> {
  const folder = scope + REPORTS;
  const read = async (list: string[]): Promise<{ reports: Report[]; problems: Problem[] }> => {
    const files = await mapConcurrently(
      list.filter((path) => path.startsWith(folder) && /\.md$/i.test(path)),
      (path) => readSource(change.head, path),
    );
    return {
      reports: files.flatMap(({ value }) => (value ? parseReport(value) : [])),
      problems: files.flatMap(({ value, problem }) => problem ?? (value && conflictIn(value)) ?? []),
    };
  };
  const { reports: own, problems } = await read(paths);
  // Only an old report that the change edits can have been superseded by one that it leaves alone.
  const editsOld = own.some(({ id, source }) => id && change.file(source.path)?.before);
  const others = editsOld
    ? await read((await change.head.list(folder)).map(({ path }) => path).filter((path) => !change.file(path)))
    : undefined;
  const replaced = new Set(
    [...own, ...(others?.reports ?? [])].flatMap(({ id, subject, supersedes }) =>
      supersedes === id ? [] : `${subject} ${supersedes}`,
    ),
  );
  return { own, problems, isSuperseded: ({ id, subject }) => id !== undefined && replaced.has(`${subject} ${id}`) };
}

/** The hashes that a file's content may have had where it was checked: git may have changed its line ends. */
async function hashesOf(path: string | undefined, { change }: Project): Promise<string[] | 'too large'> {
  const tip = await change.tip();
  const entry = path === undefined ? undefined : await tip.entry(path);
  if (entry?.kind !== 'file') return [];
  const bytes = await tip.read(entry, MAX_PRODUCT_MIB * 2 ** 20);
  if (!bytes) {
    change.unchecked.add(tooLargeNote(entry.path));
    return 'too large';
  }
  const text = bytes.toString('latin1');
  const versions = [text, ...['\n', '\r\n'].map((end) => text.replace(/\r?\n/g, end))];
  return versions.map((version) => createHash('sha256').update(version, 'latin1').digest('hex'));
}

/** Gives a function that says why a report is out of date, if it is. Each file is hashed once. */
export function stalenessChecker(project: Project): (report: Report) => Promise<Evidence['stale']> {
  const known = new Map<string | undefined, ReturnType<typeof hashesOf>>();
  return async ({ staleRow, inputs }) => {
    if (staleRow) return { why: 'has a row that is marked stale', at: staleRow, files: [] };
    if (project.change.audit) return undefined;
    const checked = await mapConcurrently(inputs, async (input) => {
      const path = resolveInside(project.scope, input.path);
      const hashes = await cached(known, path, () => hashesOf(path, project));
      return hashes === 'too large' || hashes.includes(input.hash) ? [] : [{ ...input, path: path ?? input.path }];
    });
    const changed = checked.flat();
    const files = unique(changed.map(({ path }) => path));
    return (
      changed[0] && {
        why: `was made for other content of ${listOf(files.map((path) => shorten(path)))}`,
        at: changed[0].at,
        files,
      }
    );
  };
}

/**
 * Guardrail 3, for the reports of one kind. Each task or feature has to pass. From 8.0 the reports that nothing
 * supersedes count; before it nothing orders them, so the best one does.
 */
export async function verify(
  reports: Report[],
  at: Locate,
  staleness: ReturnType<typeof stalenessChecker>,
): Promise<Evidence[][]> {
  const judge = async (report: Report): Promise<Evidence> => {
    const name = `the report ${nameOf(report.source.path)}`;
    if (!report.rows) return { name, at: () => report.source.atLine(1), absent: 'has no rows in its evidence table' };
    return { name, at, failures: report.failures, stale: await staleness(report) };
  };
  return mapConcurrently([...groupBy(reports, ({ subject }) => subject).values()], async (group) => {
    const chained = group.filter(({ id }) => id);
    const judged = await Promise.all((chained.length ? chained : group).map(judge));
    return chained.length ? judged : [judged.find(holds) ?? (judged.at(-1) as Evidence)];
  });
}

export function holds({ absent, failures, stale }: Evidence): boolean {
  return !absent && !failures?.length && !stale;
}
