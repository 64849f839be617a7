// The runs on one side of a change: those of the changed files, and those of every gate that bears on them.
import type { Change } from '../../../change/change.js';
import { formatOfCi } from '../../../change/ci-paths.js';
import { githubWorkflow } from '../../../ci/github.js';
import { workflowPaths } from '../../../ci/read.js';
import { mapConcurrently, oncePer, unique } from '../../../collections.js';
import { parseDocument } from '../../../parse/read.js';
import { loadShell } from '../../../parse/shell.js';
import { Source } from '../../../parse/source.js';
import { folderOf } from '../../../paths.js';
import { isHook, isScript, mayHoldGates, mayRunChecks } from '../files.js';
import { type Side, sidesOf } from '../sides.js';
import { tasksDiffer } from '../tasks/read.js';
import { Expander } from './expand.js';
import { type Runs, rootsAround, rootsIn, runsFrom, runsInWorkflows } from './gates.js';
import type { Run } from './run.js';
import { isForOtherFolders } from './triggers.js';

/** A workflow's `on` key, with the lines that belong to it. */
const TRIGGERS = /^["']?on["']?:.*(\n([ #].*)?)*/m;

export const expanderOf = oncePer(async (side: Side): Promise<Expander> => new Expander(side, await loadShell()));

/** The changed files that can alter a run. A manifest whose tasks are as they were cannot, and loads no grammar. */
export const pathsThatRun = oncePer(async (change: Change): Promise<string[]> => {
  const paths = change.files.map(({ path }) => path).filter(mayRunChecks);
  const alters = await Promise.all(
    paths.map((path) => formatOfCi(path) || isHook(path) || isScript(path) || tasksDiffer(change, path)),
  );
  return paths.filter((_, index) => alters[index]);
});

/** The runs of the changed files alone, which are enough to tell that nothing was weakened. */
export const ownRunsOf = oncePer(async (side: Side): Promise<Runs> => {
  return runsFrom(rootsIn(await pathsThatRun(side.change)), await expanderOf(side));
});

const gatePaths = ({ files }: Change): string[] => files.map(({ path }) => path).filter(mayHoldGates);

/** The folders whose checks the change bears on. A script may be called from anywhere. */
async function foldersChecked(change: Change): Promise<string[]> {
  const { runs } = await ownRunsOf(sidesOf(change).base);
  const others = gatePaths(change).filter((path) => formatOfCi(path) !== 'github');
  return unique([...runs.map(({ folder }) => folder), ...others.map((path) => (isScript(path) ? '' : folderOf(path)))]);
}

/** The workflows that the change leaves alone. Of one that only other folders start, no more than the triggers is parsed. */
const otherWorkflowsOf = oncePer(async (change: Change): Promise<string[]> => {
  const paths = (await workflowPaths(change.head)).filter((path) => !change.file(path));
  const folders = await foldersChecked(change);
  if (folders.includes('')) return paths;
  const isApart = await mapConcurrently(paths, async (path) => {
    const text = TRIGGERS.exec((await sidesOf(change).head.source(path))?.text ?? '')?.[0];
    const document = text?.includes('paths') && (await parseDocument(new Source(path, text), 'yaml')).value;
    return document && isForOtherFolders(githubWorkflow(document).triggers, folders);
  });
  return paths.filter((_, index) => !isApart[index]);
});

/** Whether the change edits something that another workflow may call. */
async function editsCallee(change: Change): Promise<boolean> {
  const { base, head } = sidesOf(change);
  const isCallable = async (path: string): Promise<boolean> =>
    formatOfCi(path) !== 'github' ||
    (await Promise.all([base.source(path), head.source(path)])).some((one) => one?.text.includes('workflow_call'));
  return (await mapConcurrently(await pathsThatRun(change), isCallable)).includes(true);
}

const otherRunsOf = oncePer(async (side: Side): Promise<Run[]> => {
  const { change } = side;
  const { head } = sidesOf(change);
  if (side !== head && !(await editsCallee(change))) return otherRunsOf(head);
  return runsInWorkflows(await otherWorkflowsOf(change), await expanderOf(side), false);
});

/** These cost, so they are read only once something looks weaker. */
export const allRunsOf = oncePer(async (side: Side): Promise<Runs> => {
  const { runs, tasks } = await runsFrom(rootsAround(gatePaths(side.change)), await expanderOf(side));
  return { runs: [...runs, ...(await otherRunsOf(side))], tasks };
});
