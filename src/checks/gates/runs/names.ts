// What the name of a task, a step or a script promises, where no known tool shows what it checks.
import { isCheck, type Run } from './run.js';
import { type Kind, type Tool, WORKSPACE_FILTERS } from './tools.js';

/** Names that say for certain what a task is. */
export const STANDARD_NAME = /^(test|lint|type-?check|check-types)s?($|[:_-](unit|ci|all|integration|e2e)$)/;

const NAMES: [Kind, RegExp][] = [
  ['types', /\b(type ?checks?|check ?types|tsc|mypy)\b/],
  ['lint', /\b(es)?lint(s|er|ers|ing)?\b/],
  ['test', /\b(tests?|testing|specs?|e2e|smoke)\b/],
  ['other', /\b(checks?|verify|validate)\b/],
];
/** Such a name is about a check, and is not one. */
const ABOUT_A_CHECK =
  /\b(fix|write|watch|ui|debug|update|upload|download|publish|report|results?|summary|comment|set ?up|prepare|install|start|stop|clean(up)?|create|generate|build|seed|if|for|whether|changes?d?)\b/;
/** "Test server" is a thing that tests use. "Test the server" and "Run server tests" are checks. */
const FOR_A_CHECK = /^(?!test (?!cache|server|data|db|env)\w+ |.* tests ?$).*\b(cache|server|data|db|env)\b/;

/** The kind of check that the name of a task, a step or a script promises. */
export function kindOfName(name: string): Kind | undefined {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, ' ');
  if (ABOUT_A_CHECK.test(words) || FOR_A_CHECK.test(words)) return undefined;
  return NAMES.find(([, pattern]) => pattern.test(words))?.[0];
}

export const taskLabel = (name: string): string => `the "${name}" task`;

export function toolNamed(name: string, kind: Kind, guessed: boolean): Tool {
  return { name, kind, language: 'any', guessed, filters: kind === 'test' ? WORKSPACE_FILTERS : undefined };
}

/** Where a name promises a check and no known tool runs, the last command that does anything is taken to be that check. */
export function asPromised(runs: Run[], name: string, guessed: boolean): Run[] {
  const kind = kindOfName(name);
  const last = runs.at(-1);
  if (!kind || !last || last.isUnread || runs.some(isCheck)) return runs;
  return runs.with(-1, {
    ...last,
    tool: { ...toolNamed(last.tool.name, kind, guessed || kind === 'other'), promised: true },
  });
}
