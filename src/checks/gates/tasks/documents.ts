// Task runners and hook managers whose tasks are written in JSON, YAML, TOML or INI.
import { textsOf } from '../../../ci/values.js';
import { type Document, entriesOf, isRecord, itemsOf, type KeyPath, textIn, valueAt } from '../../../parse/document.js';
import { PLAIN_SHELL, type ShellOptions } from '../../../parse/shell.js';
import { HOOK_NAMES } from '../files.js';
import { type Task, type TaskScript, type Tasks, tasksByName } from './task.js';

const STOPS_ON_ERROR: ShellOptions = { errexit: true, pipefail: false };

/** The script at `path`, or each of a list of them. */
function scriptsAt(document: Document, path: KeyPath, shell = PLAIN_SHELL): TaskScript[] {
  const value = document.get(...path);
  if (Array.isArray(value)) return value.flatMap((_, index) => scriptsAt(document, [...path, index], shell));
  return typeof value === 'string'
    ? [{ text: value, source: document.source, at: () => document.at(...path), shell }]
    : [];
}

function tasksAt(document: Document, path: KeyPath, read: (path: KeyPath, name: string) => Partial<Task>): Task[] {
  return entriesOf(document.get(...path)).map(([name]) => ({
    name,
    at: () => document.atKey(...path, name),
    needs: [],
    scripts: [],
    ...read([...path, name], name),
  }));
}

/** The reason to mute a script, if the first of `keys` that is set says so. */
function mutedBy(document: Document, why: string, ...keys: KeyPath[]): TaskScript['muted'] {
  const key = keys.find((one) => /^true$/i.test(String(document.get(...one))));
  return key && { why: `${key.at(-1)} ${why}`, at: () => document.at(...key), isOff: key.at(-1) === 'skip' };
}

/** Tasks that all run, and have no names for people to type. */
function runTogether(tasks: Task[]): Tasks {
  return tasksByName(
    tasks,
    tasks.map(({ name }) => name),
  );
}

export function packageScripts(document: Document): Tasks {
  const around = (name: string): string[] =>
    [`pre${name}`, `post${name}`].filter((one) => document.text('scripts', one));
  return tasksByName(
    tasksAt(document, ['scripts'], (path, name) => ({ needs: around(name), scripts: scriptsAt(document, path) })),
  );
}

/** simple-git-hooks, and husky up to version 4. */
export function packageHooks(document: Document): Tasks {
  const read = (path: KeyPath): Partial<Task> => ({ scripts: scriptsAt(document, path) });
  return runTogether([['simple-git-hooks'], ['husky', 'hooks']].flatMap((table) => tasksAt(document, table, read)));
}

export function composerScripts(document: Document): Tasks {
  const asShell = (script: TaskScript): TaskScript => ({
    ...script,
    text: script.text.replace(/^@(php|composer) |^@/, (_, program) => `${program ?? 'composer'} `),
  });
  return tasksByName(tasksAt(document, ['scripts'], (path) => ({ scripts: scriptsAt(document, path).map(asShell) })));
}

/** Deno, mise, Poe, PDM and taskipy: a command, or a table that has one and names the tasks that it needs. */
export function commandTables(document: Document, ...tables: KeyPath[]): Tasks {
  const read = (path: KeyPath): Partial<Task> => ({
    needs: ['dependencies', 'depends', 'deps', 'sequence', 'composite'].flatMap((key) =>
      textsOf(document.get(...path, key)),
    ),
    scripts: [path, ...['command', 'run', 'cmd', 'shell'].map((key) => [...path, key])]
      .flatMap((one) => scriptsAt(document, one, STOPS_ON_ERROR))
      .map((script) => ({ ...script, muted: mutedBy(document, 'ignores its failure', [...path, 'ignore_fail']) })),
  });
  return tasksByName(tables.flatMap((table) => tasksAt(document, table, read)));
}

export function taskfileTasks(document: Document): Tasks {
  const called = (value: unknown): string[] => textsOf(isRecord(value) ? value.task : undefined);
  const read = (path: KeyPath): Partial<Task> => {
    const list = isRecord(document.get(...path)) ? [...path, 'cmds'] : path;
    const commands = [path, ...itemsOf(document.get(...list)).map((_, index) => [...list, index])];
    const scriptsOf = (one: KeyPath): TaskScript[] =>
      scriptsAt(document, typeof document.get(...one) === 'string' ? one : [...one, 'cmd'], STOPS_ON_ERROR).map(
        (script) => ({
          ...script,
          text: script.text.replace(
            /\{\{ *\.(\w+) *\}\}/g,
            (_, name) => document.text(...path, 'vars', name) ?? document.text('vars', name) ?? `\${${name}}`,
          ),
          folder: document.text(...path, 'dir'),
          muted: mutedBy(document, 'ignores its failure', [...one, 'ignore_error'], [...path, 'ignore_error']),
        }),
      );
    const needs = itemsOf(document.get(...path, 'deps')).flatMap((need) =>
      isRecord(need) ? called(need) : String(need),
    );
    return {
      needs: [...needs, ...itemsOf(document.get(...list)).flatMap(called)],
      scripts: commands.flatMap(scriptsOf),
    };
  };
  return tasksByName(tasksAt(document, ['tasks'], read), ['default']);
}

/** Every environment without commands of its own, such as "py312", has those of [testenv]. That one is named "test". */
export function toxTasks(document: Document): Tasks {
  const sections = entriesOf(document.value).filter(
    ([name, keys]) => /^testenv(:|$)/.test(name) && textIn(keys, 'commands'),
  );
  const tasks = sections.map(([section]): Task => {
    const at = () => document.at(section, 'commands');
    const lines = (document.text(section, 'commands') as string).replace(/\\\n/g, ' ').split('\n');
    const scripts = lines.map((line): TaskScript => {
      const place = () =>
        document.source.atLine(document.source.lineOf(Math.max(0, document.source.text.indexOf(line.trim()))));
      const ignored = /^\s*-/.test(line) ? { why: 'the "-" before it ignores its failure', at: place } : undefined;
      const text = line
        .replace(/^[\s-]*([\w,!-]+: )?/, '')
        .replace(/\{posargs:?([^}]*)\}/g, '$1')
        .replace('{envpython}', 'python');
      const muted = ignored ?? mutedBy(document, 'ignores its failure', [section, 'ignore_outcome']);
      return { text, source: document.source, at: place, shell: PLAIN_SHELL, muted };
    });
    return { name: section.split(':')[1] ?? 'test', at, needs: [], scripts };
  });
  const listed = (document.text('tox', 'envlist') ?? document.text('tox', 'env_list') ?? 'test').split(/[\s,]+/);
  return tasksByName(
    tasks,
    listed.map((name) => (tasks.some((task) => task.name === name) ? name : 'test')),
  );
}

export function lintStagedTasks(document: Document): Tasks {
  const root = document.source.path.endsWith('package.json') ? ['lint-staged'] : [];
  const globs = tasksAt(document, root, (path) => ({ scripts: scriptsAt(document, path) }));
  return runTogether(globs);
}

/** A hook of another repository is known by its id, which is nearly always its tool's name. */
export function preCommitTasks(document: Document): Tasks {
  const tasks = itemsOf(document.get('repos')).flatMap((repo, index) =>
    itemsOf(valueAt(repo, ['hooks'])).map((hook, place): Task => {
      const path = ['repos', index, 'hooks', place];
      const [name = '', entry] = [textIn(hook, 'id'), textIn(hook, 'entry')];
      const program =
        entry ??
        name
          .replace(/^ruff(-check)?$/, 'ruff check')
          .replace(/^(ruff|go|cargo|biome)-/, '$1 ')
          .replace(/-full$/, '');
      const stages = textsOf(valueAt(hook, ['stages']) ?? document.get('default_stages'));
      const stagesAt = () =>
        valueAt(hook, ['stages']) ? document.at(...path, 'stages') : document.at('default_stages');
      const script: TaskScript = {
        text: [program, ...textsOf(valueAt(hook, ['args'])).map((word) => `"${word.replace(/["\\]/g, '\\$&')}"`)].join(
          ' ',
        ),
        source: document.source,
        at: () => document.at(...path, entry ? 'entry' : 'id'),
        shell: PLAIN_SHELL,
        muted: stages.join() === 'manual' ? { why: 'it now runs only by hand', at: stagesAt, isOff: true } : undefined,
        excluded: [['exclude'], ['files'], [...path, 'exclude'], [...path, 'files']].flatMap((key) =>
          textsOf(document.get(...key)).map((pattern) => ({
            pattern,
            isRest: key.at(-1) === 'files',
            at: () => document.at(...key),
          })),
        ),
      };
      return { name: `${name} ${index}.${place}`, at: script.at, needs: [], scripts: [script] };
    }),
  );
  return runTogether(tasks);
}

export function lefthookTasks(document: Document): Tasks {
  const scriptsBelow = (path: KeyPath, above: KeyPath[]): TaskScript[] => {
    const skips = [...above, [...path, 'skip']];
    const own = scriptsAt(document, [...path, 'run']).map((script) => ({
      ...script,
      text: script.text.replace(/\{(\w*files|\d)\}/g, '$$FILES'),
      folder: document.text(...path, 'root'),
      muted: mutedBy(document, 'turns it off', ...skips),
    }));
    const children = [['commands'], ['jobs'], ['group', 'jobs']].flatMap((key) =>
      Object.keys(Object(document.get(...path, ...key))).map((name) => [...path, ...key, name]),
    );
    return [...own, ...children.flatMap((child) => scriptsBelow(child, skips))];
  };
  const hooks = tasksAt(document, [], (path) => ({ scripts: scriptsBelow(path, []) })).filter(({ name }) =>
    HOOK_NAMES.includes(name),
  );
  return runTogether(hooks);
}
