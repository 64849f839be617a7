import type { Snapshot } from '../../git/snapshot.js';
import { type Document, isRecord, itemsOf, type KeyPath } from '../../parse/document.js';
import { invalid, readDocument } from '../../parse/read.js';
import type { Locate } from '../../parse/source.js';
import type { Finding } from '../../rules/finding.js';
import type { Run } from '../../rules/run.js';
import { readRow } from '../../settings/table.js';
import { quote } from '../../words.js';
import { type Counter, LOOPS, numberFrom, SOE_CONFIG, spelling } from './config.js';

const DONE = /^(completed?|done)$/;
export const TIERS = ['trivial', 'standard', 'full'] as const;
export type Tier = (typeof TIERS)[number];

export interface Task {
  index: number;
  id: string;
  status: string;
  done: boolean;
  commit: string;
}

/** A track's state.json. */
export interface State {
  document: Document;
  complete: boolean;
  /** It says that it ended at a cap. */
  warned: boolean;
  step: string;
  /** Where it says how far it is. */
  at: Locate;
  counts: Record<Counter, number>;
  tasks: Task[];
  tier?: Tier;
  recorded: Run['recorded'];
}

function shapeProblems(document: Document): Finding[] {
  if (!isRecord(document.value)) {
    return [invalid(document.at(), `a track's state cannot be ${quote(document.value)}`, 'It must be a JSON object.')];
  }
  const wrong = (path: KeyPath, fits: (value: unknown) => boolean, shape: string): Finding[] => {
    const value = document.get(...path) ?? undefined;
    return value === undefined || fits(value)
      ? []
      : [invalid(document.at(...path), `${path.join('.')} cannot be ${quote(value)}`, `It must be ${shape}.`)];
  };
  const isCount = (value: unknown): boolean => Number.isInteger(numberFrom(value)) && Number(value) >= 0;
  return [
    ...['loop_state', 'config', 'provenance'].flatMap((key) => wrong([key], isRecord, 'an object')),
    ...wrong(['tasks'], (tasks) => Array.isArray(tasks) && tasks.every(isRecord), 'a list of objects'),
    ...LOOPS.flatMap(({ counter }) => wrong(['loop_state', counter], isCount, 'a whole number, 0 or more')),
  ];
}

function tasksOf(document: Document): Task[] {
  const word = (index: number, key: string): string => {
    const value = document.get('tasks', index, key);
    return typeof value === 'string' || typeof value === 'number' ? String(value).trim() : '';
  };
  return itemsOf(document.get('tasks')).map((_, index) => {
    const status = spelling(word(index, 'status'));
    return {
      index,
      id: word(index, 'id') || `#${index + 1}`,
      status,
      done: DONE.test(status),
      commit: word(index, 'commitSha'),
    };
  });
}

/** Neither a state nor problems when the file is absent. */
export async function readState(snapshot: Snapshot, folder: string): Promise<{ state?: State; problems: Finding[] }> {
  const { value: document, problem } = await readDocument(snapshot, `${folder}state.json`, 'json');
  if (!document) return { problems: problem ? [problem] : [] };
  const rows = SOE_CONFIG.rows.flatMap((row) => readRow(row, document, 'run', ['config']));
  const problems = [...shapeProblems(document), ...rows.flatMap((row) => row.problem ?? [])];
  if (problems.length) return { problems };
  const status = spelling(document.get('status'));
  const step = spelling(document.get('loop_state', 'current_step'));
  const warned = /^completed?-with-warnings?$/.test(status);
  const tier = spelling(document.get('provenance', 'tier'));
  const state: State = {
    document,
    warned,
    step,
    complete: !warned && (DONE.test(status) || DONE.test(step)),
    at: () => (status ? document.at('status') : document.at('loop_state', 'current_step')),
    counts: Object.fromEntries(
      LOOPS.map(({ counter }) => [counter, Number(document.get('loop_state', counter) ?? 0)]),
    ) as State['counts'],
    tasks: tasksOf(document),
    tier: TIERS.find((one) => one === tier),
    recorded: rows.flatMap(({ key, assignment }) =>
      assignment ? { key: `soe.${key}`, ...assignment, at: assignment.at as Locate } : [],
    ),
  };
  return { state, problems };
}
