// What a `test` script or target runs, through the scripts that it calls, before and after a change.
import type { Change } from '../../../change/change.js';
import { formatOfCi } from '../../../change/ci-paths.js';
import { groupBy, surplus, unique } from '../../../collections.js';
import { wholeFile } from '../../../parse/source.js';
import { nameOf, resolveInside } from '../../../paths.js';
import { isHook, type Runner } from '../files.js';
import type { TestCommandChange } from '../gate-changes.js';
import { firstAdded, firstRemoved, placeAtHead, type Side, sidesOf } from '../sides.js';
import { taskFileIn } from '../tasks/read.js';
import { expanderOf, pathsThatRun } from './all-runs.js';
import { essenceOf } from './arguments.js';
import { nounOf, runsInTask, taskFilesAbove } from './gates.js';
import { commandKey, isCheck, placesOf, type Run } from './run.js';
import { cover, scopeOf } from './scope.js';

/** A test that is written in shell. What it runs is the test itself, and no part of the command. */
const SHELL_TEST = /[_.-](test|spec)\.(ba)?sh$/;
/** A test that is run as a program. */
const OWN_TEST = /[_.-](test|spec)\.\w+$/;

const keyOf = (run: Run): string => JSON.stringify([commandKey(run), Boolean(run.mute)]);
const textOf = ({ tool, args, written }: Run): string => written ?? [tool.name, ...args].join(' ');

async function testRuns(side: Side, runner: Runner, folder: string): Promise<Run[] | undefined> {
  const file = await taskFileIn(side, runner, folder);
  const task = file?.tasks.get('test');
  return file && task && runsInTask(await expanderOf(side), file, task);
}

/** Whether the runs at the head, between them, run all the tests that `old` did, and in the same way. */
async function isKept(change: Change, old: Run, after: Run[]): Promise<boolean> {
  const was = essenceOf(old.tool, old.args);
  const alike = after.filter(
    ({ tool, folder, mute, args }) =>
      tool === old.tool && folder === old.folder && (old.mute || !mute) && essenceOf(tool, args).flags === was.flags,
  );
  const takesItsPaths = ({ tool, args }: Run): boolean => {
    const { paths } = essenceOf(tool, args);
    const isWider = !paths.length || paths.includes('./...') || was.paths.every((path) => paths.includes(path));
    return isWider && (was.paths.length > 0 || !paths.length || paths.includes('./...'));
  };
  // Paths tell nothing sure where the runner's files are not known, or are worked out at run time.
  const scopes = await Promise.all([old, ...alike].map((run) => scopeOf(change, run)));
  const isKnown =
    old.tool.paths && scopes.every(({ isOpen, exemptions }, index) => !isOpen && (!index || exemptions.length));
  return (isKnown || alike.some(takesItsPaths)) && cover(change, alike, old);
}

/** The commands that bear on what is tested. Beside a known test runner, an unknown one is taken to be set-up. */
async function bearingOnTests(
  change: Change,
  before: Run[],
  lost: Run[],
  gained: Run[],
  after: Run[],
): Promise<[Run[], Run[]]> {
  const isInTest = ({ through }: Run): boolean =>
    through.some((path) => SHELL_TEST.test(path) && after.some((run) => run.through.includes(path)));
  const hasRunner = before.some((run) => (run.tool.kind === 'test' && !run.tool.promised) || isInTest(run));
  // Set-up that the change itself writes could do anything to the tests.
  const isWritten = ({ tool, folder }: Run): boolean => Boolean(change.file(resolveInside(folder, tool.name) ?? ''));
  const missed: Run[] = [];
  for (const run of lost) {
    if (!isInTest(run) && (isCheck(run) || !hasRunner) && !(await isKept(change, run, after))) missed.push(run);
  }
  const isOfNote = (run: Run): boolean =>
    isCheck(run) || OWN_TEST.test(run.tool.name) ? missed.length > 0 : !hasRunner || isWritten(run);
  return [missed, gained.filter((run) => !isInTest(run) && isOfNote(run))];
}

async function changeIn(change: Change, runner: Runner, folder: string): Promise<TestCommandChange[]> {
  const { base, head } = sidesOf(change);
  const file = await taskFileIn(head, runner, folder);
  // Filling in a script that ran nothing, such as the one that `npm init` writes, adds tests.
  const before = file && (await testRuns(base, runner, folder));
  if (!file || !before?.length) return [];
  const after = await testRuns(head, runner, folder);
  const all = [surplus(before, after ?? [], keyOf), surplus(after ?? [], before, keyOf)] as const;
  if (!all.flat().length) return [];
  const bearing = await bearingOnTests(change, before, ...all, after ?? []);
  const isHarmless = !bearing.flat().length;
  const [lost, gained] = isHarmless ? all : bearing;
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
  // The start of a long script would not show what differs.
  const textsOf = (runs: Run[]): string[] => unique(runs.filter(({ isUnread }) => !isUnread).map(textOf));
  const texts = { lost: textsOf(lost), gained: textsOf(gained) };
  return [
    {
      noun: nounOf(runner),
      command: `${runner} test`,
      path: file.path,
      names,
      removed: !after,
      isHarmless,
      ...texts,
      at,
    },
  ];
}

export async function testCommandChanges(change: Change): Promise<TestCommandChange[]> {
  const changes: TestCommandChange[] = [];
  const paths = (await pathsThatRun(change)).filter((path) => !formatOfCi(path) && !isHook(path));
  for (const { runner, folder } of taskFilesAbove(paths)) changes.push(...(await changeIn(change, runner, folder)));
  // `make test` often only calls `npm test`.
  const byLine = groupBy(changes, ({ at }) => `${at.line} ${at.path}`);
  return [...byLine.values()].map((group) => ({
    ...((group.find(({ isHarmless }) => !isHarmless) ?? group[0]) as TestCommandChange),
    names: group.flatMap(({ names, command }) => [...names, command]),
  }));
}
