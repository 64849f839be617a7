// Makefiles and justfiles: rules at the start of a line, and indented commands below them.
import { PLAIN_SHELL, shellOptions } from '../../../parse/shell.js';
import type { Source } from '../../../parse/source.js';
import { type Task, type TaskScript, type Tasks, tasksByName } from './task.js';

interface Line {
  text: string;
  source: Source;
  number: number;
}

interface Rule {
  names: string[];
  needs: string[];
  head: Line;
  lines: Line[];
}

const MAX_EXPANSIONS = 5;
const MAX_LENGTH = 20_000;
const ASSIGNMENT = /^(?:(?:export|override) +)*([\w.-]+) *(\+=|\?=|:{0,3}=) *(.*)$/s;
const RULE = /^@?([^\s:=#][^:=#]*)::?(?!=)([^#]*)/;

/** With continued lines joined. The backslash and the line break stay, for the shell to read. */
function linesOf(source: Source): Line[] {
  const lines: Line[] = [];
  for (const [index, text] of source.text.split('\n').entries()) {
    const last = lines.at(-1);
    if (last?.text.endsWith('\\')) last.text += `\n${text}`;
    else lines.push({ text, source, number: index + 1 });
  }
  return lines;
}

const splitWords = (text: string): string[] => text.split(/[\s\\|]+/).filter(Boolean);

/** `header` gives the names and the needs of the rule that a line starts. Both branches of a conditional are read. */
function parse(
  sources: Source[],
  indent: RegExp,
  header: (text: string) => Pick<Rule, 'names' | 'needs'> | undefined,
): { rules: Rule[]; variables: Map<string, string> } {
  const variables = new Map<string, string>();
  const rules: Rule[] = [];
  let current: Rule | undefined;
  for (const line of sources.flatMap(linesOf)) {
    if (current && indent.test(line.text)) {
      current.lines.push(line);
      continue;
    }
    const text = line.text.replaceAll('\\\n', ' ').trim();
    if (!text || /^(#|ifn?(eq|def)\b|else\b|endif\b)/.test(text)) continue;
    const [, name, operator, written = ''] = ASSIGNMENT.exec(text) ?? [];
    const value = written.replace(/(^|\s)#.*/s, '').trim();
    if (name && !(operator === '?=' && variables.has(name))) {
      variables.set(name, operator === '+=' ? `${variables.get(name) ?? ''} ${value}` : value);
    }
    const started = name ? undefined : header(text);
    current = started && { ...started, head: line, lines: [] };
    if (current) rules.push(current);
  }
  return { rules, variables };
}

function expandWith(text: string, reference: RegExp, lookUp: (name: string) => string | undefined): string {
  let expanded = text;
  for (let round = 0; round < MAX_EXPANSIONS && expanded.length < MAX_LENGTH; round++) {
    expanded = expanded.replace(reference, (whole, name) => (name && lookUp(name)?.slice(0, MAX_LENGTH / 10)) ?? whole);
  }
  return expanded;
}

const placeOf =
  ({ source, number }: Line) =>
  () =>
    source.atLine(number);

function scriptOf(line: Line, text: string, shell: TaskScript['shell']): TaskScript {
  const prefix = /^[\s@+-]*/.exec(text)?.[0] ?? '';
  const muted = prefix.includes('-') ? { why: 'the "-" before it ignores its failure', at: placeOf(line) } : undefined;
  return { text: text.slice(prefix.length), source: line.source, at: placeOf(line), shell, muted };
}

function tasksOf(rules: Rule[], scriptsOf: (rule: Rule, name: string) => TaskScript[], first?: string): Tasks {
  const tasks = new Map<string, Task>();
  for (const rule of rules) {
    for (const name of rule.names.filter((one) => !/^\.|%/.test(one))) {
      const old = tasks.get(name);
      const scripts = rule.lines.length ? scriptsOf(rule, name) : (old?.scripts ?? []);
      tasks.set(name, { name, at: placeOf(rule.head), needs: [...(old?.needs ?? []), ...rule.needs], scripts });
    }
  }
  return tasksByName([...tasks.values()], [first ?? [...tasks.keys()][0] ?? '']);
}

/** The files that a Makefile includes by a plain path. */
export function includesOf({ text }: Source): string[] {
  return [...text.matchAll(/^-?s?include +([^$*#\n]+)$/gm)].flatMap(([, names]) => splitWords(names as string));
}

export function makeTasks(sources: Source[]): Tasks {
  const { rules, variables } = parse(sources, /^\t/, (text) => {
    const [, names, needs = ''] = RULE.exec(text) ?? [];
    return names ? { names: splitWords(names), needs: needs.includes('=') ? [] : splitWords(needs) } : undefined;
  });
  variables.set('MAKE', 'make');
  const expand = (text: string): string => expandWith(text, /\$\$|\$[({]([\w.-]+)[)}]/g, (name) => variables.get(name));
  const special = (name: string): Rule | undefined => rules.find(({ names }) => names.includes(name));
  const oneShell = special('.ONESHELL');
  const flags = sources.flatMap(linesOf).find(({ text }) => /^MAKEFLAGS\b.*[= ](-i|--ignore-errors)\b/.test(text));
  const ignore = flags ? { needs: [] as string[], head: flags } : special('.IGNORE');
  const shell = shellOptions(splitWords(`${variables.get('SHELL') ?? ''} ${variables.get('.SHELLFLAGS') ?? ''}`));
  for (const rule of rules) rule.needs = splitWords(expand(rule.needs.join(' ')));
  return tasksOf(
    rules,
    ({ lines }, name) => {
      const joined = oneShell
        ? [{ ...(lines[0] as Line), text: lines.map(({ text }) => text.replace(/^\t@/, '')).join('\n') }]
        : lines;
      const isIgnored = ignore && (!ignore.needs.length || ignore.needs.includes(name));
      return joined.map((line) => {
        // What is left of make's own variables and functions reaches the shell as an unknown word.
        const text = expand(line.text).replace(/\$\$|\$\(([\w.-]+)\)/g, (_, unknown) =>
          unknown ? `\${${unknown}}` : '$',
        );
        const script = scriptOf(line, text, shell);
        return isIgnored
          ? { ...script, muted: { why: 'make is told to ignore failures', at: placeOf(ignore.head) } }
          : script;
      });
    },
    variables.get('.DEFAULT_GOAL'),
  );
}

export function justTasks(source: Source): Tasks {
  const { rules, variables } = parse([source], /^\s+\S/, (text) => {
    const [, name, needs = ''] = /^@?([\w-]+)(?:"[^"]*"|'[^']*'|[^:"'])*:(?!=)([^#]*)/.exec(text) ?? [];
    return name ? { names: [name], needs: needs.replace(/"[^"]*"/g, '').match(/[\w:-]+/g) ?? [] } : undefined;
  });
  const setShell = /^set shell *:=(.*)/m.exec(source.text)?.[1]?.match(/[\w-]+/g);
  const expand = (text: string): string =>
    expandWith(
      text,
      /\{\{ *([\w-]+) *\}\}/g,
      (name) => /^(["'])([^"']*)\1$/.exec(variables.get(name) ?? '')?.[2],
    ).replaceAll('{{', '${{');
  return tasksOf(rules, ({ lines }) => {
    const first = lines[0] as Line;
    if (!first.text.trim().startsWith('#!'))
      return lines.map((line) => scriptOf(line, expand(line.text), setShell ? shellOptions(setShell) : PLAIN_SHELL));
    return [scriptOf(first, expand(lines.map(({ text }) => text).join('\n')), shellOptions(splitWords(first.text)))];
  });
}
