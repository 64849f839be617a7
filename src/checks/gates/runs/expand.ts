// Follows a script through the tasks and scripts that it calls, down to the checks that it runs.

import type { Change } from '../../../change/change.js';
import { cached, oncePer } from '../../../collections.js';
import { type Command, type Fate, type ParseShell, type Script, shellOptions } from '../../../parse/shell.js';
import { placeInScript } from '../../../parse/shell-place.js';
import type { Locate } from '../../../parse/source.js';
import { asFolder, folderOf, foldersAbove, nameOf, resolveInside } from '../../../paths.js';
import { starReach } from '../../../settings/coverage.js';
import type { Side } from '../sides.js';
import { type Exemption, patternMatcher } from '../subjects.js';
import { type TaskFile, taskFileIn } from '../tasks/read.js';
import type { Task, TaskScript } from '../tasks/task.js';
import { neverFailingFlag } from './arguments.js';
import { CODED_RUNNERS, type Meaning, meaningsOf, subjectOfCommand } from './commands.js';
import { asPromised, kindOfName, STANDARD_NAME, taskLabel, toolNamed } from './names.js';
import { isCheck, type Mute, type Route, type Run, surest } from './run.js';
import { ShellState } from './shell-state.js';

const MAX_DEPTH = 12;
/** Tasks that call each other can multiply. Past this many commands the runs are not compared. */
const MAX_COMMANDS = 50_000;
/** Each check of a script takes a walk through all of it. */
const MAX_CHECKS = 100;
const IN_CI = { CI: 'true', GITHUB_ACTIONS: 'true' };

const WHY: Record<NonNullable<Fate['ignored']>['kind'], string> = {
  '||': 'what follows "||" hides its failure',
  '&&': 'the script goes on when a command before "&&" fails',
  pipe: 'without pipefail, the pipe hides its failure',
  '!': '"!" turns its failure into a success',
  '&': 'it runs in the background',
  if: 'it is only a condition',
  'set +e': '"set +e" lets the script go on',
  'next command': 'a later command sets the exit status',
  substitution: 'only its output is used',
  trap: 'a trap sets the exit status',
  'exit 0': '"; exit 0" hides its failure unless "set -e" is on',
  unreached: 'the script never gets to it',
};

/** These stand beside the command, so they count even in a script that is read only in part. */
const WRITTEN_TO_HIDE = ['||', 'exit 0', 'set +e'];

const SWITCH = /(?<=\$\{?)(?:(?:RUN|ENABLE|SKIP|DISABLE)_\w+|\w+_(?:ENABLED|DISABLED)\b)/g;

/** The switches that a condition names, with their values. One that the file works out for itself is left out. */
function switchesIn(condition: string, { source }: TaskScript, env: Route['env']): Route['env'] {
  const names = (condition.match(SWITCH) ?? []).filter((name) => !source.text.includes(`${name}=`));
  return Object.fromEntries(names.flatMap((name) => (env[name]?.includes('$') ? [] : [[name, env[name] ?? '']])));
}

const scriptsOf = oncePer((_: Change) => new Map<string, Script>());

function exemptedBy({ pattern, isRest = false }: Omit<Exemption, 'matches'>, folder: string): Exemption['matches'] {
  const matches = patternMatcher(pattern ?? '', 'regex', folder, isRest);
  return (path) => matches(path) !== isRest;
}

/** just and Task call a task of an included file by a name such as "api::test". Rake's come from gems too. */
function isDefinedElsewhere({ runner }: TaskFile, name: string): boolean {
  return runner === 'rake' || ((runner === 'just' || runner === 'task') && name.includes(':'));
}

export class Expander {
  private commands = 0;

  constructor(
    readonly side: Side,
    private readonly parseShell: ParseShell,
  ) {}

  get isExhausted(): boolean {
    return this.commands > MAX_COMMANDS;
  }

  /** `args` are handed to its last command, as npm does. */
  async script(script: TaskScript, start: Route, args: string[] = []): Promise<Run[]> {
    const { text, source, shell, muted } = script;
    const parsed = cached(scriptsOf(this.side.change), text, () => this.parseShell(text));
    const state = new ShellState(start, script.folder, source.path);
    const excluded = (script.excluded ?? []).map((one) => ({
      ...one,
      matches: exemptedBy(one, start.folder),
    }));
    const place =
      (span: { offset: number; length: number }): Locate =>
      () =>
        placeInScript(source, script.at(), text, span);
    const found: [Command, Run[]][] = [];
    for (const command of parsed.commands) {
      if (++this.commands > MAX_COMMANDS) break;
      const words = [...state.enter(command), ...(command === parsed.commands.at(-1) ? args : [])];
      const route = {
        ...start,
        ...state.at(command),
        links: [...start.links, place(command)],
        excluded: [...start.excluded, ...excluded],
      };
      const reached = await this.command(words, route, source.path);
      if (reached.length) found.push([command, reached]);
    }
    // Following a failure costs, so it is done only for checks, and for the last command, which a name may make one.
    const judged = found.filter(([, reached], index) => reached.some(isCheck) || index === found.length - 1);
    const variables = start.gate.kind === 'ci' ? IN_CI : {};
    const fates = new Map(
      judged.slice(0, MAX_CHECKS).map(([command]) => [command, parsed.fateOf(command, shell, variables)]),
    );
    const repeated = new Set([...fates].flatMap(([{ words }, { retried }]) => (retried ? words.join(' ') : [])));
    const runs = found.flatMap(([command, reached]) => {
      const { ignored, unsure, skipped } = fates.get(command) ?? {};
      const isSeen = parsed.complete || WRITTEN_TO_HIDE.includes(ignored?.kind ?? '');
      const hidden: Mute | undefined = isSeen
        ? ignored && {
            why: WHY[ignored.kind],
            at: place(ignored),
            unsure: unsure || !parsed.complete,
            isOff: ignored.kind === 'unreached',
          }
        : undefined;
      const retried = repeated.has(command.words.join(' ')) ? place(command) : undefined;
      const condition = skipped ? text.slice(skipped.offset, skipped.offset + skipped.length) : '';
      const switches = { ...variables, ...switchesIn(condition, script, start.env) };
      const isOff = skipped && parsed.fateOf(command, shell, switches).ignored?.kind === 'unreached';
      return reached.map(
        (run): Run => ({
          ...run,
          mute: surest(run.mute, muted, hidden),
          retried: run.retried ?? retried,
          switchedOff: isOff ? place(skipped) : run.switchedOff,
        }),
      );
    });
    // What could not be read may stand in for a check that seems to be gone.
    if (!parsed.complete || judged.length > MAX_CHECKS || [...fates.values()].some(({ unknown }) => unknown))
      runs.push({
        ...this.opaque('a script', { ...start, links: [...start.links, script.at] }, [text]),
        isUnread: true,
      });
    return runs;
  }

  async task(file: TaskFile, task: Task, start: Route, args: string[] = []): Promise<Run[]> {
    const id = `${file.path} ${task.name}`;
    if (start.through.includes(id) || start.through.length > MAX_DEPTH || ++this.commands > MAX_COMMANDS) return [];
    const route = { ...start, folder: folderOf(file.path), through: [...start.through, id] };
    const runs: Run[] = [];
    // pre-commit passes over the hooks that this variable lists.
    const skipped = file.runner === 'pre-commit' ? (start.env.SKIP?.split(/, */) ?? []) : [];
    if (skipped.includes(task.name.split(' ')[0] as string))
      route.mute = { why: 'SKIP turns it off', at: start.links[0] ?? task.at, isOff: true };
    const below = { ...route, links: [...route.links, task.at] };
    for (const name of task.needs) {
      const need = file.tasks.get(name);
      if (need) runs.push(...(await this.task(file, need, below)));
      else if (isDefinedElsewhere(file, name)) runs.push(...this.taskByName(name, below));
    }
    const own: Run[] = [];
    for (const script of task.scripts) own.push(...(await this.script(script, route, args)));
    return [...runs, ...(runs.some(isCheck) ? own : asPromised(own, task.name, !STANDARD_NAME.test(task.name)))];
  }

  /** Undefined when it is no shell script of this repository. */
  async file(path: string, start: Route, flags: string[] = [], args: string[] = []): Promise<Run[] | undefined> {
    if ((await this.side.entry(path))?.kind !== 'file') return undefined;
    const source = /(\.(ba)?sh|(^|\/)[^.]+)$/.test(nameOf(path)) ? await this.side.source(path) : undefined;
    const shebang = /^#!.*/.exec(source?.text ?? '')?.[0];
    if (!source || (shebang && !/\b(ba|z|da)?sh\b/.test(shebang))) return undefined;
    if (start.through.includes(path) || start.through.length > MAX_DEPTH) return [];
    const script = {
      text: source.text,
      source,
      at: () => source.atOffset(0),
      shell: shellOptions([...flags, ...(shebang?.split(/\s+/) ?? [])]),
    };
    const env = { ...start.env, '@': args.join(' ') };
    return asPromised(
      await this.script(script, { ...start, env, through: [...start.through, path] }),
      nameOf(path),
      true,
    );
  }

  opaque(name: string, route: Route, args: string[] = []): Run {
    return { ...route, tool: toolNamed(name, 'other', true), args, fixes: false };
  }

  /** A task that is not followed is what its name promises. */
  private taskByName(name: string, route: Route, args: string[] = []): Run[] {
    return asPromised([this.opaque(taskLabel(name), route, args)], name, !STANDARD_NAME.test(name));
  }

  private async command(words: string[], route: Route, writtenIn: string): Promise<Run[]> {
    const runs: Run[] = [];
    for (const meaning of meaningsOf(words)) {
      if (meaning.is === 'unknown' && runs.length) break;
      const found = await this.follow(meaning, route, writtenIn);
      runs.push(...(found ?? []));
      // A tool that measures coverage also runs the command that follows it.
      if (found && !(meaning.is === 'tool' && meaning.tool.kind === 'coverage')) break;
    }
    return runs;
  }

  private async follow(meaning: Meaning, route: Route, writtenIn: string): Promise<Run[] | undefined> {
    if (meaning.is === 'tasks') return this.tasks(meaning, route);
    if (meaning.is === 'tool') {
      const { tool } = meaning;
      const args = [...meaning.args, ...(route.env[tool.flagsFrom ?? '']?.match(/\S+/g) ?? [])];
      const flag = neverFailingFlag(tool, args);
      const mute = flag
        ? {
            why: `${flag} keeps it from failing`,
            at: route.links.at(-1) as Locate,
            isOff: tool.kind === 'test',
            isFlag: true,
          }
        : undefined;
      return [
        { ...route, tool, args, fixes: Boolean(tool.fixes?.test(args.join(' '))), mute: surest(route.mute, mute) },
      ];
    }
    if (meaning.is === 'unknown') {
      const subject = subjectOfCommand(meaning.words);
      const args = meaning.words.filter((word) => word !== subject);
      const run = { ...this.opaque(subject, route, args), written: meaning.words.join(' ') };
      return /[./]/.test(subject) ? asPromised([run], nameOf(subject), true) : [run];
    }
    // A leading variable is the script's own folder or the repository's root, most of the time.
    const relative = meaning.path.replace(/^(\$\(.*\)|\$\{\{.*\}\}|\$\{?\w+\}?)\//, '');
    const folders = relative === meaning.path ? [route.folder] : [folderOf(writtenIn), route.folder, ''];
    for (const path of folders.flatMap((folder) => resolveInside(folder, relative) || [])) {
      const runs = await this.file(path, route, meaning.flags, meaning.args);
      if (runs) return runs;
    }
    return undefined;
  }

  private async tasks(call: Meaning & { is: 'tasks' }, start: Route): Promise<Run[] | undefined> {
    const { runner, names, args, everywhere } = call;
    const mute = call.ignoresErrors
      ? { why: 'make is told to ignore failures', at: start.links.at(-1) as Locate }
      : undefined;
    const folder = call.folder ? resolveInside(start.folder, call.folder) : start.folder;
    const route = { ...start, folder: asFolder(folder ?? start.folder), mute: surest(start.mute, mute) };
    const byName = (name: string): Run[] => this.taskByName(name, route, [...(everywhere ?? []), ...args]);
    if (everywhere) return names.flatMap(byName);
    let file: TaskFile | undefined;
    for (const above of runner === 'make' ? [route.folder] : foldersAbove(route.folder))
      file ??= await taskFileIn(this.side, runner, above);
    // Its config may be code, which is not read.
    if (!file?.tasks.size && /^(lint-staged|pre-commit)$/.test(runner))
      return asPromised([this.opaque(runner, route)], 'lint', false);
    if (!file && CODED_RUNNERS.includes(runner)) return undefined;
    if (!file) return names.some(kindOfName) ? names.flatMap(byName) : undefined;
    const all = [...file.tasks.values()];
    const tasks = names.flatMap((name) => file.tasks.get(name) ?? all.filter((task) => starReach(name)?.(task.name)));
    if (!tasks.length && runner !== 'rake' && names.some((name) => isDefinedElsewhere(file, name)))
      return names.flatMap(byName);
    // A task that is not there fails aloud, unless the caller has said that it may be missing.
    if (!tasks.length) return call.optional ? [] : undefined;
    const runs: Run[] = [];
    for (const task of tasks) runs.push(...(await this.task(file, task, route, args)));
    return runs;
  }
}
