import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseBlocks } from '../../src/parse/markdown.js';
import { SEEDED } from './logs.js';

it('reads plain files as the full parser does', () => {
  const line = fc.constantFrom(
    '',
    '',
    '# a',
    '### a b',
    '## a #',
    '# #',
    '- a',
    '- **b**: c',
    '- [x] d',
    'a | b',
    '`a`',
    '{"a":1}',
    'a ',
    'a\0b',
    'a\rb',
  );
  const property = fc.property(fc.array(line, { maxLength: 8 }), (lines) => {
    const text = lines.join('\n');
    // A rule at the end sends the same text through the full parser.
    expect(parseBlocks(text)).toEqual(parseBlocks(`${text}\n\n***`).slice(0, -1));
  });
  fc.assert(property, SEEDED);
});

it('leaves out comments and keeps line numbers', () => {
  expect(parseBlocks('<!--\n# no\n-->\n# yes')).toMatchObject([{ line: 4, text: 'yes' }]);
});
