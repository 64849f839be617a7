// Finds and reads the tasks that a runner has in a folder.
import type { Change } from '../../../change/change.js';
import { cached, oncePer } from '../../../collections.js';
import type { Document } from '../../../parse/document.js';
import { parseIni } from '../../../parse/ini.js';
import type { Format } from '../../../parse/read.js';
import type { Source } from '../../../parse/source.js';
import { folderOf, resolveInside } from '../../../paths.js';
import { type Runner, runnersOf, TASK_FILES } from '../files.js';
import { type Side, sidesOf } from '../sides.js';
import {
  commandTables,
  composerScripts,
  lefthookTasks,
  lintStagedTasks,
  packageHooks,
  packageScripts,
  preCommitTasks,
  taskfileTasks,
  toxTasks,
} from './documents.js';
import { includesOf, justTasks, makeTasks } from './make.js';
import type { Tasks } from './task.js';

type Reader = (side: Side, path: string) => Promise<Tasks | undefined>;

const MAX_INCLUDES = 50;

function from(format: Format, read: (document: Document) => Tasks): Reader {
  return async (side, path) => {
    const document = await side.document(path, format === 'yaml' && path.endsWith('.json') ? 'json' : format);
    return document && read(document);
  };
}

function fromText(read: (source: Source) => Tasks | Promise<Tasks>): Reader {
  return async (side, path) => {
    const source = await side.source(path);
    return source && read(source);
  };
}

const READERS: Record<Runner, Reader> = {
  npm: from('json', packageScripts),
  composer: from('json', composerScripts),
  deno: from('jsonc', (document) => commandTables(document, ['tasks'])),
  task: from('yaml', taskfileTasks),
  poe: from('toml', (document) =>
    commandTables(
      document,
      ['tool', 'poe', 'tasks'],
      ['tool', 'pdm', 'scripts'],
      ['tool', 'taskipy', 'tasks'],
      ['tool', 'hatch', 'envs', 'default', 'scripts'],
      ['tool', 'pixi', 'tasks'],
      ['tool', 'rye', 'scripts'],
    ),
  ),
  mise: from('toml', (document) => commandTables(document, ['tasks'])),
  'lint-staged': from('yaml', lintStagedTasks),
  'pre-commit': from('yaml', preCommitTasks),
  'git-hooks': from('json', packageHooks),
  lefthook: from('yaml', lefthookTasks),
  tox: fromText((source) => toxTasks(parseIni(source))),
  just: fromText(justTasks),
  nox: fromText(async (source) => (await import('./nox.js')).noxTasks(source)),
  rake: fromText(async (source) => (await import('./rake.js')).rakeTasks(source)),
  async make(side, path) {
    const source = await side.source(path);
    if (!source) return undefined;
    const paths = includesOf(source).flatMap((name) => resolveInside(folderOf(path), name) ?? []);
    const included = await Promise.all(paths.slice(0, MAX_INCLUDES).map((one) => side.source(one)));
    return makeTasks([source, ...included.filter((one) => one !== undefined)]);
  },
};

export interface TaskFile {
  runner: Runner;
  path: string;
  tasks: Tasks;
}

const cacheOf = oncePer((_: Side) => new Map<string, Promise<TaskFile | undefined>>());

export function taskFileIn(side: Side, runner: Runner, folder: string): Promise<TaskFile | undefined> {
  return cached(cacheOf(side), `${runner} ${folder}`, async () => {
    for (const name of TASK_FILES[runner]) {
      const tasks = await READERS[runner](side, folder + name);
      if (tasks) return { runner, path: folder + name, tasks };
    }
    return undefined;
  });
}

/** Whether a change to this file alters any task. It is taken to, where the file is one that others include. */
export async function tasksDiffer(change: Change, path: string): Promise<boolean> {
  const runners = runnersOf(path);
  const shapesOn = async (side: Side): Promise<string> => {
    const files = await Promise.all(runners.map((runner) => taskFileIn(side, runner, folderOf(path))));
    return JSON.stringify(
      files.map((file) => [...(file?.tasks.values() ?? [])]),
      (key, value) => (key === 'source' ? undefined : value),
    );
  };
  const { base, head } = sidesOf(change);
  return !runners.length || (await shapesOn(base)) !== (await shapesOn(head));
}
