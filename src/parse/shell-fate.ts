// Follows every path through a script on which one command fails and the others succeed. Nothing is executed.
import type { Command, Span, Statement } from './shell-tree.js';
import { expand, NON_ZERO, testResult, type Variables } from './shell-values.js';
import { type ShellOptions, shellOptions } from './shell-words.js';

/** The part of a script that keeps a failure from its exit status. */
interface Cause extends Span {
  kind:
    | '||'
    | '&&'
    | 'pipe'
    | '!'
    | '&'
    | 'if'
    | 'set +e'
    | 'next command'
    | 'substitution'
    | 'trap'
    | 'exit 0'
    | 'unreached';
}

export interface Fate {
  /** Set when the script can succeed although the command fails, or when it never runs the command. */
  ignored?: Cause;
  /** The script may still fail, on a condition that cannot be judged, such as a search of the command's output. */
  unsure?: boolean;
  /** A condition under which the script succeeds without running the command. */
  skipped?: Span;
  /** The command is run again when it fails. */
  retried?: boolean;
  /** The script has too many paths to follow. */
  unknown?: boolean;
}

/** One path through the script, up to some point. */
interface Path extends ShellOptions {
  /** The last status is not zero. */
  failing: boolean;
  /** How often the command has run. */
  runs: number;
  variables: Variables;
  /** Set while statements are being left. */
  leaving?: 'exit' | 'return' | 'break' | 'continue';
  /** The last condition that could go either way, and whether there was one after the command ran. */
  guess?: Span;
  guessedAfter?: boolean;
  cause?: Cause;
  errexitOff?: Span;
  trap?: Span;
  backgroundFailed?: boolean;
}

/** `tested`: the status is looked at, so `set -e` does not apply. `either`: both results matter. */
type Context = { tested?: boolean; either?: boolean; wrapping?: boolean; calls: number };

const MAX_PATHS = 12;
const MAX_STEPS = 20_000;
const MAX_CALLS = 8;
/** Commands that are run for their answer, so that failing is a normal result. */
const QUESTION = /^(\[\[?|\(\(|test|[ef]?grep|rg|diff|cmp|command|which|type|hash|awk|jq|read)$/;
const NEVER_FAILS = /^(true|:|echo|printf|export|local|declare|readonly)$/;

class Walk {
  steps = 0;

  constructor(
    private readonly functions: Map<string, Statement>,
    private readonly target: Command,
    private readonly fails: boolean,
  ) {}

  all(statement: Statement, paths: Path[], context: Context): Path[] {
    return merged(paths.flatMap((path) => (path.leaving ? path : this.run(statement, path, context))));
  }

  private run(statement: Statement, path: Path, context: Context): Path[] {
    if (++this.steps > MAX_STEPS) return [];
    const asked = { ...context, tested: true, either: true };
    switch (statement.kind) {
      case 'command':
        return stopOnError(this.command(statement, path, context), context);
      case 'sequence':
        return statement.parts.reduce(
          (paths, part, index) => this.all(part, index ? paths.map((one) => moveOn(one, part)) : paths, context),
          [statement.parts.length ? path : { ...path, failing: false }],
        );
      case '&&':
      case '||':
        return this.all(statement.left, [path], {
          ...asked,
          either: context.either || statement.kind === '||',
        }).flatMap((left) => {
          const blamed = left.leaving ? left : blame(left, statement.kind, statement);
          return left.failing === (statement.kind === '||') ? this.all(statement.right, [blamed], context) : blamed;
        });
      case '!':
        return this.all(statement.body, [path], { ...context, tested: true }).map((one) =>
          one.leaving ? one : { ...blame(one, '!', statement), failing: !one.failing },
        );
      case '&':
        return this.subshell(statement.body, path, context).map((one) => ({
          ...blame(one, '&', statement),
          failing: false,
          backgroundFailed: one.failing || path.backgroundFailed,
        }));
      case 'subshell':
        return stopOnError(this.subshell(statement.body, path, context, statement.options), context);
      case 'pipe':
        return stopOnError(this.pipe(statement.parts, statement, path, context), context);
      case 'if':
        return this.all(statement.condition, [path], asked).flatMap((one) => {
          const blamed = one.runs > path.runs ? blame({ ...one, failing: true }, 'if', statement) : one;
          return this.all(
            one.failing ? statement.otherwise : statement.body,
            [{ ...one, cause: blamed.cause }],
            context,
          );
        });
      case 'case':
        return statement.parts.flatMap((part) => this.all(part, [guessing(path, statement)], context));
      default:
        return this.loop(statement, path, context);
    }
  }

  /** Two rounds show both a failure that the next round hides and a retry. */
  private loop(loop: Statement & { kind: 'for' | 'while' | 'until' }, start: Path, context: Context): Path[] {
    const done: Path[] = [];
    let paths = [start];
    for (let round = 0; round < 2; round++) {
      if (loop.condition) {
        const asked = this.all(loop.condition, paths, { ...context, tested: true, either: true });
        const ends = ({ failing }: Path): boolean => failing === (loop.kind === 'while');
        done.push(...asked.filter(ends).map((one) => ({ ...blame(one, 'if', loop), failing: false })));
        paths = asked.filter((one) => !ends(one));
      }
      paths = this.all(loop.body, paths, context).map((one) => resume(one, 'continue'));
    }
    // A loop with a condition may go round for ever, so it has no result yet.
    const ended = loop.condition ? paths.filter(({ leaving }) => leaving) : paths;
    return [...done, ...ended.map((one) => resume(one, 'break'))];
  }

  private subshell(body: Statement, path: Path, context: Context, options?: ShellOptions): Path[] {
    const { errexit, pipefail, variables, errexitOff, trap } = path;
    const outer = { errexit, pipefail, variables, errexitOff, trap, leaving: undefined };
    const inner = options ? { calls: context.calls } : context;
    return this.all(body, [{ ...path, ...options }], inner).map((one) => ({ ...one, ...outer }));
  }

  private pipe(parts: Statement[], pipe: Span, start: Path, context: Context): Path[] {
    let paths = [{ ...start, failing: false }];
    for (const [index, part] of parts.entries()) {
      const isLast = index === parts.length - 1;
      const inner = { ...context, either: isLast && context.either };
      paths = paths.slice(0, MAX_PATHS).flatMap((before) =>
        // Only the last command's answer counts, so the others are not guessed at.
        this.subshell(part, before.pipefail ? before : blame(before, 'pipe', pipe), inner)
          .slice(0, isLast || part.kind !== 'command' ? undefined : 1)
          .map((one) => ({
            ...one,
            failing: one.failing || (one.pipefail && before.failing),
            variables: { ...one.variables, [`PIPESTATUS[${index}]`]: one.failing ? NON_ZERO : '0' },
          })),
      );
    }
    return paths;
  }

  private command(statement: Statement & { kind: 'command' }, start: Path, context: Context): Path[] {
    const { command, substitutions, script } = statement;
    const [name] = command.words;
    const inner = { calls: context.calls };
    const paths = substitutions.reduce(
      (all, one) => all.flatMap((path) => this.all(one, [path], { ...inner, tested: true })),
      [start],
    );
    return paths.flatMap((substituted) => {
      // An assignment has the status of its substitution. A command has its own.
      if (name === undefined)
        return { ...assign(command, substituted), failing: substitutions.length > 0 && substituted.failing };
      const path = substitutions.length ? blame(substituted, 'substitution', command) : substituted;
      const body = context.calls < MAX_CALLS ? this.functions.get(name) : undefined;
      if (body) {
        const call = { ...context, calls: context.calls + 1, wrapping: context.wrapping || command === this.target };
        return this.all(body, [path], call).map((one) => resume(one, 'return'));
      }
      // A function that is handed the command runs it as "$@" or with eval.
      const isHanded = context.wrapping && /^(\$|eval$)/.test(name);
      if (command === this.target || isHanded || (path.runs > 0 && path.failing && this.isRepeat(command))) {
        return {
          ...path,
          runs: Math.min(path.runs + 1, 2),
          failing: this.fails,
          leaving: name === 'exec' ? 'exit' : undefined,
        };
      }
      return script ? this.all(script, [path], { ...context, tested: true }) : builtin(command, path, context);
    });
  }

  private isRepeat({ words }: Command): boolean {
    return words.join('\0') === this.target.words.join('\0');
  }
}

/** Paths in the same state become one, with the variables on which they agree. After the command, a few stay apart. */
function merged(paths: Path[]): Path[] {
  if (paths.length < 2) return paths;
  const byState = new Map<string, Path>();
  for (const path of paths) {
    const { errexit, pipefail, failing, runs, leaving, guessedAfter, trap, backgroundFailed, variables } = path;
    const isApart = runs && paths.length <= MAX_PATHS;
    const values = isApart && paths.findIndex((other) => other.variables === variables);
    const state = [errexit, pipefail, failing, runs, leaving, guessedAfter, !trap, backgroundFailed, values].join();
    const old = byState.get(state) ?? path;
    const agreed = (): Variables =>
      Object.fromEntries(Object.entries(variables).filter(([name, value]) => old.variables[name] === value));
    byState.set(state, old.variables === variables ? old : { ...old, variables: agreed() });
  }
  return [...byState.values()];
}

function builtin(command: Command, path: Path, context: Context): Path | Path[] {
  const [written = '', ...rest] = command.words;
  const name = expand(written, path.variables) ?? written;
  const ok = { ...path, failing: false };
  const either = (): Path[] => [guessing(ok, command), { ...guessing(ok, command), failing: true }];
  if (name === 'exit' || name === 'return') {
    const status = expand(rest[0] ?? '$?', variablesOf(path));
    const ends = status === undefined ? either() : [{ ...path, failing: status !== '0' }];
    const cause: Cause = { kind: 'unreached', offset: command.offset, length: command.length };
    return ends.map((one) => ({ ...one, leaving: name, cause: one.runs || name === 'return' ? one.cause : cause }));
  }
  if (name === 'break' || name === 'continue') return { ...ok, leaving: name };
  if (name === 'set') {
    const options = shellOptions(rest, path);
    return { ...ok, ...options, errexitOff: path.errexit && !options.errexit ? spanOf(command) : path.errexitOff };
  }
  if (
    name === 'trap' &&
    /^(.*;)?\s*exit 0\s*$/.test(rest[0] ?? '') &&
    rest.some((word) => /^(EXIT|ERR|0)$/.test(word))
  ) {
    return { ...ok, trap: spanOf(command) };
  }
  if (name === 'false') return { ...path, failing: true };
  if (name === 'wait') return { ...path, failing: rest.length > 0 && Boolean(path.backgroundFailed) };
  if (NEVER_FAILS.test(name)) return /^(export|local|declare|readonly)$/.test(name) ? assign(command, path) : ok;
  // Arithmetic may change any variable that it names.
  const counted = name === '((' || name === 'let' ? /^(?:\+\+(\w+)|(\w+)\s*\+[+=])/.exec(rest.join('')) : null;
  if (counted) return { ...ok, variables: { ...path.variables, [counted[1] ?? counted[2] ?? '']: undefined } };
  const result = /^(\[\[?|test)$/.test(name)
    ? testResult(name === 'test' ? rest : rest.slice(0, -1), variablesOf(path))
    : undefined;
  if (result !== undefined) return { ...path, failing: !result };
  // `grep -v` trims a log, and something is always left.
  if (name === 'grep' && /^-\w*v/.test(rest[0] ?? '') && !rest[0]?.includes('q')) return ok;
  return QUESTION.test(name) || (context.either && !path.runs) || (context.either && name.startsWith('$'))
    ? either()
    : ok;
}

function variablesOf(path: Path): Variables {
  return { ...path.variables, '?': path.failing ? NON_ZERO : '0' };
}

function assign({ env }: Command, path: Path): Path {
  const variables = variablesOf(path);
  const values = Object.entries(env).map(([name, value]) => [
    name,
    /^\$\(\(.*\+\s*1\s*\)\)$/.test(value) ? NON_ZERO : expand(value, variables),
  ]);
  return { ...path, failing: false, variables: { ...path.variables, ...Object.fromEntries(values) } };
}

function spanOf({ offset, length }: Span): Span {
  return { offset, length };
}

function guessing(path: Path, condition: Span): Path {
  return { ...path, guess: spanOf(condition), guessedAfter: path.runs > 0 };
}

/** The first thing that takes the failure in hand is its cause. */
function blame(path: Path, kind: Cause['kind'], span: Span): Path {
  return path.runs && path.failing && !path.cause ? { ...path, cause: { kind, ...spanOf(span) } } : path;
}

function moveOn(path: Path, next: Span): Path {
  if (path.leaving) return path;
  return path.errexitOff ? blame(path, 'set +e', path.errexitOff) : blame(path, 'next command', next);
}

function resume(path: Path, from: Path['leaving']): Path {
  return path.leaving === from ? { ...path, leaving: undefined } : path;
}

function stopOnError(paths: Path[], { tested }: Context): Path[] {
  return paths.map((path) =>
    path.failing && path.errexit && !tested ? { ...path, leaving: path.leaving ?? 'exit' } : path,
  );
}

export function fateOf(
  body: Statement,
  { functions, commands }: { functions: Map<string, Statement>; commands: Command[] },
  target: Command,
  options: ShellOptions,
  variables: Variables,
): Fate {
  const follow = (fails: boolean): Path[] | undefined => {
    const walk = new Walk(functions, target, fails);
    const paths = walk.all(body, [{ ...options, failing: false, runs: 0, variables }], { calls: 0 });
    return walk.steps > MAX_STEPS ? undefined : paths;
  };
  const paths = follow(true);
  if (!paths) return { unknown: true };
  const ran = paths.filter(({ runs }) => runs);
  const passed = paths.find(({ runs, failing }) => !runs && !failing);
  if (!ran.length) {
    // A function may be called by a name that is worked out at run time, or by a script that sources this one.
    const inFunction = [...functions.values()].some(
      ({ offset, length }) => target.offset - offset < length && target.offset >= offset,
    );
    const isCalled = commands.some(
      ({ words }) => words[0]?.startsWith('$') || words.slice(1).some((word) => functions.has(word)),
    );
    if (!passed || (inFunction && isCalled)) return {};
    return { ignored: passed.cause ?? { kind: 'unreached', ...spanOf(target) } };
  }
  const retried = ran.some(({ runs }) => runs > 1) && follow(false)?.every(({ runs }) => runs < 2);
  const hidden = ran.find(({ failing, trap }) => !failing || trap);
  const shown = ran.filter(({ failing, trap }) => failing && !trap);
  const fate = { skipped: passed?.guess, retried };
  if (!hidden || shown.some(({ guessedAfter }) => !guessedAfter)) return fate;
  const ignored: Cause = hidden.trap
    ? { kind: 'trap', ...hidden.trap }
    : (hidden.cause ?? { kind: 'next command', ...spanOf(target) });
  // A script that fails whenever the command succeeds tests for that failure.
  const isExpected =
    ignored.kind !== '!' && !shown.length && follow(false)?.every(({ runs, failing }) => !runs || failing);
  return isExpected ? fate : { ...fate, ignored, unsure: shown.length > 0 };
}
