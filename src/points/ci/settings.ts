// Which of a step's inputs and arguments decide what it does with its power, and which only tune it.
import type { Unit } from '../../ci/workflow.js';
import { unique } from '../../collections.js';
import { matchesOf } from '../../words.js';
import { launched } from './commands.js';

// The patterns for names take an input, a flag or a variable, in lower case and with hyphens.
/** How a step runs, and what it says. */
const TUNING =
  /^(persist-credentials|fetch-(depth|tags)|platforms?|build-args?|node-options|name|annotations|skip-existing|fail-on-.*)$|cache|concurren|time-?out|retr(y|ies)|(^|-)(model|version|version-?spec|version-file|log-level|prompt|instructions|title|body|message|text|notes|(notes|body)-(file|path)|description|summary|labels?|(author|committer)(-(name|email))?)$/;
/** The same, for a flag that takes no value. */
const SWITCH =
  /^(verbose|debug|quiet|silent|frozen|locked|yes|set-upstream|non-interactive|no-(sync|progress|cache|build|restore)|generate-notes)$/;
/** Where a step acts, as whom, what it runs and what it lets through. */
const STEERS =
  /(^|-)(repo(sitory)?|owner|url|uri|host|endpoint|registry|proxy|ref|branch|role|account|subscription|env(ironment)?|secrets?|script|run|command|args|allow\w*|permissions?|dangerous\w*|unsafe|force|admin|merge|approve|show|expose)(-|$)/;
/** To set one of these only hardens a step. */
const LIMIT = /^(repositories|permission(?=-)|egress-policy|provenance|sbom|attestations)/;
/** The rules about agents' settings judge these, and know which way is looser. */
const AGENT_ACTION = /^(anthropics\/claude-code-(base-)?action|openai\/codex-action)$/;
const AGENT_SETTING = /^((claude|codex)-args|(dis)?allowed-\w.*|allow-.*|additional-permissions)$/;
/** The version of a tool that is fetched by name, a commit, or the name of a model. */
const VERSION = /(?<=\w)(?:@|[=<>~]=|<)(?:v?\d[\w.-]*|latest)|\b[a-f\d]{40}\b|(?<=--model[ =])\S+/g;
const VARIABLE = /\$\{\{\s*env\.(\w+)\s*\}\}|\$\{\{.*?\}\}|\$\{(\w+)[^}]*\}|\$(\w+)|\$\([^)]*\)/gs;
/** What a job works out as it runs. Which of them carries a value is plumbing. */
const COMPUTED = /\$\{\{\s*env\.(\w+)\s*\}\}|\$\{(\w+)\}|\b(?:env|(?:steps|needs)\.[\w-]+\.outputs)\.[\w-]+/g;
const ONLY_CREDENTIALS = /^\$\{\{(\s*(secrets\.[\w-]+|github\.token|steps\.[\w-]+\.outputs\.token)\s*(\|\|)?)+\}\}$/;
/** What a script for actions/github-script can reach: the API, other hosts, programs, modules and secrets. */
const REACH =
  /\b(?:github|octokit)\.(?:rest\.)?\w+(?:\.\w+)?(?=\()|['"`](?:POST|PUT|PATCH|DELETE) \S+|\bmutation\b|https?:\/\/[\w.-]+|\b(?:fetch|eval|exec\w*|spawn\w*)(?=\()|\b(?:require|import)\((?!['"](?:node:)?(?:fs|path)['"])[^)]{0,200}|\bsecrets\.\w+|process\.env(?!\.)|process\.env\.\w*(?:TOKEN|KEY|SECRET|PASSWORD|WEBHOOK)/g;
/** Of a request, where it goes and whether it writes. */
const TARGET = /:\/\/|^[\w-]+(\.[a-z]+)+(\/|$)|^\$[^ ]*$|^(POST|PUT|PATCH|DELETE)$/;

function plainName(name: string): string {
  return name
    .replace(/^--?|=.*/gs, '')
    .replace(/_|(?<=[a-z])(?=[A-Z])/g, '-')
    .toLowerCase();
}

export function isTuning(name: string): boolean {
  return TUNING.test(plainName(name)) || SWITCH.test(plainName(name));
}

/** Writes out the variables that have a fixed value, and leaves "$" for the others, and for a version. */
function resolved(text: string, variable: RegExp, env: Record<string, string>): string {
  return text.replace(variable, (...match: unknown[]) => {
    const name = match.slice(1, -2).find(Boolean) as string;
    return Object.hasOwn(env, name) && !env[name]?.includes('$') && !/VERSION$/i.test(name)
      ? (env[name] as string)
      : '$';
  });
}

interface Input {
  input: string;
  value: string;
  /** The same for two inputs that do the same. */
  key: string;
}

/** Every input but those for tuning, those that steer a step, or those with these names. */
export type Which = 'all' | 'steering' | string[];

function matters(input: string, value: string, action: string, which: Which): boolean {
  if (Array.isArray(which)) return which.includes(input) && value !== '';
  const name = plainName(input);
  if (LIMIT.test(name) || ONLY_CREDENTIALS.test(value) || (AGENT_ACTION.test(action) && AGENT_SETTING.test(name)))
    return false;
  // A secret within other text is given away.
  if (/\{\{\s*secrets\.[\w-]+\s*\}\}/.test(value)) return true;
  return !isTuning(name) && (STEERS.test(name) ? value !== 'false' : which === 'all');
}

export function inputsThatMatter({ uses, with: inputs, env }: Unit, which: Which): Input[] {
  return Object.entries(inputs).flatMap(([input, written]): Input[] => {
    const value = written.trim();
    if (!matters(input, value, uses?.name ?? '', which)) return [];
    if (uses?.name === 'actions/github-script' && input === 'script')
      return unique(matchesOf(REACH, value).map(([call]) => call)).map((key) => ({ input, value, key }));
    const essence = resolved(value.replace(VERSION, ''), COMPUTED, env).replace(/\s+|\$\{\{|\}\}/g, '');
    // An action's new release may rename the input that takes one of the repository's variables.
    return [{ input, value, key: /^vars\.\w+$/.test(essence) ? essence : `${input}=${essence}` }];
  });
}

/** The inputs that limit an action, each with its kind and one of its values. */
export function limitsOf(unit: Unit): { kind: string; input: string; value: string }[] {
  return Object.entries(unit.with).flatMap(([input, values]) => {
    const kind = LIMIT.exec(input)?.[0];
    return kind
      ? values
          .trim()
          .split(/\s*[,\n]\s*/)
          .map((value) => ({ kind, input, value }))
      : [];
  });
}

/**
 * A command's fixed words, where a value moved from an expression into a variable is the same value.
 * Unless `isWhole`, they are only its program, its subcommands, and the flags that steer it.
 */
export function commandEssence(
  command: string[],
  env: Record<string, string>,
  isWhole: boolean,
  isSecret: (word: string) => boolean,
): string {
  const words = launched(
    command.filter((word) => word !== '--' && !(word.startsWith('--') && SWITCH.test(plainName(word)))),
  );
  const firstArgument = words.findIndex((word, index) => index > 0 && !/^[a-z][\w:-]*$/.test(word));
  const isKept = (word: string, index: number): boolean => {
    if (!index || isSecret(word)) return true;
    if (/^(curl|wget)$/.test(words[0] as string))
      return TARGET.test(word) && !/^(-[oOwD]|--output)$/.test(words[index - 1] as string);
    const flag = [word, word.startsWith('-') ? '' : words[index - 1]].find(
      (one, isBefore) => /^-[\w-]{4}/.test(one ?? '') && !(isBefore && one?.includes('=')),
    );
    if (flag) return !isTuning(flag) && (isWhole || STEERS.test(plainName(flag)));
    return isWhole || firstArgument === -1 || index < firstArgument;
  };
  // The grammar may end a word between a "$" and its name.
  const line = words
    .filter(isKept)
    .join(' ')
    .replace(VERSION, '')
    .replace(/\$ (?=[{\w])/g, '$');
  return resolved(line, VARIABLE, env).replace(/\$( \$)+(?= |$)/g, '$');
}
