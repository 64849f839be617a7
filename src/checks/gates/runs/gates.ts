// Finds the gates of one side of a change, and the runs that start from each.

import { formatOfCi, GITLAB_FILE } from '../../../change/ci-paths.js';
import { mapConcurrently, unique } from '../../../collections.js';
import type { Document } from '../../../parse/document.js';
import { folderOf, foldersAbove, nameOf } from '../../../paths.js';
import { HOOK_FOLDERS, HOOK_NAMES, isHook, isScript, RUNNERS, type Runner, runnersOf } from '../files.js';
import { type Side, sidesOf } from '../sides.js';
import { type TaskFile, taskFileIn } from '../tasks/read.js';
import type { Task } from '../tasks/task.js';
import { runsInWorkflow } from './ci.js';
import { isHousekeeping } from './commands.js';
import type { Expander } from './expand.js';
import { asPromised } from './names.js';
import { type Gate, type Mute, type Run, startAt } from './run.js';

/** These run by themselves on a commit or a push. */
const HOOK_MANAGERS: Runner[] = ['pre-commit', 'lefthook', 'git-hooks'];

/** gh-aw compiles an agent's prompt to such a workflow. It is long, and checks nothing of the project. */
const COMPILED_AGENT = /\.lock\.ya?ml$/;

/** The files from which checks are followed. */
export interface Roots {
  workflows: string[];
  hooks: string[];
  taskFiles: { runner: Runner; folder: string }[];
  scripts: string[];
  /** What only others call is read by itself. */
  alone: boolean;
}

const hooksIn = (folder: string): string[] =>
  HOOK_FOLDERS.flatMap((hooks) => HOOK_NAMES.map((name) => folder + hooks + name));

export function rootsIn(paths: string[]): Roots {
  const readersOf = (path: string): Roots['taskFiles'] =>
    path.endsWith('.mk')
      ? foldersAbove(path).map((folder) => ({ runner: 'make', folder }))
      : runnersOf(path).map((runner) => ({ runner, folder: folderOf(path) }));
  return {
    workflows: unique(
      paths.flatMap((path) => (path.startsWith('.gitlab') ? GITLAB_FILE : formatOfCi(path) ? path : [])),
    ),
    // A package's scripts install its hooks.
    hooks: unique(
      paths.flatMap((path) => (nameOf(path) === 'package.json' ? hooksIn(folderOf(path)) : isHook(path) ? path : [])),
    ),
    taskFiles: paths.flatMap(readersOf),
    scripts: paths.filter(isScript),
    alone: true,
  };
}

export function taskFilesAbove(paths: string[]): Roots['taskFiles'] {
  return unique(paths.flatMap(foldersAbove)).flatMap((folder) => RUNNERS.map((runner) => ({ runner, folder })));
}

/** The changed files, with the hooks and tasks that may call one or stand in for it. */
export function rootsAround(paths: string[]): Roots {
  return {
    workflows: paths.filter((path) => path === GITLAB_FILE || formatOfCi(path) === 'github'),
    hooks: unique(paths.flatMap(foldersAbove)).flatMap(hooksIn),
    taskFiles: taskFilesAbove(paths),
    scripts: paths.filter(isScript),
    alone: false,
  };
}

/** Git runs a hook only if it has the run bit. Husky runs its own with `sh`, once a package script has installed it. */
async function hookMute(side: Side, path: string): Promise<Mute | undefined> {
  const { base, head } = sidesOf(side.change);
  const source = side === head ? await head.source(path) : undefined;
  if (!source) return undefined;
  const [project, inHusky] = path.split('.husky/');
  const { before, after } = side.change.file(path) ?? {};
  if (before?.executable && !after?.executable && (!inHusky || source.text.includes('husky.sh'))) {
    return { why: 'the hook has lost its run bit', at: () => source.atLine(1), isOff: true };
  }
  const [old, now] = await Promise.all([base, head].map((one) => one.document(`${project}package.json`, 'json')));
  const installs = (manifest?: Document): boolean =>
    /husky|hooks/i.test(JSON.stringify(manifest?.get('scripts') ?? ''));
  const mayInstall = !isHousekeeping((now?.text('scripts', 'prepare') ?? '').split(' '));
  if (!now || !installs(old) || installs(now) || mayInstall) return undefined;
  return { why: 'no script installs the hooks any more', at: () => now.atKey('scripts', 'prepare'), isOff: true };
}

async function runsInHook(expander: Expander, path: string): Promise<Run[]> {
  if (!(await expander.side.entry(path))) return [];
  const gate: Gate = { kind: 'hook', id: path, label: `the ${nameOf(path)} hook`, path };
  const route = { ...startAt(gate, folderOf(folderOf(path).slice(0, -1))), mute: await hookMute(expander.side, path) };
  const runs = await expander.file(path, route, path.includes('.husky/') ? ['-e'] : []);
  return asPromised(runs ?? [expander.opaque(path, route)], 'check', true);
}

export function nounOf(runner: Runner): string {
  return (
    { make: 'target', just: 'recipe', npm: 'script', composer: 'script', tox: 'environment', nox: 'session' }[
      runner as string
    ] ?? 'task'
  );
}

function gateOf({ runner, path }: TaskFile, task: Task): Gate {
  return HOOK_MANAGERS.includes(runner)
    ? { kind: 'hook', id: `${folderOf(path)} ${runner}`, label: `the git hook in ${nameOf(path)}`, path }
    : {
        kind: 'task',
        id: `${folderOf(path)} ${runner} ${task.name}`,
        label: task.name ? `the "${task.name}" ${nounOf(runner)}` : runner,
        path,
        name: task.name || 'lint',
      };
}

export function runsInTask(expander: Expander, file: TaskFile, task: Task): Promise<Run[]> {
  return expander.task(file, task, startAt(gateOf(file, task), folderOf(file.path)));
}

export interface Runs {
  runs: Run[];
  /** The ids of the tasks, with those that run nothing. */
  tasks: Set<string>;
}

export async function runsInWorkflows(paths: string[], expander: Expander, alone: boolean): Promise<Run[]> {
  const workflows = paths.filter((path) => !COMPILED_AGENT.test(path));
  return (await mapConcurrently(workflows, (path) => runsInWorkflow(expander, path, alone))).flat();
}

export async function runsFrom(roots: Roots, expander: Expander): Promise<Runs> {
  const runs = [await runsInWorkflows(roots.workflows, expander, roots.alone)];
  const ids = new Set<string>();
  for (const path of roots.hooks) runs.push(await runsInHook(expander, path));
  for (const { runner, folder } of roots.taskFiles) {
    const file = await taskFileIn(expander.side, runner, folder);
    const isWhole = HOOK_MANAGERS.includes(runner) || runner === 'lint-staged';
    // Any other runner's default task matters only where something calls it, and by itself only shows that it changed.
    const tasks = [...(file?.tasks.values() ?? [])].filter(({ name }) =>
      name === '' ? isWhole || roots.alone : !isWhole,
    );
    for (const task of tasks) {
      ids.add(gateOf(file as TaskFile, task).id);
      runs.push(await runsInTask(expander, file as TaskFile, task));
    }
  }
  for (const path of roots.scripts) {
    const gate: Gate = { kind: 'script', id: path, label: path, path, name: nameOf(path) };
    runs.push((await expander.file(path, startAt(gate, ''))) ?? []);
  }
  return { runs: runs.flat(), tasks: ids };
}
