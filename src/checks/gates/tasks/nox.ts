// The sessions of a noxfile, as far as their commands are written out.
import type { Source } from '../../../parse/source.js';
import { loadGrammar, type SyntaxNode } from '../../../parse/syntax.js';
import { argumentsOf, commandOf, lineOf, nodesOf, scriptAt, textOf } from './coded.js';
import { type Task, type TaskScript, type Tasks, tasksByName } from './task.js';

const calleeOf = (call: SyntaxNode): string => call.childForFieldName('function')?.text ?? '';

function keywordOf(call: SyntaxNode | undefined, name: string): SyntaxNode | undefined {
  const keyword = call && argumentsOf(call).find((one) => one.childForFieldName('name')?.text === name);
  return keyword?.childForFieldName('value') ?? undefined;
}

function scriptOf(source: Source, call: SyntaxNode): TaskScript {
  const words = argumentsOf(call).filter(({ type, text }) => type !== 'keyword_argument' && !text.endsWith('.posargs'));
  const codes = keywordOf(call, 'success_codes');
  const passesFailure = codes && nodesOf(codes, 'integer').some(({ text }) => text === '1');
  return scriptAt(source, call, commandOf(words), ['success_codes', passesFailure ? codes : undefined]);
}

/** Every function is a task, so that a session's calls of its helpers are followed. */
function taskOf(source: Source, definition: SyntaxNode): Task & { isDefault: boolean } {
  const decorators = definition.parent?.namedChildren.filter((one) => one?.type === 'decorator') ?? [];
  const decorator =
    definition.parent?.type === 'module' ? undefined : decorators.find((one) => one?.text.includes('session'));
  const [options] = nodesOf(decorator, 'call');
  const given = keywordOf(options, 'name');
  const calls = nodesOf(definition.childForFieldName('body'), 'call');
  const notified = calls
    .filter((call) => calleeOf(call).endsWith('.notify'))
    .flatMap((call) => argumentsOf(call).slice(0, 1));
  return {
    name: given ? textOf(given) : (definition.childForFieldName('name')?.text ?? ''),
    at: lineOf(source, definition),
    needs: [...calls.map(calleeOf).filter((name) => /^\w+$/.test(name)), ...notified.map(textOf)],
    scripts: calls.filter((call) => /^\w*s\w*\.run$/.test(calleeOf(call))).map((call) => scriptOf(source, call)),
    isDefault: Boolean(decorator) && keywordOf(options, 'default')?.text !== 'False',
  };
}

export async function noxTasks(source: Source): Promise<Tasks> {
  return (await loadGrammar('python'))(source.text, (root) => {
    const tasks = nodesOf(root, 'function_definition').map((definition) => taskOf(source, definition));
    const chosen = nodesOf(root, 'assignment').findLast(
      (one) => one.childForFieldName('left')?.text === 'nox.options.sessions',
    );
    const defaults = chosen
      ? nodesOf(chosen, 'string').map(textOf)
      : tasks.flatMap(({ name, isDefault }) => (isDefault ? name : []));
    return tasksByName(tasks, defaults, chosen && lineOf(source, chosen));
  });
}
