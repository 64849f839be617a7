// The decision points that need an entry and have none, as the two rules about them tell it.
import { groupBy, unique } from '../../collections.js';
import type { Facts } from '../../facts/facts.js';
import type { AssessedPoint } from '../../facts/points.js';
import { chooseLog } from '../../logs/choose.js';
import type { Subject } from '../../logs/coverage.js';
import { MOST_RELATED } from '../../points/point.js';
import { listOf } from '../../words.js';
import type { Violation } from '../finding.js';

/** One decision, which may show as several points. */
export interface OpenDecision {
  /** Its message says only what happened. */
  violation: Omit<Violation, 'help'>;
  advice?: string;
  /** Whether anyone has been asked to log. */
  asked: boolean;
  /** "an entry to DECISIONS.md that names p-retry and says why" */
  wanted: string;
}

function shellWord(text: string): string {
  return /^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

function nameOf(subject: Subject): string[] {
  if ('topic' in subject) return [];
  return 'file' in subject ? [subject.file] : subject.names.slice(0, 1);
}

function namesIn(points: AssessedPoint[]): string[] {
  return unique(points.flatMap(({ unnamed }) => unnamed.flatMap(nameOf)));
}

/** The packages that a change brings in are read, and logged, together. So are its install scripts. */
function decisionOf({ point, runLog, governed }: AssessedPoint): unknown {
  if (!point.kind.startsWith('dependency.')) return point;
  return `${point.kind === 'dependency.script'} ${governed} ${runLog}`;
}

export async function openDecisions(points: AssessedPoint[], facts: Facts): Promise<OpenDecision[]> {
  // A log that cannot be read may well cover them, and is a finding already.
  const open = points.filter(
    ({ needs, entries, logs }) => needs === 'entry' && !entries.length && !logs.some(({ problem }) => problem),
  );
  if (!open.length) return [];
  const { change, policy, logPaths } = facts;
  // Looking for the repository's log is slow, so it waits until a finding has to name one.
  const choice = open.every(({ runLog }) => runLog) ? undefined : await chooseLog(change.head, policy, logPaths);
  const isAsked = !choice || choice.exists || Boolean(policy.path) || change.paths.some(logPaths.isLog);
  const logOf = ({ runLog, point }: AssessedPoint): string => runLog ?? (choice?.for(point.at.path) as string);
  const byLog = [...groupBy(open, logOf).values()];
  return byLog
    .flatMap((some) => [...groupBy(some, decisionOf).values()])
    .map((same) => {
      const [first, ...rest] = same as [AssessedPoint, ...AssessedPoint[]];
      const { point } = first;
      const others = rest.map((one) => one.point);
      const [log, names] = [logOf(first), namesIn(same)];
      const otherNames = names.slice(namesIn([first]).length);
      const title = unique(same.map((one) => one.point.title)).join('; ');
      const places = others.map(({ at, what }) => ({ at, label: what.replace(`${at.path} `, '') }));
      return {
        violation: {
          point,
          otherPoints: others,
          at: point.at,
          related: [...(point.related ?? []), ...places].slice(0, MOST_RELATED),
          files: unique(same.flatMap((one) => one.point.files)),
          message: otherNames.length ? `${point.what} (with ${listOf(otherNames)})` : point.what,
          paste: `railcheck record --log ${shellWord(log)} --decision ${shellWord(title)} --why '<why>' --alternatives '<what else>'`,
        },
        advice: point.advice,
        asked: first.governed || isAsked,
        wanted: `an entry to ${log} that ${names.length ? `names ${listOf(names)}` : 'speaks of it'} and says why`,
      };
    });
}
