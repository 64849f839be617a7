import type { Change } from '../../change/change.js';
import type { FileChange } from '../../git/snapshot.js';
import { listOf } from '../../words.js';
import type { Point, Trigger } from '../point.js';
import { pointForFiles } from './file-point.js';
import { highImpactPoints } from './high-impact.js';

function triggeredPoints(paths: string[], triggers: Trigger[]): Point[] {
  return triggers.flatMap((trigger) => {
    const files = paths.filter((path) => trigger.matches(path));
    return files.length ? [pointForFiles(files, trigger.impact, `the policy's trigger ${listOf(trigger.paths)}`)] : [];
  });
}

/** The decision points in `files`, which are a part of the change, and what could not be looked at. */
export async function findPoints(
  _change: Change,
  files: FileChange[],
  triggers: Trigger[],
): Promise<{ points: Point[]; unchecked: string[] }> {
  const paths = files.map(({ path }) => path);
  return { points: [...highImpactPoints(paths), ...triggeredPoints(paths, triggers)], unchecked: [] };
}
