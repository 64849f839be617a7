// A named list of commands, whatever runs it: a package script, a make target, a recipe, a hook manager's hook.
import type { ShellOptions } from '../../../parse/shell.js';
import type { Locate, Source } from '../../../parse/source.js';

/** A text that is handed to one shell. */
export interface TaskScript {
  text: string;
  source: Source;
  /** Where it starts. */
  at: Locate;
  shell: ShellOptions;
  /** Where it runs, from the task file's folder. */
  folder?: string;
  /** Set when the runner goes on although it fails, or does not run it. */
  muted?: { why: string; at: Locate; isOff?: boolean };
  /** A regular expression for the files that the runner keeps from it or, with `isRest`, hands to it. */
  excluded?: { pattern: string; isRest: boolean; at: Locate }[];
}

export interface Task {
  name: string;
  at: Locate;
  /** Tasks of the same file that run first. */
  needs: string[];
  scripts: TaskScript[];
}

/** By name. The one under "" runs when none is named. */
export type Tasks = Map<string, Task>;

/** `at` is where the defaults are listed. */
export function tasksByName(tasks: Task[], defaults: string[] = [], at?: Locate): Tasks {
  const byName = new Map(tasks.map((task) => [task.name, task]));
  const [first] = tasks;
  if (first && defaults.length) byName.set('', { name: '', at: at ?? first.at, needs: defaults, scripts: [] });
  return byName;
}
