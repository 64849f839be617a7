// What one command does: runs a tool, a task or a script, or nothing that matters here.
import { isShell } from '../../../parse/shell.js';
import { isLauncher, isPlumbing, oneOf, programOf } from '../../../parse/shell-programs.js';
import { folderOf } from '../../../paths.js';
import type { Runner } from '../files.js';
import { TOOLS, type Tool } from './tools.js';

export type Meaning =
  | { is: 'tool'; tool: Tool; args: string[] }
  /** `everywhere`: in the packages of a workspace, which are not followed. */
  | {
      is: 'tasks';
      runner: Runner;
      names: string[];
      args: string[];
      folder?: string;
      everywhere?: string[];
      optional?: boolean;
      ignoresErrors?: boolean;
    }
  | { is: 'script'; path: string; args: string[]; flags: string[] }
  | { is: 'unknown'; words: string[] };

/** Their tasks are code, which is read only in part. Where none is found, the runner itself counts as the check. */
export const CODED_RUNNERS: Runner[] = ['rake', 'nox'];

/** More commands that check nothing, and that may fail without harm. */
const HOUSEKEEPING =
  oneOf(`trap command type hash kill pkill killall ps lsof df du git gh ulimit open clear rimraf apt apt-get
  brew pip3? rustup corepack husky (log|print)\\w* info warn error success`);
const SET_UP =
  /^(npm ci|\S+ (install|i|add|sync|restore|download|config|cache|--version|version)|docker(.compose)? (down|stop|rm|logs|ps|pull))( |$)|( --(version|help)|playwright install.*)$/;

/** Containers, coverage tools and a script's own functions also run the command that follows. */
const WRAPPER = oneOf('docker docker-compose podman coverage nyc c8 (retry|try|check|step|run)([_-]\\w+)?');
const wraps = (word: string): boolean => isLauncher(word) || WRAPPER.test(programOf(word));
/** Flags of launchers and runners whose value could be taken for a program or a task. */
const TAKES_VALUE =
  oneOf(`--(with|group|extra|from|package|python|project|name|filter|workspace|prefix|dir|cwd|directory|file|jobs|scope|import|require|loader|env-file)
  -[pFCfjev]`);
/** After these, a tool's name is that of its package. */
const ABOUT_A_PACKAGE = oneOf('install uninstall add remove update upgrade list ls show view info why outdated');
const FOLDER_FLAG = oneOf('--prefix --dir --cwd --directory -C --working-dir');
const WORKSPACE_FLAG = /^(-r|--recursive|-F|--filter|-ws?|--workspaces?)(=|$)/;
const NOT_A_SCRIPT = oneOf(
  'install i ci add remove exec dlx x audit publish pack link update up why list ls init create config store set dedupe rebuild prune',
);

/** A program on the command line that only prints or exits. */
const NO_OP =
  /^(node|python[\d.]*|ruby) -[ec] (import sys; *)?((process\.|sys\.)?exit\(0?\)|(console\.log|print)\([^()]*\)|pass|0)?;?$/;

export function isHousekeeping(words: string[]): boolean {
  const text = words.join(' ');
  return !words[0] || isPlumbing(words[0]) || HOUSEKEEPING.test(words[0]) || SET_UP.test(text) || NO_OP.test(text);
}

function toolIn([program = '', ...rest]: string[]): Meaning | undefined {
  const text = [programOf(program), ...rest.map((word) => word.replace(/\s/g, '_'))].join(' ');
  for (const tool of TOOLS) {
    const start = tool.command ? tool.command.exec(text)?.[0] : text.startsWith(tool.name) && tool.name;
    if (start && (text[start.length] ?? ' ') === ' ')
      return { is: 'tool', tool, args: rest.slice(start.split(' ').length - 1) };
  }
  return undefined;
}

/** The words that are neither flags nor their values. */
function plainWords(words: string[], takesValue = TAKES_VALUE): string[] {
  return words.filter((word, index) => !/^-|=/.test(word) && !takesValue.test(words[index - 1] ?? ''));
}

function flagValue(words: string[], flag: RegExp): string | undefined {
  const index = words.findIndex((word) => flag.test(word.split('=', 1)[0] as string));
  return index === -1 ? undefined : (words[index]?.split('=')[1] ?? words[index + 1]);
}

function packageScriptIn(program: string, rest: string[]): Meaning | undefined {
  const plain = plainWords(rest, new RegExp(`${TAKES_VALUE.source}${program === 'npm' ? '|^-w$' : ''}`));
  const inWorkspace = /^workspaces?$/.test(plain[0] ?? '') ? plain.splice(0, 2) : [];
  const isRun = /^run(-script)?$/.test(plain[0] ?? '');
  const name = plain[isRun ? 1 : 0];
  if (!name || (!isRun && (NOT_A_SCRIPT.test(name) || (program === 'npm' && !/^(t|test)$/.test(name)))))
    return undefined;
  const after = rest.slice(rest.indexOf(name) + 1);
  // npm keeps its own flags, wherever they stand before "--".
  const args =
    program === 'npm'
      ? [
          ...plain
            .slice(isRun ? 2 : 1)
            .filter((word) => !after.includes('--') || after.indexOf(word) < after.indexOf('--')),
          ...(after.includes('--') ? after.slice(after.indexOf('--') + 1) : []),
        ]
      : after.filter((word) => word !== '--');
  const own =
    program === 'npm'
      ? rest.slice(0, rest.includes('--') ? rest.indexOf('--') : undefined)
      : rest.slice(0, rest.indexOf(name));
  const isFannedOut = inWorkspace.length || own.some((word) => WORKSPACE_FLAG.test(word));
  const everywhere = isFannedOut
    ? [...inWorkspace, ...own.filter((word) => word !== name && word !== 'run')]
    : undefined;
  return {
    is: 'tasks',
    runner: 'npm',
    names: [name === 't' ? 'test' : name],
    args,
    folder: flagValue(own, FOLDER_FLAG),
    everywhere,
    optional: rest.includes('--if-present'),
  };
}

function tasksIn([first = '', ...rest]: string[]): Meaning | undefined {
  const program = programOf(first);
  const plain = plainWords(rest);
  const tasks = (runner: Runner, names: string[], more = {}): Meaning => ({
    is: 'tasks',
    runner,
    names: names.length ? names : [''],
    args: [],
    ...more,
  });
  const afterRun = plain.slice(/^run(-script|-many)?$/.test(plain[0] ?? '') ? 1 : 0);
  switch (program) {
    case 'npm':
    case 'pnpm':
    case 'yarn':
    case 'bun':
      return packageScriptIn(program, rest);
    case 'node':
      return rest[0] === '--run' ? tasks('npm', plain.slice(0, 1)) : undefined;
    case 'run-s':
    case 'run-p':
    case 'npm-run-all':
      return tasks('npm', plainWords(rest, /^$/));
    case 'concurrently':
      return tasks(
        'npm',
        rest.flatMap((word) => /^(?:p?npm|yarn|bun)(?::| run | )(\S+)/.exec(word)?.[1] ?? []),
      );
    case 'turbo':
    case 'lerna':
    case 'nx':
      return tasks('npm', flagValue(rest, /^(-t|--targets?)$/)?.split(',') ?? afterRun, {
        everywhere: rest.filter((word) => !afterRun.includes(word) && word !== 'run'),
      });
    case 'make':
    case 'gmake':
      return tasks(
        'make',
        plain.filter((word) => !/^\d+$/.test(word)),
        {
          folder: flagValue(rest, FOLDER_FLAG),
          ignoresErrors: rest.some((word) => /^(-[a-z]?[in][a-z]?|--ignore-errors|--dry-run)$/.test(word)),
        },
      );
    case 'just':
    case 'task': {
      const file = flagValue(rest, /^(--justfile|--taskfile|-[ft])$/);
      const names = plain.filter((word) => word !== file);
      return tasks(program, names, { folder: file ? folderOf(file) : flagValue(rest, FOLDER_FLAG) });
    }
    case 'composer':
    case 'mise':
    case 'poe':
      return program !== 'mise' || plain[0] === 'run' ? tasks(program, afterRun.slice(0, 1)) : undefined;
    case 'hatch':
    case 'pdm':
    case 'pixi':
    case 'rye':
      return plain[0] === 'run' && !toolIn(afterRun) ? tasks('poe', afterRun.slice(0, 1)) : undefined;
    case 'deno':
      return plain[0] === 'task' ? tasks('deno', plain.slice(1, 2)) : undefined;
    case 'tox':
      return tasks(
        'tox',
        flagValue(rest, /^-e$/)
          ?.split(',')
          .map((name) => name.replace(/^(py|\$).*/, 'test')) ?? [],
      );
    case 'rake':
      return tasks(program, plain);
    case 'nox':
      return tasks(
        program,
        rest.some((word) => /^(-[se]|--sessions?)$/.test(word))
          ? rest.filter((word) => /^\w/.test(word)).map((name) => name.replace(/-[\d$].*|\(.*/, ''))
          : [],
      );
    case 'lint-staged':
      return tasks(program, []);
    case 'pre-commit':
    case 'prek':
      return plain[0] === 'run' ? tasks('pre-commit', []) : undefined;
    case 'lefthook':
      return plain[0] === 'run' ? tasks(program, plain.slice(1, 2)) : undefined;
    default:
      return undefined;
  }
}

function scriptIn([first = '', ...rest]: string[]): Meaning | undefined {
  if (!(isShell(first) || first === 'source' || first === '.')) {
    return /\.(ba)?sh$|\/[\w-]+$/.test(first) ? { is: 'script', path: first, args: rest, flags: [] } : undefined;
  }
  const index = rest.findIndex((word) => !/^(-|pipefail$)/.test(word));
  const flags = rest.slice(0, index);
  if (index === -1 || flags.some((flag) => /^-\w*[cn]/.test(flag))) return undefined;
  return { is: 'script', path: rest[index] as string, args: rest.slice(index + 1), flags };
}

/** What the command may mean, likeliest first: `yarn jest` runs the script "jest" if there is one, and else the tool. */
export function meaningsOf(command: string[]): Meaning[] {
  if (isHousekeeping(command) && !/^(command|type)$/.test(command[1] ?? '')) return [];
  const at = (words: string[]): Meaning[] => {
    const [tool, tasks] = [toolIn(words), tasksIn(words)];
    const isCoded = tasks?.is === 'tasks' && CODED_RUNNERS.includes(tasks.runner);
    return [...(isCoded ? [tasks, tool] : [tool, tasks]), scriptIn(words)].filter((one) => one !== undefined);
  };
  const meanings = at(command);
  const first = command[0] as string;
  if (wraps(first) || first.startsWith('$')) {
    // A function such as run_check is often handed a whole command as one word.
    const words = /^(run|retry|try|check|step)/.test(first) ? command.flatMap((word) => word.split(' ')) : command;
    const end = Math.min(words.length, 30);
    for (let index = 1; index < end && meanings.length < 3; index++) {
      if (TAKES_VALUE.test(words[index - 1] as string) || words[index]?.startsWith('-')) continue;
      if (ABOUT_A_PACKAGE.test(words[index] as string)) return [];
      const found = at(words.slice(index));
      meanings.push(...found);
      // What follows the tool, or an interpreter's script, is its arguments.
      if (found.some(({ is }) => is === 'tool') || /\.(py|[cm]?[jt]s|rb|php)$/.test(words[index] as string)) break;
    }
  }
  return [...meanings, { is: 'unknown', words: command }];
}

/** The file that an interpreter is asked to run, or the program itself. */
export function subjectOfCommand(words: string[]): string {
  if (!wraps(words[0] ?? '')) return words[0] ?? '';
  return (
    plainWords(words).find((word) => !wraps(word) && !/^(\d+\w?|\$.*|.*\s.*)$/s.test(word)) ?? (words[0] as string)
  );
}
