// What Ruby's and Python's test helpers set, read from their syntax trees.
import type { Document } from '../../../parse/document.js';
import type { Source } from '../../../parse/source.js';
import { loadGrammar, type SyntaxNode } from '../../../parse/syntax.js';
import { UNKNOWN } from './code.js';
import { Values } from './values.js';

/** The literal arguments of Ruby's calls, under the method's name and then the keyword's. */
export async function parseRuby(source: Source): Promise<Document> {
  const values = new Values();
  if (!/minimum_coverage|add_filter/.test(source.text)) return values.document(source);
  (await loadGrammar('ruby'))(source.text, (root) => {
    for (const call of root.descendantsOfType('call')) {
      for (const argument of call?.childForFieldName('arguments')?.namedChildren ?? []) {
        const value = (argument?.childForFieldName('value') ?? argument) as SyntaxNode;
        const name = [call?.childForFieldName('method'), argument?.childForFieldName('key')].flatMap(
          (part) => part?.text ?? [],
        );
        const isLiteral = /^(integer|float|string)$/.test(value.type);
        values.add(
          name.join(' '),
          isLiteral ? value.text.replace(/^["']|["']$/g, '') : UNKNOWN,
          value.startIndex,
          value.text.length,
        );
      }
    }
  });
  return values.document(source);
}

/** The files that conftest.py keeps pytest from collecting, and a hook that always passes the run. What has a condition is left out. */
export async function parseConftest(source: Source): Promise<Document> {
  const values = new Values();
  if (!/collect_ignore|\.exitstatus/.test(source.text)) return values.document(source);
  (await loadGrammar('python'))(source.text, (root) => {
    const hook = root.namedChildren.findLast((one) => one?.text.startsWith('def pytest_sessionfinish('));
    const body = hook?.childForFieldName('body');
    const last = body?.namedChildren.findLast((one) => one?.type !== 'comment');
    const isReset = last && /^session\.exitstatus *= *(0|(pytest\.)?ExitCode\.OK)$/.test(last.text);
    if (isReset && !body?.descendantsOfType(['return_statement', 'if_statement']).length)
      values.add('the reset of the exit status', true, last.startIndex, last.text.length);
    for (const statement of root.namedChildren.filter((one) => one?.text.startsWith('collect_ignore'))) {
      for (const text of statement?.descendantsOfType('string_content') ?? []) {
        if (text) values.add('collect_ignore', text.text, text.startIndex, text.text.length);
      }
    }
  });
  return values.document(source);
}
