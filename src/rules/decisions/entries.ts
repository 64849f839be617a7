import { unique } from '../../collections.js';
import type { Facts } from '../../facts/facts.js';
import { pointsOf } from '../../facts/points.js';
import type { Run } from '../../harnesses/run.js';
import type { LogView } from '../../logs/changes.js';
import type { Entry } from '../../logs/reader/entry.js';

// What the rules about log entries share.

export interface LoggedEntry {
  entry: Entry;
  log: LogView;
}

/** Every entry that the change adds to a run's own log. */
export async function entriesOfRun(run: Run): Promise<LoggedEntry[]> {
  const [log] = await run.read('logs');
  return log?.added.map((entry) => ({ entry, log })) ?? [];
}

/** The entries in the repository's logs on which a decision point rests. */
export async function coveringEntries(facts: Facts): Promise<LoggedEntry[]> {
  const points = (await pointsOf(facts)).filter(({ needs }) => needs === 'entry');
  const logs = new Map(
    unique(points.map(({ logs }) => logs))
      .flat()
      .map((log) => [log.path, log]),
  );
  return unique(points.flatMap(({ entries }) => entries)).flatMap((entry) => {
    const log = logs.get(entry.path);
    return log && !facts.logPaths.isRunLog(entry.path) ? { entry, log } : [];
  });
}
