import type { Change } from '../change/change.js';
import { groupBy } from '../collections.js';
import type { FileChange } from '../git/snapshot.js';
import { wholeFile } from '../parse/source.js';
import { IMPACTS, type Impact } from '../policy/modes.js';
import { namesKind, type Policy, type Trigger } from '../policy/policy.js';
import { listOf } from '../words.js';
import { type Detector, isSubmodule } from './detector.js';
import { DETECTORS } from './detectors/index.js';
import { ownership } from './detectors/ownership.js';
import { byFiles, type Point } from './point.js';
import { roleOf } from './roles.js';

function impactOf({ kind, impact }: Detector, path: string, policy: Policy): Impact {
  return policy.impacts.findLast((rule) => namesKind(rule.kind, kind) && rule.matches(path))?.impact ?? impact;
}

async function detect(detector: Detector, files: FileChange[], change: Change, policy: Policy): Promise<Point[]> {
  const read = files.filter((file) => detector.reads(isSubmodule(file) ? `${file.path}/` : file.path, change));
  const points: Point[] = [];
  for (const [impact, group] of groupBy(read, ({ path }) => impactOf(detector, path, policy))) {
    // A policy that lowers a kind does not mean to raise its harmless points.
    const isRaised = IMPACTS.indexOf(impact) < IMPACTS.indexOf(detector.impact);
    for (const { low, ...point } of await detector.find(group, change))
      points.push({
        advice: detector.advice,
        ...point,
        kind: detector.kind,
        impact: low && !isRaised ? 'low' : impact,
      });
  }
  return points;
}

/** A file that is of high impact already gains nothing from a trigger. */
function triggered(files: FileChange[], triggers: Trigger[], found: Point[]): Point[] {
  const high = new Set(found.flatMap(({ impact, files }) => (impact === 'high' ? files : [])));
  return triggers.flatMap(({ paths, matches, impact }) => {
    const matching = files.map(({ path }) => path).filter((path) => !high.has(path) && matches(path));
    if (!matching[0]) return [];
    return {
      kind: 'trigger',
      impact,
      what: `the change touches the policy's trigger ${listOf(paths)} (${listOf(matching, 'and', 5)})`,
      title: `Change ${listOf(matching, 'and', matching.length)}`,
      at: wholeFile(matching[0]),
      files: matching,
      covers: [byFiles(matching)],
    };
  });
}

/** Where a danger or a credential is what a file's edit is told by, the point for the file's role says it again. */
function withoutRepeats(points: Point[]): Point[] {
  const exact = points.filter(({ kind }) => kind.startsWith('danger.') || kind === 'secret');
  const repeats = ({ kind, impact, at, files }: Point, other: Point): boolean =>
    ['infrastructure', 'auth', 'payment'].includes(kind) &&
    impact === other.impact &&
    at.path === other.at.path &&
    at.line === other.at.line &&
    files.every((file) => other.files.includes(file));
  return points.filter((point) => !exact.some((other) => repeats(point, other)));
}

/** The decision points in `files`, which are a part of the change. A new run bit alone is none. */
export async function findPoints(files: FileChange[], change: Change, policy: Policy): Promise<Point[]> {
  const edited = files.filter(({ before, after }) => before?.id !== after?.id);
  const found = (await Promise.all(DETECTORS.map((detector) => detect(detector, edited, change, policy)))).flat();
  return [...withoutRepeats(found), ...triggered(edited, policy.triggers, found)];
}

/** Whether a file is of high impact by its path alone. */
export function isHighImpactPath(path: string, change: Change, policy: Policy): boolean {
  const role = roleOf(path);
  const kind = role === 'ci' ? 'ci.privileged' : ownership.reads(path, change) ? ownership.kind : role;
  return (
    DETECTORS.some((one) => one.kind === kind && impactOf(one, path, policy) === 'high') ||
    policy.triggers.some(({ impact, matches }) => impact === 'high' && matches(path))
  );
}
