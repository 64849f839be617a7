// What a tool's arguments say: which files it leaves out, which rules are off, and its thresholds.
import type { Locate } from '../../../parse/source.js';
import type { Filter } from '../filters.js';
import type { Setting } from '../setting.js';
import { type Exemption, patternMatcher } from '../subjects.js';
import type { Tool } from './tools.js';

interface Flag {
  /** As typed, and without its dashes. */
  written: string;
  name: string;
  /** After "=", or else the plain words that follow. */
  values: string[];
}

/** Flags of any tool whose value is a path, and not one to check. */
const NAMES_A_PATH =
  /^(c|p|r|o|config.*|cov.*|project|rootdir|require|import|loader|source|reporter|.*(output|report|junit|cache|profile|file|dir|path|ext).*)$/i;

/** "test_cart.py::test_total", and not a filter for Python's warnings, such as "ignore::UserWarning". */
const TEST_ID = /^(?!(ignore|error|default|always|once):[^:]*:[\w.]*(Warning|$)).*::/;

/** The shell expands such a word, whatever the tool would make of it. */
const SHELL_GLOB = /(^|\/)\*/;

const MAY_FIND_NOTHING = /^(passWithNoTests|pass-with-no-tests|no-errors?-on-unmatched(-pattern)?)$/;

function flagsIn(args: string[]): Flag[] {
  const flags: Flag[] = [{ written: '', name: '', values: [] }];
  for (const word of args) {
    const [, written, value] = /^(--?[\w.:-]*|\/p:\w+)(?:=(.*))?$/s.exec(word) ?? [];
    if (written === undefined) flags.at(-1)?.values.push(word);
    else flags.push({ written, name: written.replace(/^[-/]+/, ''), values: value === undefined ? [] : [value] });
    // After "--flag=value", a plain word is an argument again.
    if (value !== undefined) flags.push({ written: '', name: '', values: [] });
  }
  return flags;
}

/** Flags of test runners that bear only on output and speed. The second kind takes a value. */
const ONLY_OUTPUT =
  /^(v+|q|s|verbose|quiet|silent|(no-)?colou?rs?|run|runInBand|i|detectOpenHandles|nocapture|coverage|cover|nologo|passWithNoTests|forceExit|logHeapUsage|(no-)?cache|no-file-parallelism|race|x|exitfirst|failfast|no-fail-fast|locked|frozen|r[a-zA-Z]|blame(-crash|-hang)?)$/;
const ONLY_OUTPUT_WITH_VALUE =
  /^(n|j|dist|format|hide-summary|junitfile|maxfail|bail|pool|(test-)?(concurrency|threads)|maxConcurrency|tb|durations|logger|verbosity|collect|maxWorkers|workers|parallel|(cover|blame-hang-)(mode|profile|timeout)|(test-?)?timeout|(test-|coverage\.?)?reporters?|cov-report|outputFile.*|junit-?xml|results-directory)$/i;

/** The arguments that bear on how tests run: the paths, and the flags but those for output, speed and leaving files out. */
export function essenceOf({ excludes = {}, language }: Tool, args: string[]): { flags: string; paths: string[] } {
  const flags = flagsIn(args);
  const isPlain = ({ name }: Flag): boolean => !name || ONLY_OUTPUT.test(name);
  const isIdle = ({ name }: Flag): boolean =>
    ONLY_OUTPUT_WITH_VALUE.test(name) ||
    Object.hasOwn(excludes, name) ||
    (language === 'go' && /^(p|count)$/.test(name));
  const bearing = flags.filter((flag) => !isPlain(flag) && !isIdle(flag));
  return {
    flags: bearing
      .map(({ name, values }) => `${name}=${values[0]}`)
      .sort()
      .join(),
    paths: flags.flatMap((flag) => flag.values.slice(isPlain(flag) ? 0 : 1)),
  };
}

export function neverFailingFlag(tool: Tool, args: string[]): string | undefined {
  const { neverFails, dropsConfig } = tool;
  const hasRules = configFileOf(tool, args) || args.includes('--rule');
  const forms = flagsIn(args).flatMap(({ written, values }) => [
    `${written}=${values[0]}`,
    ...(values[0] === 'false' ? [] : [written]),
  ]);
  return forms.find((form) => neverFails?.test(form) || (!hasRules && dropsConfig?.test(form)));
}

/** Which config or project the command names. */
export function variantOf({ variants = [], promised, kind }: Tool, args: string[]): string {
  if (promised || kind === 'other') return args.filter((word) => !word.startsWith('-')).join(' ');
  return flagsIn(args)
    .flatMap(({ name, values }) => (variants.includes(name) ? (values[0] ?? name) : []))
    .join(' ');
}

/** The config file that the command names. */
export function configFileOf({ name: tool }: Tool, args: string[]): string | undefined {
  const flag = tool === 'tsc' ? /^(p|project)$/ : /^(c|config|config-file)$/;
  return flagsIn(args).find(({ name }) => flag.test(name))?.values[0];
}

/** The rules that a flag lists, each time that it is given. */
export function rulesAfter(flag: string, args: string[]): string[] {
  return flagsIn(args).flatMap(({ name, values }) => (name === flag ? (values[0]?.split(/, */) ?? []) : []));
}

export interface Arguments {
  settings: Setting[];
  exemptions: Exemption[];
  /** Such as "-k not slow". */
  filters: Filter[];
  /** A part of them is worked out at run time, so the files that they name are not known. */
  isOpen: boolean;
}

const isWorkedOut = (word: string): boolean => /[$`]/.test(word);

function settingsIn({ settings = {} }: Tool, flags: Flag[], at: Locate): Setting[] {
  const isMeasured = !flags.some(({ name }) => /^no-cov(erage)?$/.test(name));
  return flags.flatMap(({ written, name, values: [value] }) => {
    // "-D warnings" is one setting, and may be written "-Dwarnings" or "--deny warnings".
    const denied = /^(D|deny)$/.test(name) ? value : /^D(warnings)$/.exec(name)?.[1];
    const key = denied === 'warnings' ? 'D warnings' : name;
    const order = Object.hasOwn(settings, key) ? settings[key] : undefined;
    if (!order || (!isMeasured && order.family?.startsWith('coverage'))) return [];
    const parsed = order.scale.parse(value) ?? order.scale.parse('true') ?? (value === undefined ? 1 : undefined);
    return { name: key === name ? written : '-D warnings', value: parsed, order, at };
  });
}

/** `files` are those that the tool could be given. A plain word that names none of them is some flag's value. */
export function readArguments(tool: Tool, args: string[], folder: string, at: Locate, files: string[]): Arguments {
  const { excludes = {}, filters = [], rulesOff = [], variants = [], settings = {} } = tool;
  const flags = flagsIn(args);
  const exemptions: Exemption[] = [];
  const plain: string[] = [];
  for (const { name, values } of flags) {
    const kind = Object.hasOwn(excludes, name) ? excludes[name] : undefined;
    const listed = kind === 'regex' ? values : (values[0]?.split(/,(?![^{]*\})/) ?? []);
    if (kind)
      exemptions.push(...listed.map((pattern) => ({ pattern, matches: patternMatcher(pattern, kind, folder), at })));
    // ESLint's --rule sets any level.
    if (rulesOff.includes(name) && (name !== 'rule' || /\b(off|0)\b/.test(values[0] ?? '')))
      exemptions.push(...listed.map((rule) => ({ rule, matches: () => true, at })));
    const takesValue =
      kind || [filters, rulesOff, variants].some((names) => names.includes(name)) || NAMES_A_PATH.test(name);
    const isNumber = Object.hasOwn(settings, name) && /^\d/.test(values[0] ?? '');
    if (kind !== 'regex')
      plain.push(...values.slice((takesValue && !/^(cover(age)?|testPathPatterns?)$/.test(name)) || isNumber ? 1 : 0));
  }
  const kind = tool.paths;
  const first = flags[0]?.values ?? [];
  const afterPass = flags.find(({ name }) => MAY_FIND_NOTHING.test(name))?.values;
  const mayMatchNothing = afterPass ? [...first, ...afterPass] : [];
  const matched = flags.flatMap(({ name, values }) => (name === 'testMatch' ? values : []));
  const named = (matched.length ? matched : plain)
    .map((word) => word.replace(/::.*|:\d+$/, '').replace(/(^|\/)\.\.\.$/, '$1**'))
    .flatMap((pattern) =>
      kind && !isWorkedOut(pattern)
        ? {
            pattern,
            matches: patternMatcher(
              pattern,
              matched.length ? 'name' : SHELL_GLOB.test(pattern) ? 'glob' : kind,
              folder,
            ),
          }
        : [],
    )
    .filter(({ pattern, matches }) => files.some(matches) || [...matched, ...mayMatchNothing].includes(pattern));
  // A glob's "!(…)" says nothing sure to a tool that takes regular expressions, and only files in the folder are known.
  const isUnclear = (word: string): boolean =>
    isWorkedOut(word) || word.startsWith('../') || (kind === 'regex' && word.includes('!('));
  // A word right after an unknown flag may be that flag's value, so only a word that stands alone opens the list.
  const isOpen = flags.some(({ name, values }) => values.slice(name ? 1 : 0).some(isUnclear));
  if (named.length && !isOpen) {
    const pattern = named.map((one) => one.pattern).join(' ');
    exemptions.push({ pattern, isRest: true, matches: (path) => !named.some(({ matches }) => matches(path)), at });
  }
  const searches = [...args.join(' ').matchAll(/grep +-\w*v\w* +(?:-\w+ +)?["']?([^\s"')]+)/g)];
  return {
    settings: settingsIn(tool, flags, at),
    exemptions,
    filters: [
      ...flags.flatMap(({ written, name, values }) =>
        filters.includes(name)
          ? { flag: written, value: /^(lib|bins|short|o|onlyChanged)$/.test(name) ? '' : (values[0] ?? '') }
          : [],
      ),
      ...plain
        .filter((word) => TEST_ID.test(word) || (tool.picksByName && word === first[0]))
        .map((value) => ({ flag: 'the argument', value })),
      ...searches.map(([, value]) => ({ flag: 'grep -v', value: value as string })),
    ],
    isOpen,
  };
}
