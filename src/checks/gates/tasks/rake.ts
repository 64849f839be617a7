// The tasks of a Rakefile: what each needs, the commands that it writes out, and those that the usual libraries define.
import { groupBy } from '../../../collections.js';
import type { Source } from '../../../parse/source.js';
import { loadGrammar, type SyntaxNode } from '../../../parse/syntax.js';
import { argumentsOf, commandOf, lineOf, nodesOf, scriptAt, textOf } from './coded.js';
import { type Task, type TaskScript, type Tasks, tasksByName } from './task.js';

/** Each with the default name of its task, and the command that does the same. */
const LIBRARIES = new Map([
  ['RSpec::Core::RakeTask', ['spec', 'rspec']],
  ['RuboCop::RakeTask', ['rubocop', 'rubocop']],
  ['Rake::TestTask', ['test', 'rails test']],
  ['Minitest::TestTask', ['test', 'rails test']],
]);
/** What stands on the command line before the value of each of their options. */
const OPTIONS = new Map([
  ['pattern', ''],
  ['rspec_opts', ''],
  ['exclude_pattern', '--exclude-pattern '],
]);

const methodOf = (call: SyntaxNode): string => call.childForFieldName('method')?.text ?? '';
/** The symbols and strings in `:a`, `%i[a b]` or `['a', :b]`. */
const namesIn = (node?: SyntaxNode | null): string[] => node?.text.replace(/^%[iw]/i, '').match(/\w[\w:-]*/g) ?? [];

function namespaceOf(node: SyntaxNode): string {
  let prefix = '';
  for (let above = node.parent; above; above = above.parent) {
    if (above.type === 'call' && methodOf(above) === 'namespace')
      prefix = `${namesIn(argumentsOf(above)[0])[0]}:${prefix}`;
  }
  return prefix;
}

function libraryScript(source: Source, call: SyntaxNode, command: string): TaskScript {
  const set = nodesOf(call, 'assignment').map((node) => ({
    node,
    option: node.childForFieldName('left')?.text.split('.').at(-1) ?? '',
    value: node.childForFieldName('right') as SyntaxNode,
  }));
  const flags = set.filter(({ option, value }) => OPTIONS.has(option) && value.type === 'string');
  const text = [command, ...flags.map(({ option, value }) => OPTIONS.get(option) + textOf(value))].join(' ');
  const lenient = set.find(({ option, value }) => option === 'fail_on_error' && value.text === 'false');
  return scriptAt(source, flags.at(-1)?.node ?? call, text, ['fail_on_error', lenient?.node]);
}

/** `sh` raises when its command fails, unless it has a block. `system` only answers. */
function shellScript(source: Source, call: SyntaxNode): TaskScript {
  const words = argumentsOf(call).filter(({ type }) => type !== 'pair' && type !== 'hash');
  const isUnheeded = methodOf(call) === 'system' && !call.text.includes('exception:');
  const isStatement = /^(body_statement|block_body)$/.test(call.parent?.type ?? '') && !call.nextNamedSibling;
  const text = words.length === 1 ? textOf(words[0] as SyntaxNode) : commandOf(words);
  return scriptAt(source, call, text, ['"system"', isUnheeded && isStatement ? call : undefined]);
}

function taskOf(source: Source, call: SyntaxNode): Task[] {
  const [first, ...rest] = argumentsOf(call);
  const [usual, command] = LIBRARIES.get(call.childForFieldName('receiver')?.text ?? '') ?? [];
  if (!command && !(first && /^(multi)?task$/.test(methodOf(call)))) return [];
  const prefix = namespaceOf(call);
  const [name = usual] = namesIn(first?.childForFieldName('key') ?? first).map((one) => one.replace(/:$/, ''));
  const listed = namesIn([first, ...rest].find((one) => one?.type === 'pair')?.childForFieldName('value'));
  const inside = nodesOf(call.childForFieldName('block'), 'call');
  const invoked = inside.flatMap(
    ({ text }) => /^Rake::Task\[[:'"]([\w:-]+)['"]?\]\.(invoke|execute)/.exec(text)?.[1] ?? [],
  );
  const commands = inside.filter((one) => /^(sh|system)$/.test(methodOf(one)));
  return [
    {
      name: prefix + name,
      at: lineOf(source, call),
      needs: [...listed.flatMap((need) => (prefix ? [prefix + need, need] : need)), ...invoked],
      scripts: command ? [libraryScript(source, call, command)] : commands.map((one) => shellScript(source, one)),
    },
  ];
}

export async function rakeTasks(source: Source): Promise<Tasks> {
  const tasks = (await loadGrammar('ruby'))(source.text, (root) =>
    nodesOf(root, 'call').flatMap((call) => taskOf(source, call)),
  );
  // A task that is defined again gains the new needs and commands.
  const joined = [...groupBy(tasks, ({ name }) => name).values()].map((same) => ({
    ...(same[0] as Task),
    needs: same.flatMap(({ needs }) => needs),
    scripts: same.flatMap(({ scripts }) => scripts),
  }));
  return tasksByName(joined, joined.some(({ name }) => name === 'default') ? ['default'] : []);
}
