// What a `test` script or target runs, through the scripts that it calls, before and after a change.
import type { Change } from '../../../change/change.js';
import { formatOfCi } from '../../../ci/workflow.js';
import { groupBy, surplus } from '../../../collections.js';
import { wholeFile } from '../../../parse/source.js';
import { nameOf } from '../../../paths.js';
import { isHook, type Runner } from '../files.js';
import type { TestCommandChange } from '../gate-changes.js';
import { firstAdded, firstRemoved, placeAtHead, type Side, sidesOf } from '../sides.js';
import { taskFileIn } from '../tasks/read.js';
import { expanderOf, pathsThatRun } from './all-runs.js';
import { nounOf, runsInTask, taskFilesAbove } from './gates.js';
import { commandKey, placesOf, type Run } from './run.js';

const keyOf = (run: Run): string => JSON.stringify([commandKey(run), Boolean(run.mute)]);

async function testRuns(side: Side, runner: Runner, folder: string): Promise<Run[] | undefined> {
  const file = await taskFileIn(side, runner, folder);
  const task = file?.tasks.get('test');
  return file && task && runsInTask(await expanderOf(side), file, task);
}

async function changeIn(change: Change, runner: Runner, folder: string): Promise<TestCommandChange[]> {
  const { base, head } = sidesOf(change);
  const file = await taskFileIn(head, runner, folder);
  // Filling in a script that ran nothing, such as the one that `npm init` writes, adds tests.
  const before = file && (await testRuns(base, runner, folder));
  if (!file || !before?.length) return [];
  const after = await testRuns(head, runner, folder);
  const [lost, gained] = [surplus(before, after ?? [], keyOf), surplus(after ?? [], before, keyOf)];
  if (!lost.length && !gained.length) return [];
  const removed = await firstRemoved(change, lost.flatMap(placesOf));
  const written = await firstAdded(
    change,
    gained.flatMap((run) => [...(run.mute ? [run.mute.at()] : []), ...placesOf(run)]),
  );
  const at =
    written ?? (removed ? await placeAtHead(change, removed) : (file.tasks.get('test')?.at() ?? wholeFile(file.path)));
  const names = [...lost, ...gained].flatMap(({ through }) =>
    through.map((id) => nameOf(id.split(' ').at(-1) as string)),
  );
  return [{ noun: nounOf(runner), command: `${runner} test`, path: file.path, names, removed: !after, at }];
}

export async function testCommandChanges(change: Change): Promise<TestCommandChange[]> {
  const changes: TestCommandChange[] = [];
  const paths = (await pathsThatRun(change)).filter((path) => !formatOfCi(path) && !isHook(path));
  for (const { runner, folder } of taskFilesAbove(paths)) changes.push(...(await changeIn(change, runner, folder)));
  // `make test` often only calls `npm test`.
  const byLine = groupBy(changes, ({ at }) => `${at.line} ${at.path}`);
  return [...byLine.values()].map((group) => ({
    ...(group[0] as TestCommandChange),
    names: group.flatMap(({ names, command }) => [...names, command]),
  }));
}
