import { expect, it } from 'vitest';
import { parseBlocks } from '../../src/parse/markdown.js';

it('leaves out comments and keeps line numbers', () => {
  expect(parseBlocks('<!--\n# no\n-->\n# yes')).toMatchObject([{ line: 4, text: 'yes' }]);
});
