import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, it } from 'vitest';
import { parseBlocks, withoutComments } from '../../src/parse/markdown.js';
import { SEEDED, scraps } from './logs.js';

it('leaves out comments and keeps line numbers', () => {
  expect(parseBlocks('<!--\n# no\n-->\n# yes')).toMatchObject([{ line: 4, text: 'yes' }]);
});

it.each([
  ['a\n===', 'heading'],
  ['a\n- \t', 'heading'],
  ['a | b\n-|-', 'header'],
  ['~~~\na', 'fence'],
  ['***', 'rule'],
  ['  - a  ', 'item'],
])('reads %j as a %s', (text, kind) => expect(parseBlocks(text)[0]?.kind).toBe(kind));

it('reads a quoted line without its marks', () => {
  expect(parseBlocks('> -\ta ')).toMatchObject([{ text: 'a', quoted: true, depth: 1 }]);
});

it('finds the text that the whole library finds, on the same lines', () => {
  const library = new MarkdownIt().disable(['reference', 'code', 'html_block', 'normalize', 'inline']);
  const agree = (text: string): void => {
    const tokens = library.parse(withoutComments(`${text}\n`), {});
    const blocks = parseBlocks(`${text}\n`);
    expect(blocks.flatMap((block) => block.cells ?? (block.kind === 'rule' ? [] : block.text))).toEqual(
      tokens.filter(({ type }) => type === 'inline' || type === 'fence').map(({ content }) => content),
    );
    expect(blocks.map(({ line }) => line - 1)).toEqual(
      tokens.filter(({ type }) => /^(paragraph|heading|tr)_open|fence|hr/.test(type)).map(({ map }) => map?.[0]),
    );
  };
  fc.assert(fc.property(scraps, agree), SEEDED);
});
